"""Benchmarks of the agent. They share their trials and their judge with the tests."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "test"))
