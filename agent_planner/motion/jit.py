"""How kernels are compiled and cached."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba

from agent_planner.files import cache_folder

Function = Callable[..., Any]


@cache
def _cache_for(folder: Path) -> str:
    """numba notices edits to a function's own file only, so key on every file beside it."""
    digest = hashlib.sha256()
    for source in sorted(folder.glob("*.py")):
        digest.update(source.read_bytes())
    return str(cache_folder(f"kernels/{digest.hexdigest()[:16]}"))


def kernel(function: Function) -> Function:
    """An entry point from Python: cached on disk, and run without the GIL.

    It may call only compiled functions of its own folder.
    """
    default = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_for(Path(inspect.getfile(function)).parent)
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = default


def step(function: Function) -> Function:
    """A function that only kernels call."""
    return numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)
