"""The links and joints of a URDF. Pinocchio builds the tree; mimics are applied here."""

from collections import Counter
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.model import fields
from agent_planner.model.description import xml_text
from agent_planner.model.kinematics import Link
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse

MAX_LINKS = 2000
MAX_MOVING_JOINTS = 300
_NO_LIMIT = 1000.0
"""Exporters write 1e16 or so for a limit that does not exist."""
_TYPES = ("fixed", "revolute", "continuous", "prismatic", "floating", "planar")


@dataclass(frozen=True)
class JointRange:
    lower: float
    upper: float
    velocity: float
    """Infinite if the URDF gives none."""


@dataclass(frozen=True)
class Tree:
    links: tuple[Link, ...]
    joints: dict[str, JointRange]
    """The independent joints, in the order of a configuration."""
    warnings: tuple[str, ...]


def attribute(element: Element | None, key: str, default: str) -> tuple[float, ...]:
    """The numbers of an attribute: as many as `default` has."""
    words = (default if element is None else element.get(key) or default).split()
    values = fields.numbers(words, key, len(default.split()))
    return values if key in ("lower", "upper", "velocity") else fields.moderate(values, key)


def read_tree(root: Element) -> Tree:
    link_names = list(_by_name(root, "link"))
    if not 0 < len(link_names) <= MAX_LINKS:
        raise BadInput(f"it has {len(link_names)} links; a robot has from 1 to {MAX_LINKS}")
    joints = _by_name(root, "joint")
    order = _tree_order(link_names, joints)
    position = {name: i for i, (name, _) in enumerate(order)}
    links, ranges, warnings = [], {}, []
    skeleton = Element("robot", name="skeleton")
    for i, (name, joint) in enumerate(order):
        SubElement(skeleton, "link", name=f"link{i}")
        if joint is None:
            links.append(Link(name, -1, "", "fixed", np.eye(4), np.zeros(3)))
            continue
        label, parent = joint.attrib["name"], position[_end(joint, "parent")]
        with fields.within(f"joint {label!r}"):
            kind = fields.choice(joint.get("type"), "type", _TYPES)
            if kind in ("floating", "planar"):
                if parent != 0:
                    raise BadInput(f"a {kind} joint is supported only at the root of the robot")
                warnings.append(f"the {kind} joint {label} is held at its origin")
                kind = "fixed"
            if kind != "fixed":
                ranges[label] = _range(joint, kind)
            kind = kind.replace("continuous", "revolute")
            skeleton.append(_bare_joint(joint, kind, parent, i))
        links.append(Link(name, parent, label, kind, np.eye(4), np.zeros(3)))  # type: ignore[arg-type]
    if len(ranges) > MAX_MOVING_JOINTS:
        raise BadInput(f"it has {len(ranges)} moving joints; the limit is {MAX_MOVING_JOINTS}")
    return _with_mimics(_placed(links, skeleton), joints, ranges, warnings)


def _by_name(root: Element, tag: str) -> dict[str, Element]:
    elements = root.findall(tag)
    names = [element.get("name", "") for element in elements]
    for name, count in Counter(names).items():
        fields.text(name, f"the name of a {tag}")
        if count > 1:
            raise BadInput(f"duplicate name: {count} {tag}s are called {name!r}")
    return dict(zip(names, elements, strict=True))


def _end(joint: Element, tag: str) -> str:
    element = joint.find(tag)
    return "" if element is None else element.get("link", "")


def _tree_order(links: list[str], joints: dict[str, Element]) -> list[tuple[str, Element | None]]:
    """Each link and its joint, depth first; siblings stay in the order of the file."""
    children: dict[str, list[str]] = {name: [] for name in links}
    carriers: dict[str, Element] = {}
    for name, joint in joints.items():
        parent, child = _end(joint, "parent"), _end(joint, "child")
        for end, link in (("parent", parent), ("child", child)):
            if link not in children:
                raise BadInput(f"joint {name!r}: {fields.unknown(f'{end} link', link, links)}")
        if carriers.setdefault(child, joint) is not joint:
            raise BadInput(f"link {child!r} is the child of two joints; a URDF is a tree")
        children[parent].append(child)
    pending = [name for name in links if name not in carriers]
    if len(pending) > 1:
        raise BadInput(f"no joint connects the links {', '.join(pending[:10])}; a URDF is a tree")
    order = []
    while pending:
        order.append(pending.pop())
        pending += reversed(children[order[-1]])
    if len(order) < len(links):
        raise BadInput(f"the joints above {min({*links} - {*order})!r} form a loop")
    return [(name, carriers.get(name)) for name in order]


def _range(joint: Element, kind: str) -> JointRange:
    limit = joint.find("limit")
    endless = limit is not None and limit.get("velocity", "").strip().lower() == "inf"
    [velocity] = (0.0,) if endless else attribute(limit, "velocity", "0")
    velocity = velocity if velocity > 0 else np.inf
    if kind == "continuous":
        return JointRange(-np.inf, np.inf, velocity)
    if limit is None:
        raise BadInput(f'a {kind} joint needs <limit lower="..." upper="..."/>')
    [lower], [upper] = attribute(limit, "lower", "0"), attribute(limit, "upper", "0")
    if lower > upper:
        raise BadInput(f"its lower limit, {lower:g}, is above its upper limit, {upper:g}")
    if kind == "revolute" and lower < -_NO_LIMIT and upper > _NO_LIMIT:
        return JointRange(-np.inf, np.inf, velocity)
    lower, upper = np.clip((lower, upper), -_NO_LIMIT, _NO_LIMIT).tolist()
    return JointRange(lower, upper, velocity)


def _bare_joint(joint: Element, kind: str, parent: int, child: int) -> Element:
    """Only its kinematics, as Pinocchio refuses a whole file for a fault in what we do not use."""

    def written(tag: str, key: str, default: str) -> str:
        return " ".join(map(repr, attribute(joint.find(tag), key, default)))

    bare = Element("joint", name=f"joint{child}", type=kind)
    SubElement(bare, "parent", link=f"link{parent}")
    SubElement(bare, "child", link=f"link{child}")
    SubElement(bare, "origin", {key: written("origin", key, "0 0 0") for key in ("xyz", "rpy")})
    if kind != "fixed":
        if max(map(abs, attribute(joint.find("axis"), "xyz", "1 0 0"))) < 1e-6:
            raise BadInput("its axis is all zeros")
        SubElement(bare, "axis", xyz=written("axis", "xyz", "1 0 0"))
        SubElement(bare, "limit", lower="0", upper="0", effort="1", velocity="1")
    return bare


def _placed(links: list[Link], skeleton: Element) -> list[Link]:
    """With their origins and axes."""
    import pinocchio as pin

    model = pin.buildModelFromXML(xml_text(skeleton))
    data, zero = model.createData(), pin.neutral(model)
    pin.computeJointJacobians(model, data, zero)
    pin.updateFramePlacements(model, data)
    frames = [model.getFrameId(f"link{i}") for i in range(len(links))]
    poses: list[Array] = [data.oMf[frame].homogeneous for frame in frames]
    placed = links[:1]
    for i, link in enumerate(links[1:], 1):
        axis = link.axis
        if link.kind != "fixed":
            joint = model.getJointId(f"joint{i}")
            twists = pin.getJointJacobian(model, data, joint, pin.LOCAL).reshape(6, -1)
            twist = twists[:, model.idx_vs[joint]]
            axis = _tidy(twist[3:] if link.kind == "revolute" else twist[:3])
            axis /= np.linalg.norm(axis)
        origin = _tidy(inverse(poses[link.parent]) @ poses[i])
        placed.append(replace(link, origin=origin, axis=axis))
    return placed


def _tidy(values: Array) -> Array:
    """Without the rounding noise of composed transforms, so that zeros and ones are exact."""
    return values.round(13) + 0.0


def _with_mimics(
    links: list[Link], joints: dict[str, Element], ranges: dict[str, JointRange], notes: list[str]
) -> Tree:
    """Pinocchio's own mimics reject common grippers, such as the Robotiq 2F-85."""
    leaders = {name: _leader(name, joints, ranges, notes) for name in ranges}
    free = {name: ranges[name] for name, (leader, _, _) in leaders.items() if leader == name}
    sources = {name: i for i, name in enumerate(free)}
    for i, link in enumerate(links):
        if link.kind != "fixed":
            leader, multiplier, offset = leaders[link.joint]
            links[i] = replace(link, source=sources[leader], multiplier=multiplier, offset=offset)
            if multiplier and (most := ranges[link.joint].velocity / abs(multiplier)):
                free[leader] = replace(free[leader], velocity=min(free[leader].velocity, most))
    return Tree(tuple(links), free, tuple(dict.fromkeys(notes)))


def _leader(
    name: str, joints: dict[str, Element], moving: dict[str, JointRange], notes: list[str]
) -> tuple[str, float, float]:
    """The independent joint that drives this one, with the multiplier and offset."""
    multiplier, offset, seen = 1.0, 0.0, {name}
    while (mimic := joints[name].find("mimic")) is not None:
        leader = mimic.get("joint", "")
        with fields.within(f"joint {name!r}"):
            if leader in seen:
                raise BadInput("its mimics form a loop")
            if leader not in moving:
                kind = "fixed" if leader in joints else "unknown"
                notes.append(f"{name} mimics the {kind} joint {leader}, so it moves on its own")
                break
            offset += multiplier * attribute(mimic, "offset", "0")[0]
            multiplier *= attribute(mimic, "multiplier", "1")[0]
        seen.add(name := leader)
    return name, multiplier, offset
