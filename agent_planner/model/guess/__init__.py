"""Works out what a URDF does not say: parts, frames, grippers, exempt pairs, a rest pose."""
