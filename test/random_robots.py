"""Seeded, awkward robots: every kind of joint and solid, on skewed axes."""

from functools import cache

import numpy as np

from agent_planner import Robot
from agent_planner.files import cache_folder

_KINDS = ("revolute", "prismatic", "continuous", "mimic", "revolute", "revolute")
_L_SHAPE = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)]


def _words(numbers):
    return " ".join(f"{x:.6f}" for x in numbers)


def bracket_file():
    """A closed, concave mesh: an L of side 3 and thickness 1, extruded by 1."""
    count = len(_L_SHAPE)
    lines = [f"v {x} {y} {z}" for z in (0, 1) for x, y in _L_SHAPE]
    for i in range(count):
        a, b = i + 1, (i + 1) % count + 1
        lines += [f"f {a} {b} {b + count}", f"f {a} {b + count} {a + count}"]
    for i in range(2, count):
        lines += [f"f 1 {i + 1} {i}", f"f {count + 1} {count + i} {count + i + 1}"]
    path = cache_folder("test") / "bracket.obj"
    if not path.exists():
        path.write_text("\n".join(lines))
    return path


def _solid(index, random):
    a, b, c = random.uniform(0.02, 0.08, 3)
    mirror = -1 if index % 8 == 4 else 1
    return (
        f'<mesh filename="{bracket_file()}" scale="{0.03 * mirror} 0.03 0.03"/>',
        f'<box size="{a} {b} {c * 2}"/>',
        f'<cylinder radius="{a / 2}" length="{b * 2}"/>',
        f'<sphere radius="{a / 2}"/>',
    )[index % 4]


@cache
def random_robot(seed, stride=0.25, branch=False):
    """A chain whose links are about `stride` metres apart; `link7` branches from it."""
    random = np.random.default_rng(seed)
    base = f'<origin xyz="0 0 {-stride}"/><geometry><box size="{_words([stride] * 3)}"/></geometry>'
    parts = [f'<link name="link0"><collision>{base}</collision></link>']
    for i in range(1, 7 + branch):
        parent = 1 if i == 7 else i - 1
        kind = _KINDS[(i - 1) % len(_KINDS)] if seed % 2 else "revolute"
        axis, offset = (v / np.linalg.norm(v) for v in random.normal(size=(2, 3)))
        bound = stride if kind == "prismatic" else 2.8
        mimic = '<mimic joint="joint1" multiplier="-0.9" offset="0.2"/>' if kind == "mimic" else ""
        parts.append(
            f"""<link name="link{i}"><collision>
            <origin xyz="{_words(offset * stride / 4)}" rpy="{_words(random.uniform(-3, 3, 3))}"/>
            <geometry>{_solid(i + seed, random)}</geometry></collision></link>
            <joint name="joint{i}" type="{kind.replace("mimic", "revolute")}">
            <parent link="link{parent}"/><child link="link{i}"/><axis xyz="{_words(axis)}"/>
            <origin xyz="{_words(offset * stride)}" rpy="{_words(random.uniform(-1, 1, 3))}"/>
            <limit lower="{-bound}" upper="{bound}" velocity="1.5" effort="1"/>{mimic}</joint>"""
        )
    return Robot.load(f'<robot name="random">{"".join(parts)}</robot>')


def random_values(planner, random):
    """Within the limits, and half a turn of rest: a joint may be unable to go right round."""
    (lower, upper), rest = planner.bounds, planner.robot.rest[list(planner.indices)]
    reach = np.where(upper - lower > 2 * np.pi + 0.1, np.pi, np.inf)
    return random.uniform(np.maximum(lower, rest - reach), np.minimum(upper, rest + reach))


def free_values(planner, scene, random):
    for _ in range(10_000):
        q = random_values(planner, random)
        if planner.checker.free(scene, planner.whole(q[None]))[0]:
            return q
    raise AssertionError("no free configuration was found")
