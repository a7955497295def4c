"""Collision, inverse kinematics, path search and timing."""
