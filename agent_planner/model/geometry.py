"""The collision and visual solids of a URDF."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.messages import Vec3
from agent_planner.model import fields
from agent_planner.model.description import parse_xml
from agent_planner.model.kinematics import Link
from agent_planner.model.locate import Locator
from agent_planner.model.meshes import read_mesh
from agent_planner.model.robot import Geometry, Robot
from agent_planner.model.shapes import Box, Cylinder, Mesh, Sphere, local_bounds
from agent_planner.model.transforms import pose_matrix, quaternion_from_rpy
from agent_planner.model.urdf import attribute

_ABSURD_SIZE, _LARGEST_MARK = 10.0, 0.02
_SHAPES = ("box", "cylinder", "sphere", "capsule", "mesh")
MeshReader = Callable[[str, Vec3], Mesh]


def read_collisions(
    root: Element, links: Iterable[Link], locator: Locator
) -> tuple[tuple[Geometry, ...], tuple[str, ...], list[str]]:
    """The solids, the links whose shape is unknown, and warnings.

    A link with no `<collision>` is as solid as it is drawn. A missing mesh would hide collisions,
    so it is an error; but a robot that has collision geometry is often copied without its visuals.
    """
    is_only_drawn = root.find("link/collision") is None
    fixed = {link.name for link in links if link.kind == "fixed"}
    meshes, solids = _mesh_reader(locator), []
    unread: dict[str, BadInput] = {}
    for link in root.findall("link"):
        name = link.attrib["name"]
        tag = "visual" if link.find("collision") is None else "collision"
        try:
            with fields.within(f"link {name!r}"):
                own = [s for element in link.findall(tag) for s in _solids(name, element, meshes)]
        except BadInput as error:
            if is_only_drawn or tag == "collision":
                raise
            unread[name] = error
            continue
        if tag == "collision" or is_only_drawn or not (name in fixed and _marks_a_frame(own)):
            solids += own
    warnings = [
        f"{solid.link} is {size:.3g} m long; if its mesh is in millimetres, scale it by 0.001"
        for solid in solids
        if (size := _length(solid)) > _ABSURD_SIZE
    ]
    if not solids:
        warnings.append("there is no geometry: no collision can be found, so hardware is refused")
    elif is_only_drawn:
        warnings.append("there is no collision geometry, so the visuals are used")
    if unread:
        warnings.append(
            f"the shapes of {fields.some_of(list(unread))} are unknown, so they may hit things "
            f"unseen and hardware is refused: {next(iter(unread.values()))}"
        )
    return tuple(solids), tuple(unread), warnings


def _marks_a_frame(solids: list[Geometry]) -> bool:
    """Such as a dot between the fingers, which would keep them from every object."""
    is_plain = len(solids) == 1 and not isinstance(solids[0].shape, Mesh)
    return is_plain and _length(solids[0]) <= _LARGEST_MARK


def _length(solid: Geometry) -> float:
    return float(np.ptp(local_bounds(solid.shape), axis=0).max())


def read_visuals(robot: Robot) -> tuple[Geometry, ...]:
    root, meshes = parse_xml(robot.urdf), _mesh_reader(robot.locator)
    named = {material.get("name"): material.find("color") for material in root.iter("material")
             if material.find("color") is not None}  # fmt: skip
    visuals: list[Geometry] = []
    for link in root.findall("link"):
        name = link.attrib["name"]
        try:
            solids = [
                _painted(solid, element.find("material"), named)
                for element in link.findall("visual")
                for solid in _solids(name, element, meshes)
            ]
        except BadInput as error:
            logging.getLogger(__name__).debug("%s shows its collision geometry: %s", name, error)
            solids = [solid for solid in robot.collisions if solid.link == name]
        visuals += solids
    return tuple(visuals) or robot.collisions


def _painted(solid: Geometry, material: Element | None, named: dict) -> Geometry:
    if material is None:
        return solid
    color = material.find("color")
    color = named.get(material.get("name")) if color is None else color
    red, green, blue, alpha = attribute(color, "rgba", " ".join(map(str, solid.rgba)))
    return replace(solid, rgba=(red, green, blue, alpha))


def _mesh_reader(locator: Locator) -> MeshReader:
    return cache(lambda reference, scale: read_mesh(locator.file(reference), scale))


def _solids(link: str, element: Element, meshes: MeshReader) -> list[Geometry]:
    origin, form = element.find("origin"), element.find("geometry/*")
    if form is None:
        raise BadInput(f"a <{element.tag}> has no geometry; the choices are: {', '.join(_SHAPES)}")
    rotation = quaternion_from_rpy(attribute(origin, "rpy", "0 0 0"))
    pose = pose_matrix(attribute(origin, "xyz", "0 0 0"), rotation)
    kind = fields.choice(form.tag, "geometry", _SHAPES)
    if kind == "mesh":
        given = form.get("scale", "1").split()
        scale = fields.vector(given * 3 if len(given) == 1 else given, "scale")
        return [Geometry(link, pose, meshes(form.get("filename", "").strip(), scale))]
    if kind == "box":
        x, y, z = (
            _size(word, "size") for word in fields.vector(form.get("size", "").split(), "size")
        )
        return [Geometry(link, pose, Box((x, y, z)))]
    radius = _size(form.get("radius"), "radius")
    if kind == "sphere":
        return [Geometry(link, pose, Sphere(radius))]
    length = _size(form.get("length"), "length")
    ends = (-length / 2, length / 2) if kind == "capsule" else ()
    caps = [Geometry(link, pose @ pose_matrix((0, 0, z)), Sphere(radius)) for z in ends]
    return [Geometry(link, pose, Cylinder(radius, length)), *caps]


def _size(value: object, what: str) -> float:
    """Descriptions use a size of zero for a mere marker; it becomes a micrometre."""
    return fields.moderate((fields.positive(fields.number(value, what) or 1e-6, what),), what)[0]
