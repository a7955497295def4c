"""Finds bundled files by name, and the files that a description refers to, with or without ROS."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from agent_planner.errors import BadInput
from agent_planner.files import share_folder

_SEARCH_DEPTH = 4
_NOT_SOURCES = ("build", "log", "node_modules")
_PACKAGE_URI = re.compile(r"(?:package:/+|model:/+|(?:file://)?\$\(find +)([^/)]+)\)?/*(.*)")


def bundled(kind: str) -> dict[str, Path]:
    """The file of each bundled "robot" or "scene"."""
    return {path.stem: path for path in (share_folder() / "config" / f"{kind}s").glob("*.yaml")}


def bundled_or_file(source: str | Path, kind: str) -> Path:
    """The file itself, or the bundled "robot" or "scene" of that name."""
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"a {kind} is given by its name or its file, not by {type(source).__name__}")
    if isinstance(source, str) and (found := bundled(kind).get(source.lower())):
        return found
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - Path's version raises on "~typo"
    if not os.path.exists(path):  # noqa: PTH110 - Path's version raises on a very long name
        names = ", ".join(sorted(bundled(kind)))
        raise BadInput(f"{source}: no such file, nor a bundled {kind}; those are: {names}")
    return path.absolute()


class Locator:
    """Resolves the references of a file in `folder`."""

    def __init__(self, folder: Path, package_paths: Iterable[str | Path] = ()) -> None:
        self.folder = folder
        self.package_paths = tuple(Path(path).expanduser().absolute() for path in package_paths)
        for path in self.package_paths:
            if not path.is_dir():
                raise BadInput(f"{path}: this package path is not a folder")
        self._packages: dict[str, Path] = {}

    def file(self, reference: str) -> Path:
        """Resolves `package://`, `file://`, and absolute or relative paths."""
        spellings = dict.fromkeys([reference, unquote(reference).replace("\\", "/")])
        tried = [path for spelling in spellings for path in self._meanings(spelling)]
        for path in chain(tried, map(_respelt, tried)):
            if os.path.isfile(path):  # noqa: PTH113 - Path's version raises on a very long name
                return path
        raise BadInput(f"cannot find {reference}; tried: {', '.join(map(str, tried))}")

    def _meanings(self, reference: str) -> list[Path]:
        if match := _PACKAGE_URI.fullmatch(reference):
            try:
                return [self.package(match[1]) / match[2]]
            except BadInput as error:
                # A description is often copied out of its package, with its meshes beside it.
                for folder in (self.folder, self.folder.parent, *self.package_paths):
                    if (folder / match[2]).is_file():
                        return [folder / match[2]]
                raise BadInput(f"cannot find {reference}: {error}") from None
        path = reference.removeprefix("file://")
        if "://" in path:
            raise BadInput(f"{reference}: only local files are read; download it first")
        folders = (self.folder, self.folder.parent, *self.package_paths)
        return list(dict.fromkeys(folder / path for folder in folders))

    def package(self, name: str) -> Path:
        """The folder of a ROS package."""
        if name not in self._packages:
            found = next((path for path in self._candidates(name) if path.is_dir()), None)
            if found is None:
                raise BadInput(self._not_found(name))
            self._packages[name] = found
        return self._packages[name]

    def _candidates(self, name: str) -> Iterator[Path]:
        """The given paths come first, then the file's surroundings, then what is installed."""
        for root in self.package_paths:
            yield from _packages_under(root, name, _SEARCH_DEPTH)
            yield root / name
        around = (self.folder, *self.folder.parents)
        yield from (folder for folder in around if _package_name(folder) == name)
        yield from (folder / name for folder in around[:_SEARCH_DEPTH])
        yield from (prefix / "share" / name for prefix in _listed("AMENT_PREFIX_PATH"))
        for root in _listed("ROS_PACKAGE_PATH"):
            yield from _packages_under(root, name, _SEARCH_DEPTH)
        yield from (Path(entry, "cmeel.prefix", "share", name) for entry in sys.path)
        yield Path(sys.prefix, "share", name)
        yield from (folder for folder in around if folder.name == name)
        if name == "agent_planner":
            yield share_folder()

    def _not_found(self, name: str) -> str:
        if name == "example-robot-data":
            return "the real robots are not installed; run: pip install example-robot-data"
        places = [*map(str, self.package_paths), f"{self.folder} and the folders above it"]
        return (
            f"no package {name!r} in {', '.join(places)}, AMENT_PREFIX_PATH or ROS_PACKAGE_PATH; "
            "give the folder that holds it with --package-path"
        )


def _respelt(path: Path) -> Path:
    """As Windows and macOS would find it: whatever its letter case, or the form of its accents."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    found = Path(path.anchor)
    for part in path.parts[bool(path.anchor) :]:
        with suppress(OSError, ValueError):
            names = [] if (found / part).exists() else [entry.name for entry in found.iterdir()]
            alike = [name for name in names if folded(name) == folded(part)]
            part = alike[0] if len(alike) == 1 else part
        found /= part
    return found


def _listed(variable: str) -> list[Path]:
    return [Path(entry) for entry in os.environ.get(variable, "").split(os.pathsep) if entry]


def _package_name(folder: Path) -> str | None:
    try:
        return (ElementTree.parse(folder / "package.xml").findtext("name") or "").strip()
    except (OSError, ElementTree.ParseError):
        return None


def _packages_under(folder: Path, name: str, depth: int) -> Iterator[Path]:
    if _package_name(folder) == name:
        yield folder
    elif depth and os.access(folder, os.R_OK | os.X_OK) and folder.is_dir():
        for child in sorted(folder.iterdir()):
            if not child.name.startswith(".") and child.name not in _NOT_SOURCES:
                yield from _packages_under(child, name, depth - 1)
