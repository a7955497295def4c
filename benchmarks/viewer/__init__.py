"""Benchmarks of the viewers."""
