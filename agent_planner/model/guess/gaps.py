"""Measures a gripper on its collision geometry: how wide it is at each opening, and how deep."""

import numpy as np

from agent_planner.model.guess.frames import part_frame
from agent_planner.model.guess.hands import Hand
from agent_planner.model.guess.structure import solids_of
from agent_planner.model.meshes import triangulate
from agent_planner.model.profile import PartSpec
from agent_planner.model.robot import Gripper
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse, transformed

_SAMPLES = 33
_MIN_STROKE = 0.005
_MARKER = 0.011
"""A fixed solid this small only marks a point, such as the one between the fingers."""
_BEHIND = 0.005
"""The gap is measured from this far behind the tool frame's origin out to the tips."""


class _Gauge:
    """The hand's surfaces in the tool frame."""

    def __init__(self, hand: Hand, arm: PartSpec) -> None:
        self._hand, (self._link, self._offset) = hand, part_frame(hand.robot, arm)
        fixed = solids_of(hand.robot, [i for i in hand.links if i not in hand.fingers])
        self._solids = solids_of(hand.robot, hand.fingers)
        self._solids += [
            s for s in fixed if np.ptp(triangulate(s.shape).vertices, axis=0).max() > _MARKER
        ]
        self._meshes = [triangulate(solid.shape) for solid in self._solids]

    def triangles(self, values: Array, beyond: float) -> list[Array]:
        """For each solid, (n, 3, 3): the corners of its triangles that reach past z = `beyond`."""
        poses = self._hand.poses(values)
        poses = inverse(poses[self._link] @ self._offset) @ poses
        result = []
        for solid, mesh in zip(self._solids, self._meshes, strict=True):
            pose = poses[self._hand.robot.link_index(solid.link)] @ solid.pose
            points = transformed(pose, mesh.vertices)
            if (past := points[:, 2] > beyond).any():
                result.append(points[mesh.triangles[past[mesh.triangles].any(axis=1)]])
        return result

    def gap(self, values: Array) -> tuple[float, float]:
        """The widest free interval along y between the solids, and its middle."""
        spans = np.array(sorted(_span(corners) for corners in self.triangles(values, -_BEHIND)))
        if len(spans) < 2:
            return 0.0, 0.0
        starts, ends = np.maximum.accumulate(spans[:-1, 1]), spans[1:, 0]
        best = (ends - starts).argmax()
        return float(ends[best] - starts[best]), float(ends[best] + starts[best]) / 2


def _span(corners: Array) -> tuple[float, float]:
    """The extent along y of the triangles, cut at z = -_BEHIND."""
    start, end = corners.reshape(-1, 3), np.roll(corners, 1, axis=1).reshape(-1, 3)
    inside = start[:, 2] > -_BEHIND
    crossing = inside != (end[:, 2] > -_BEHIND)
    a, b = start[crossing], end[crossing]
    cuts = a[:, 1] + (b[:, 1] - a[:, 1]) * (-_BEHIND - a[:, 2]) / (b[:, 2] - a[:, 2])
    ys = np.concatenate([start[inside, 1], cuts])
    return float(ys.min()), float(ys.max())


def measure(hand: Hand, arm: PartSpec, name: str, part: PartSpec) -> Gripper | None:
    """None if no gap opens in front of the arm's tool frame."""
    gauge = _Gauge(hand, arm)
    values = np.linspace(part.closed, part.open, _SAMPLES)
    widths = [gauge.gap(row)[0] for row in values]
    last = first = int(np.argmax(widths))
    while first > 0 and 0 < widths[first] > widths[first - 1] + 1e-6:
        first -= 1
    if widths[last] - max(widths[first], 0) < _MIN_STROKE:
        return None
    shut, ajar = values[first], values[first + 1]
    for _ in range(12 if widths[first] < -1e-5 else 0):  # to where the fingers just meet
        between = (shut + ajar) / 2
        shut, ajar = (between, ajar) if gauge.gap(between)[0] < 0 else (shut, between)
    values = np.vstack([shut, values[first + 1 : last + 1]])
    gaps, middles = np.array([gauge.gap(row) for row in values]).T
    tips = [c[..., 2].max() for row in values[::4] for c in gauge.triangles(row, -_BEHIND)]
    return Gripper(
        part=name,
        joints=part.joints,
        links=tuple(hand.robot.links[i].name for i in hand.links),
        values=values,
        gaps=np.maximum(gaps, 0.0),
        centres=middles[:, None] * np.eye(3)[1],
        depth=_depth(np.concatenate(gauge.triangles(values[-1], -np.inf)), middles[-1], gaps[-1]),
        tip=float(max(tips)),
    )


def _depth(corners: Array, centre: float, gap: float) -> float:
    """How far back rays down the middle of the open hand go before they meet it."""
    a, (u, v) = corners[:, 0], (corners[:, 1:] - corners[:, :1]).transpose(1, 0, 2)
    area = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
    facing = np.abs(area) > 1e-14
    a, u, v, area = a[facing], u[facing], v[facing], area[facing]
    nearest = corners[..., 2].min()
    for y in centre + gap * np.linspace(-0.15, 0.15, 5):
        for x in (-0.005, 0.0, 0.005):
            dx, dy = x - a[:, 0], y - a[:, 1]
            s, t = (dx * v[:, 1] - dy * v[:, 0]) / area, (dy * u[:, 0] - dx * u[:, 1]) / area
            hits = (a[:, 2] + s * u[:, 2] + t * v[:, 2])[(s >= 0) & (t >= 0) & (s + t <= 1)]
            nearest = hits.max(initial=nearest)
    return float(-nearest)
