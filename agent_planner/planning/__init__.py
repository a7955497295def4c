"""The plan generator and its rules."""
