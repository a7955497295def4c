"""How kernels are compiled and cached."""

import hashlib
import inspect
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import event

from agent_planner.files import cache_folder

Function = Callable[..., Any]


@cache
def _cache_for(folder: Path) -> str:
    """numba notices edits to a function's own file only, so key on every file beside it."""
    digest = hashlib.sha256()
    for source in sorted(folder.glob("*.py")):
        digest.update(source.read_bytes())
    return str(cache_folder(f"kernels/{digest.hexdigest()[:16]}"))


@contextmanager
def _caching(function: Function) -> Iterator[None]:
    default = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_for(Path(inspect.getfile(function)).parent)
    try:
        yield
    finally:
        numba.config.CACHE_DIR = default


def kernel(function: Function) -> Function:
    """An entry point from Python: cached on disk, and run without the GIL.

    It may call only compiled functions of its own folder.
    """
    with _caching(function):
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def step(function: Function) -> Function:
    """A function that only kernels call."""
    return numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)


@cache
def callback(function: Function) -> Any:
    """A `void(int64)` C function, compiled now, that kernels call by its `.address`."""
    with _caching(function):
        return numba.cfunc("void(int64)", cache=True, error_model="numpy")(function)


class _Announcer(event.Listener):
    """Says, once, why the first run is slow."""

    has_spoken = False

    def on_start(self, started: event.Event) -> None:
        if not self.has_spoken and started.data["dispatcher"].__module__.startswith(__package__):
            self.has_spoken = True
            logging.getLogger(__name__).info("Compiling the motion kernels (first run only)...")

    def on_end(self, _: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
