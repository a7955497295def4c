"""Benchmarks of loading robots and scenes."""
