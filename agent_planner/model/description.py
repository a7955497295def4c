"""Reads a robot's XML within limits, and expands xacro files."""

import codecs
import threading
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from agent_planner.errors import BadInput
from agent_planner.files import MAX_FILE_BYTES, read_bytes
from agent_planner.model import fields
from agent_planner.model.locate import Locator

MAX_DEPTH = 64
MAX_ELEMENTS = 500_000
_xacro_lock = threading.Lock()  # xacro keeps its state in globals


def parse_xml(content: bytes | str) -> Element:
    """The `<robot>` element."""
    root = _parse(content)
    if root.tag != "robot":
        raise BadInput(f"not a robot description: it starts with <{root.tag}>, not <robot>")
    return root


def _parse(content: bytes | str) -> Element:
    """Prefixes stay in the tags: descriptions often leave them unbound."""
    if len(content) > MAX_FILE_BYTES:
        raise BadInput(f"larger than the limit of {MAX_FILE_BYTES / 2**20:g} MiB")
    # An editor that saves as UTF-16 leaves the declaration as it was.
    is_utf16 = content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    builder, parser = TreeBuilder(), expat.ParserCreate("UTF-16" if is_utf16 else None)
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > MAX_DEPTH or count > MAX_ELEMENTS:
            raise BadInput(f"past the limit of {MAX_DEPTH} levels or {MAX_ELEMENTS:,} elements")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse_entity(name: str, *_: object) -> None:
        raise BadInput(f"XML entities are not allowed, and it declares {name!r}")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    try:
        parser.Parse(content.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise BadInput(f"not valid XML: {error}") from None
    return builder.close()


def read_description(source: Path | str, locator: Locator, args: Mapping[str, str]) -> Element:
    """From a file, or from text, which is never expanded."""
    root = parse_xml(source if isinstance(source, str) else read_bytes(source))
    has_macros = any(element.tag.startswith("xacro:") for element in root.iter())
    if isinstance(source, str):
        if has_macros:
            raise BadInput("it holds xacro, which can run code and is expanded only in files")
        return root
    if has_macros or source.suffix.lower() == ".xacro":
        return parse_xml(_expand(source, locator, args))
    return root


def xml_text(root: Element) -> str:
    return tostring(root, encoding="unicode")


def _expand(path: Path, locator: Locator, args: Mapping[str, str]) -> str:
    import xacro
    from xacro import substitution_args

    def parse(_: object, filename: str) -> object:
        """Xacro itself would open files in the locale's encoding, and expand entities."""
        with fields.within(filename):
            root = _parse(read_bytes(filename))
            root.attrib.setdefault("xmlns:xacro", "http://www.ros.org/wiki/xacro")
            return originals[0](xml_text(root))

    with _xacro_lock:
        # Xacro has no option for where `$(find)` looks, and asks ROS, which may be absent.
        originals = (xacro.parse, substitution_args._eval_find)
        xacro.parse = parse
        _set_find(substitution_args, lambda name: str(locator.package(name)))
        try:
            return str(xacro.process_file(str(path), mappings=dict(args)).toxml())
        except Exception as error:  # expressions can raise anything
            raise BadInput(f"xacro: {_explained(error, path)}") from None
        finally:
            xacro.parse = originals[0]
            _set_find(substitution_args, originals[1])


def _set_find(substitution_args: object, find: object) -> None:
    vars(substitution_args)["_eval_find"] = vars(substitution_args)["_eval_dict"]["find"] = find


def _explained(error: Exception, path: Path) -> str:
    message = " ".join(str(error).split())
    declared = [arg.get("name", "") for arg in parse_xml(read_bytes(path)).iter("xacro:arg")]
    hint = f" (its arguments are: {', '.join(declared)})" if declared else ""
    if "--package-path" in message or not (declared or "argument" in message):
        return message
    return f"{message}; set arguments with --xacro-arg KEY=VALUE{hint}"
