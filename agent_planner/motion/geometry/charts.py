"""Proves once, cell by cell, where two links that are few joints apart cannot touch.

Such links are always close, so they would cost the most in every check. A pair that is proven
free over the whole range of its joints is not checked again.
"""

import logging
import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.cache import Arrays, cached, digest
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.geometry.rig import Pair, Rig
from agent_planner.motion.geometry.world import World
from agent_planner.motion.kernels.memory import address_of, allocate
from agent_planner.motion.kernels.narrow import FREE, UNSURE
from agent_planner.motion.kernels.planning import ROUGHNESS
from agent_planner.motion.kernels.proof import CHARTING
from agent_planner.motion.kernels.queries import judge_boxes
from agent_planner.motion.kernels.tables import CHART, CHART_JOINTS

_VERSION = b"6"
_CELLS = {1: 256, 2: 128, 3: 32}
_FINER_LEVELS = 3
_ROUGHNESS = 0.0015  # keeps a chart off the triangles, unless the pair is tight
_WORK_PER_PAIR, _WORK_IN_ALL = 25_000_000, 250_000_000  # about half a second, and five
_WORK_PER_BOX, _BOXES_PER_CALL = 20, 256


def add_charts(rig: Rig) -> None:
    """Give the rig's close pairs their charts, and drop those that can never touch."""
    joints = {pair: sorted(set(rig.joints_of(pair.between))) for pair in rig.pairs}
    close = [
        pair
        for pair, own in joints.items()
        if len(own) <= CHART_JOINTS and np.isfinite(_range(rig, own)).all()
    ]

    def prove() -> Arrays:
        logging.getLogger(__name__).info("Proving which links cannot touch each other...")
        budget = min(_WORK_PER_PAIR, _WORK_IN_ALL // max(len(close), 1))
        tight = [_is_tight(rig, pair, joints[pair]) for pair in close]
        grids = [
            _free_radii(_free_cells(rig, pair, joints[pair], budget, is_tight))
            for pair, is_tight in zip(close, tight, strict=True)
        ]
        return {
            "tight": np.array(tight, bool),
            "all_free": np.array([grid.all() for grid in grids], bool),
            "radii": np.concatenate(
                [np.zeros(0, np.uint8), *(g.ravel() for g in grids if not g.all())]
            ),
        }

    proof = cached("charts", digest(_VERSION, rig.key.encode()), prove)
    dropped, radii = set(), proof["radii"]
    for pair, is_all_free, is_tight in zip(close, proof["all_free"], proof["tight"], strict=True):
        pair.is_tight = bool(is_tight)
        if is_all_free:
            dropped.add(pair)
        else:
            size = _CELLS[len(joints[pair])] ** len(joints[pair])
            _attach(rig, pair, joints[pair], radii[:size])
            radii = radii[size:]
    rig.pairs = [pair for pair in rig.pairs if pair not in dropped]


def _range(rig: Rig, joints: list[int]) -> tuple[Array, Array]:
    """The lower ends and the widths."""
    lower = np.where(rig.is_periodic[joints], -math.pi, rig.joints["lower"][joints])
    width = np.where(rig.is_periodic[joints], math.tau, rig.joints["upper"][joints] - lower) + 1e-6
    return lower - rig.leeway[joints], width + 2 * rig.leeway[joints]


def _world(rig: Rig, pair: Pair, joints: list[int]) -> World:
    world = World(rig, joints, (), [pair])
    world.load(Scene(), ())
    return world


def _is_tight(rig: Rig, pair: Pair, joints: list[int]) -> bool:
    """Whether a search's rough spheres would refuse most of the pair's free configurations."""
    world, (lower, width) = _world(rig, pair, joints), _range(rig, joints)
    samples = lower + width * np.random.default_rng(0).uniform(size=(32, len(joints)))
    posture = np.zeros(len(rig.joints))
    exactly = world.free(posture, samples, CHARTING).sum()
    roughly = world.free(posture, samples, CHARTING, ROUGHNESS).sum()
    return bool(roughly < exactly / 3)


def _free_cells(
    rig: Rig, pair: Pair, joints: list[int], budget: int, is_tight: bool
) -> NDArray[np.bool_]:
    """Halve the boxes that are not proven, down to the chart's cells and somewhat beyond."""
    world, roughness = _world(rig, pair, joints), 0.0 if is_tight else _ROUGHNESS
    (lower, width), cells = _range(rig, joints), _CELLS[len(joints)]
    corners = np.array(list(product((0, 1), repeat=len(joints))))
    free = np.ones((cells,) * len(joints), bool)
    boxes, count, posture = corners, 2, np.zeros(len(rig.joints))
    while len(boxes):
        verdicts = np.full(len(boxes), UNSURE, np.uint8)
        centres, half = lower + (boxes + 0.5) * width / count, width / count / 2
        budget -= len(boxes) * _WORK_PER_BOX
        for first in range(0, len(boxes), _BOXES_PER_CALL):
            if world.fields["work"] < budget:
                some = slice(first, first + _BOXES_PER_CALL)
                judge_boxes(
                    world.address, posture, centres[some], half, CHARTING, roughness, verdicts[some]
                )
        next_work = (verdicts != FREE).sum() * len(corners) * 2 * _WORK_PER_BOX
        is_last = count >= cells << _FINER_LEVELS or world.fields["work"] + next_work > budget
        if count >= cells:
            homes = boxes // (count // cells)
            free[tuple(homes[(verdicts != FREE) & (is_last | (verdicts != UNSURE))].T)] = False
            boxes = boxes[(verdicts == UNSURE) & free[tuple(homes.T)]]
        elif is_last:
            coarse = np.ones((count,) * len(joints), bool)
            coarse[tuple(boxes[verdicts != FREE].T)] = False
            return np.kron(coarse, np.ones((cells // count,) * len(joints), bool))  # type: ignore[return-value]
        else:
            boxes = boxes[verdicts != FREE]
        boxes, count = (2 * boxes[:, None] + corners).reshape(-1, len(joints)), 2 * count
    return free


def _free_radii(free: NDArray[np.bool_]) -> NDArray[np.uint8]:
    from scipy.ndimage import distance_transform_cdt  # slow to import

    radii = distance_transform_cdt(np.pad(free, 1), "chessboard")[(slice(1, -1),) * free.ndim]
    return radii.clip(0, 255).astype(np.uint8)


def _attach(rig: Rig, pair: Pair, joints: list[int], radii: NDArray[np.uint8]) -> None:
    pair.chart, pair.memory = allocate(CHART, 1), [radii]
    chart, used, cells = pair.chart[0], len(joints), _CELLS[len(joints)]
    lower, width = _range(rig, joints)
    chart["joints"][:used], chart["lower"][:used] = joints, lower
    chart["cells_per_unit"][:used], chart["last_cell"][:used] = cells / width, cells - 1
    chart["strides"][:used] = cells ** np.arange(used)[::-1]
    chart["free_radius"] = address_of(radii)
