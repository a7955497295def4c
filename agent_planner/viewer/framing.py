"""Where to put a still camera, so that it shows the whole action."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from agent_planner.behavior.protocol import Snapshot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.viewer.bodies import Cast, floor_height, outline_of
from agent_planner.viewer.camera import Shot
from agent_planner.viewer.renderer import Renderer

AZIMUTHS = (-58.0, 58.0, -25.0, 25.0, -120.0, 120.0, 180.0)
"""Best first: a robot faces +x, and looks best from ahead and to one side."""
ELEVATION = 27.0
THUMBNAIL = (80, 50)
GOOD_ENOUGH = 0.8
"""A view is taken when it always shows this share of the robot."""


def subject(cast: Cast, snapshots: Sequence[Snapshot]) -> Array:
    """(n, 3) points round the robot, wherever it goes, and round the objects that are near it."""
    swept = np.concatenate([cast.outline(each.q) for each in spread(snapshots, 100)])
    stature = float(np.ptp(cast.outline(snapshots[0].q), axis=0).max())
    low, high = swept.min(axis=0) - 0.5 * stature, swept.max(axis=0) + 0.5 * stature
    outlines = [outline_of(thing) for each in spread(snapshots, 5) for thing in each.scene]
    near = [
        np.clip(outline, low, high)  # of a wall or a floor, only the near part matters
        for outline in outlines
        if (outline.min(axis=0) < high).all() and (outline.max(axis=0) > low).all()
    ]
    return np.concatenate([swept, *near])


def best_shot(cast: Cast, snapshots: Sequence[Snapshot]) -> Shot:
    """The first of the usual views in which the scene does not hide the robot."""
    first = snapshots[0]
    floor = floor_height(cast, first.q, first.scene)
    usual = Shot(subject(cast, snapshots), AZIMUTHS[0], ELEVATION, floor)
    shots = [replace(usual, azimuth=azimuth) for azimuth in AZIMUTHS]
    scores = []
    for shot in shots:
        scores.append(_visibility(cast, shot, spread(snapshots, 4)))
        if scores[-1] >= GOOD_ENOUGH:
            return shot
    return shots[int(np.argmax(scores))]


def spread(snapshots: Sequence[Snapshot], count: int) -> list[Snapshot]:
    """At most `count` of them, evenly spaced from the first to the last."""
    indices = np.unique(np.linspace(0, len(snapshots) - 1, count).round().astype(int))
    return [snapshots[index] for index in indices]


def _visibility(cast: Cast, shot: Shot, snapshots: Sequence[Snapshot]) -> float:
    renderer = Renderer(cast, shot, THUMBNAIL)
    shares = []
    for each in snapshots:
        alone = renderer.robot_area(each.q, Scene())
        shares.append(renderer.robot_area(each.q, each.scene) / alone if alone else 1.0)
    return min(shares)
