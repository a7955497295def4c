"""Reading users' files, and finding our own."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from agent_planner.errors import BadInput

MAX_FILE_BYTES = 32 * 2**20


def read_bytes(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a user's file, for parsers that find the encoding themselves (XML, YAML)."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(content) > limit:
        raise BadInput(f"{path}: larger than the limit of {limit / 2**20:g} MiB")
    return content


def read_text(path: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    """A user's UTF-8 file, with or without a byte order mark."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8") from None


@cache
def share_folder() -> Path:
    """The folder of `urdf/`, `config/`, `launch/` and `interfaces/`, however we were installed."""
    parents = Path(__file__).resolve().parents
    for folder in (parents[1], *(prefix / "share" / "agent_planner" for prefix in parents)):
        if (folder / "package.xml").is_file() and (folder / "urdf").is_dir():
            return folder
    raise BadInput("the bundled robots are missing from this installation; install it again")


def cache_folder(name: str) -> Path:
    """A folder for what is slow to make and safe to delete. `AGENT_PLANNER_CACHE` moves it."""
    root = os.environ.get("AGENT_PLANNER_CACHE") or user_cache_path("agent_planner")
    folder = Path(root) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"cannot make the cache {folder}: {error.strerror}; "
            "set AGENT_PLANNER_CACHE to a writable folder"
        ) from None
    return folder
