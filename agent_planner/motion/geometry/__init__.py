"""Robots and scenes, turned into the tables that the kernels read."""
