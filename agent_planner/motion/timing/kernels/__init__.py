"""Compiled kernels for timing. An edit to any file here recompiles them all."""
