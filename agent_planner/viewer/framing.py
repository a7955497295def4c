"""Where to put still cameras, so that they show the whole action.

A camera that followed the robot would change every pixel of every frame, and so make a GIF ten
times as large. The picture cuts instead: wide while the base travels, close while the arms work.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from agent_planner.behavior.protocol import Snapshot
from agent_planner.model.robot import BASE_JOINTS
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.viewer.bodies import Cast, floor_height, outline_of
from agent_planner.viewer.camera import Shot
from agent_planner.viewer.renderer import Renderer

AZIMUTHS = (-58.0, 58.0, -25.0, 25.0, -120.0, 120.0, 180.0)
"""Best first: a robot faces +x, and looks best from ahead and to one side."""
CLOSE_AZIMUTHS = (-32.0, 32.0, -100.0, 100.0)
"""From the way that the robot faces."""
ELEVATION = 25.0
HEADROOM = 0.1
"""For the caption, as a share of the robot's size."""
THUMBNAIL = (80, 50)
GOOD_ENOUGH = 0.7
"""A view is taken when it shows this share of the robot, between its worst and its mean."""
SHORTEST_CLOSE_UP = 20
"""In frames."""
MOST_CLOSE_UPS = 8
BELOW_THE_WORK = 0.3
"""How much a close-up shows under the object that is handled, in metres."""


def shots(cast: Cast, snapshots: Sequence[Snapshot]) -> list[Shot]:
    """One for each snapshot; those of one take are the same object."""
    floor = floor_height(cast, snapshots[0].q, snapshots[0].scene)
    stays = _stays(cast, snapshots)
    wide = Shot(_subject(cast, snapshots, around=0.9 if stays else 0.4), 0.0, ELEVATION, floor)
    wide = _clearest(cast, snapshots, wide, AZIMUTHS)
    result = [wide] * len(snapshots)
    for stay in stays:
        # From the same side as the wide view, or the cut would seem to turn the room round.
        azimuths = sorted(
            (np.degrees(snapshots[stay.start].q[2]) + azimuth for azimuth in CLOSE_AZIMUTHS),
            key=lambda azimuth: -np.cos(np.radians(azimuth - wide.azimuth)),
        )
        points = _subject(cast, snapshots[stay], around=0.15)
        lowest = min(thing.position[2] for each in snapshots[stay] for thing in each.scene.held)
        close = replace(wide, points=points[points[:, 2] > lowest - BELOW_THE_WORK])
        result[stay] = [_clearest(cast, snapshots[stay], close, azimuths)] * len(result[stay])
    return result


def spread(snapshots: Sequence[Snapshot], count: int) -> list[Snapshot]:
    """At most `count` of them, evenly spaced from the first to the last."""
    indices = np.unique(np.linspace(0, len(snapshots) - 1, count).round().astype(int))
    return [snapshots[index] for index in indices]


def _stays(cast: Cast, snapshots: Sequence[Snapshot]) -> list[slice]:
    """The longest spans in which a robot that travels stands still and moves an object."""
    if not cast.robot.mobile:
        return []
    places = np.array([each.q[: len(BASE_JOINTS)] for each in snapshots])
    if np.ptp(places[:, :2], axis=0).max() < 1.0:
        return []
    stays = []
    for _, group in groupby(range(len(places)), lambda i: tuple(places[i].round(3))):
        indices = list(group)
        if len(indices) >= SHORTEST_CLOSE_UP and any(snapshots[i].scene.held for i in indices):
            stays.append(slice(indices[0], indices[-1] + 1))
    return sorted(stays, key=lambda stay: stay.start - stay.stop)[:MOST_CLOSE_UPS]


def _subject(cast: Cast, snapshots: Sequence[Snapshot], around: float) -> Array:
    """(n, 3) points round the robot, wherever it goes, and round the objects near it.

    Near is within `around` times the robot's size. What is larger than the robot is background.
    """
    swept = np.concatenate([cast.outline(each.q) for each in spread(snapshots, 100)])
    stature = float(np.ptp(cast.outline(snapshots[0].q), axis=0).max())
    low, high = swept.min(axis=0) - around * stature, swept.max(axis=0) + around * stature
    things = {thing for each in spread(snapshots, 5) for thing in each.scene}
    near = [
        outline
        for outline in map(outline_of, things)
        if (outline.min(axis=0) < high).all()
        and (outline.max(axis=0) > low).all()
        and np.ptp(outline, axis=0).max() < 1.25 * stature
    ]
    return np.concatenate([swept, swept + np.array([0, 0, HEADROOM * stature]), *near])


def _clearest(
    cast: Cast, snapshots: Sequence[Snapshot], usual: Shot, azimuths: Sequence[float]
) -> Shot:
    """From the first of these sides at which the scene does not hide the robot."""
    choices = [replace(usual, azimuth=azimuth) for azimuth in azimuths]
    scores = []
    for shot in choices:
        scores.append(_visibility(cast, shot, spread(snapshots, 4)))
        if scores[-1] >= GOOD_ENOUGH:
            return shot
    return choices[int(np.argmax(scores))]


def _visibility(cast: Cast, shot: Shot, snapshots: Sequence[Snapshot]) -> float:
    bare, furnished = Renderer(cast, shot, THUMBNAIL), Renderer(cast, shot, THUMBNAIL)
    shares = []
    for each in snapshots:
        alone = bare.robot_area(each.q, Scene())
        shares.append(furnished.robot_area(each.q, each.scene) / alone if alone else 1.0)
    return (min(shares) + float(np.mean(shares))) / 2
