"""Keeps slow results on disk, under a digest of all that they depend on."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from agent_planner.files import cache_folder

Arrays = dict[str, Any]


def digest(*contents: bytes) -> str:
    result = hashlib.sha256()
    for content in contents:
        result.update(len(content).to_bytes(8, "little"))
        result.update(content)
    return result.hexdigest()[:32]


def cached(kind: str, key: str, make: Callable[[], Arrays]) -> Arrays:
    """The arrays stored under `key`. Of several processes that start together, one makes them."""
    path = cache_folder(kind) / f"{key}.npz"
    if (arrays := _read(path)) is not None:
        return arrays
    from filelock import FileLock  # slow to import, and not needed once the cache is warm

    if not os.access(path.parent, os.W_OK):
        return make()
    with FileLock(path.with_suffix(".lock")):
        if (arrays := _read(path)) is None:
            arrays = make()
            draft = path.with_suffix(".draft.npz")
            np.savez(draft, **arrays)
            draft.replace(path)
    return arrays


def _read(path: Path) -> Arrays | None:
    try:
        with path.open("rb") as file:
            return dict(np.load(file))
    except (OSError, ValueError, EOFError, BadZipFile):
        return None
