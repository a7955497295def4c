"""Run each as `python -m benchmarks.AREA.NAME`, from the root of the checkout."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "test"))  # for the judges
