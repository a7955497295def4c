"""Where the public test data is. It is not part of the project, and may be absent."""

from pathlib import Path

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
NO_SHARED_DATA = None if SHARED_DATA.is_dir() else "the public test data is not in ../shared/data"
