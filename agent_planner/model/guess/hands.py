"""How a hand closes, and the tool frame between its fingers."""

from dataclasses import replace

import numpy as np

from agent_planner.model.guess.frames import frame_along, last_link, snapped, with_frame
from agent_planner.model.guess.structure import (
    body_of,
    finite_range,
    middle,
    moving_chain,
    poses_in,
    solids_of,
    subtree,
    vertices,
)
from agent_planner.model.profile import PartSpec
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse, transformed

_PAD_SHARE, _MAX_PAD = 0.2, 0.015
"""The tool frame is behind the finger tips by this share of their length, up to this far."""
_END_SHARE = 0.3
_STILL = 5e-4


class Hand:
    """The links that a gripper's joints move, and the palm that carries them."""

    def __init__(self, robot: Robot, arm: PartSpec, joints: tuple[str, ...]) -> None:
        self.robot, self.columns, self.wrist = robot, robot.indices(joints), last_link(robot, arm)
        driven = {i for i, link in enumerate(robot.links) if link.source in self.columns}
        carried = subtree(robot, self.wrist)
        self.fingers = [i for i in carried if driven.intersection(moving_chain(robot, i))]
        solid = {i for i in carried if solids_of(robot, [i])}
        bodies = sorted({body_of(robot, i) for i in solid.intersection(self.fingers)})
        self.tips = [i for i in bodies if set(bodies).intersection(subtree(robot, i)) == {i}]
        """The first link of each finger's last solid body."""
        roots = [robot.kinematics.chains[robot.links[i].parent] for i in self.fingers]
        above = [i for i in carried if roots and all(i in chain for chain in roots)]
        above = [i for i in above if body_of(robot, i) == self.wrist]
        self.palm = max(solid.intersection(above), default=self.wrist)
        self.links = sorted(solid.intersection(subtree(robot, self.palm)))

    def poses(self, values: Array) -> Array:
        """Of all links, in the palm's frame, with the gripper's joints at `values`."""
        q = self.robot.rest.copy()
        q[self.columns] = values
        return poses_in(self.robot, q, self.palm)

    def tip_points(self, values: Array) -> list[Array]:
        return [self.points(subtree(self.robot, tip), values) for tip in self.tips]

    def points(self, links: list[int], values: Array) -> Array:
        return vertices(self.robot, solids_of(self.robot, links), self.poses(values))


class _Markers:
    """One point on each finger, and on the fixed jaw that a lone finger closes against."""

    def __init__(self, hand: Hand) -> None:
        self._hand, neutral = hand, hand.robot.rest[hand.columns]
        poses = hand.poses(neutral)
        self.wrist = poses[hand.wrist, :3, 3]
        self._local = [
            transformed(inverse(poses[tip]), _far_end(points, self.wrist))
            for tip, points in zip(hand.tips, hand.tip_points(neutral), strict=True)
        ]
        fixed = hand.points([i for i in hand.links if i not in hand.fingers], neutral)
        self._jaw = []
        if len(hand.tips) == 1 and len(fixed):
            self._jaw = [fixed[np.linalg.norm(fixed - self.wrist, axis=1).argmax()]]

    def at(self, values: Array) -> Array:
        poses = self._hand.poses(values)[self._hand.tips]
        return np.array([*map(transformed, poses, self._local), *self._jaw])

    def spread(self, values: Array) -> float:
        points = self.at(values)
        return float(np.linalg.norm(points[:, None] - points, axis=2).sum())


def _far_end(points: Array, wrist: Array) -> Array:
    """The middle of a finger's last part: that of a whole curved finger may lie across the hand."""
    distances = np.linalg.norm(points - wrist, axis=1)
    return middle(points[distances >= distances.max() - _END_SHARE * np.ptp(distances)])


def with_ends(hand: Hand, gripper: PartSpec) -> PartSpec:
    """Each joint closes toward the limit that brings the fingers together."""
    markers, neutral = _Markers(hand), hand.robot.rest[hand.columns]
    ends = np.array(finite_range(hand.robot))[:, hand.columns]
    closed, opened = neutral.copy(), neutral.copy()
    for k in range(len(neutral)):
        trials = [np.where(np.arange(len(neutral)) == k, end, neutral) for end in ends]
        # A quarter of the way, as fingers that go all the way may cross or curl back.
        low, high = (markers.spread(neutral + (trial - neutral) / 4) for trial in trials)
        if abs(low - high) > _STILL:
            closed[k], opened[k] = ends[:, k] if low < high else ends[::-1, k]
    closed = min(np.linspace(closed, opened, 33), key=markers.spread)
    return replace(gripper, closed=tuple(closed.tolist()), open=tuple(opened.tolist()))


def with_tool(hand: Hand, arm: PartSpec, gripper: PartSpec) -> PartSpec | None:
    """The frame between the finger pads; None if the fingers do not move apart."""
    markers, closed, opened = _Markers(hand), np.array(gripper.closed), np.array(gripper.open)
    shut = markers.at(closed)
    parting = markers.at(closed + (opened - closed) / 4) - shut
    if np.abs(parting).max() < _STILL or len(shut) < 2:
        return None
    across = np.linalg.svd(parting - parting.mean(axis=0))[2][0]
    y = snapped(across * np.sign(across[np.abs(across).argmax()]))
    outward = shut.mean(axis=0) - markers.wrist
    outward -= y * (outward @ y)
    if np.linalg.norm(outward) < _STILL:
        return None
    pose = frame_along(snapped(outward), y)
    axes = pose[:3, :3]
    points = np.concatenate(hand.tip_points(closed)) @ axes
    end = points[:, 2].max()
    pad = min(_MAX_PAD, _PAD_SHARE * np.ptp(hand.points(hand.fingers, closed) @ axes[:, 2]))
    # The tips of a linkage draw back as it opens: the pads must hold at every width.
    drawn = (np.concatenate(hand.tip_points(opened)) @ axes)[:, 2].max()
    depth = (min(end, drawn) if end - drawn < 2 * _MAX_PAD else end) - pad
    pads = hand.points(hand.links, closed) @ axes
    x, y_middle, _ = middle(pads[pads[:, 2] >= depth])
    pose[:3, 3] = axes @ (x, y_middle, depth)
    return with_frame(hand.robot, arm, hand.palm, pose)
