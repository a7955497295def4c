"""An observer that turns a run into an animated GIF."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from PIL import Image

from agent_planner.behavior.protocol import Heard, Snapshot
from agent_planner.errors import BadInput
from agent_planner.messages import Outcome, Reply
from agent_planner.model.robot import Robot
from agent_planner.viewer.bodies import Cast
from agent_planner.viewer.camera import Shot
from agent_planner.viewer.captions import caption
from agent_planner.viewer.framing import shots
from agent_planner.viewer.renderer import Renderer

SIZE = (720, 450)
FRAME_SECONDS = 0.06
MAX_FRAMES = 600
"""A longer run is sped up to fit, which bounds memory and the file's size."""
LONGEST_PAUSE = 1.5
COLORS = 255
"""The 256th marks the pixels that a frame leaves as they were."""


@dataclass(frozen=True)
class Frame:
    snapshot: Snapshot
    order: str
    answer: str
    count: int = 1
    """How many frames it stays for."""


class Animation:
    """Keeps joint values while the agent runs. All the drawing is done by `save`."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._frames: list[Frame] = []
        self._interval = FRAME_SECONDS
        self._due = -np.inf
        self._latest: Snapshot | None = None
        self._order = self._answer = ""

    def __call__(self, event: object) -> None:
        if isinstance(event, Snapshot):
            restarted = self._latest is not None and event.time < self._latest.time
            self._latest = event
            if event.time >= self._due - 1e-6 or restarted:
                self._due = event.time + self._interval
                self._keep(event, 1)
        elif isinstance(event, Heard):
            self._order, self._answer = event.text, ""
        elif isinstance(event, Reply):
            self._answer = event.text
        elif isinstance(event, Outcome):
            self._answer = event.message
            if self._latest is not None:
                self._keep(self._latest, round(LONGEST_PAUSE / 2 / FRAME_SECONDS))

    def _keep(self, snapshot: Snapshot, count: int) -> None:
        frame = Frame(snapshot, self._order, self._answer, count)
        if self._frames and _alike(frame, self._frames[-1]):
            frame = replace(frame, count=self._frames.pop().count + count)
        self._frames.append(frame)
        if len(self._frames) > MAX_FRAMES:
            self._frames = self._frames[::2]
            self._interval *= 2

    def save(self, path: Path) -> None:
        if self._latest is None:
            logging.getLogger(__name__).warning("Nothing ran, so %s was not written", path)
            return
        self._keep(self._latest, round(LONGEST_PAUSE / FRAME_SECONDS))
        logging.getLogger(__name__).info("Drawing %d frames into %s", len(self._frames), path)
        cast = Cast(self._robot)
        takes = shots(cast, [frame.snapshot for frame in self._frames])
        pictures = self._pictures(cast, takes, self._palette(cast, takes))
        seconds = [min(frame.count * FRAME_SECONDS, LONGEST_PAUSE) for frame in self._frames]
        content = BytesIO()  # so that Ctrl-C while drawing leaves an older file whole
        next(pictures).save(
            content,
            "GIF",
            save_all=True,
            append_images=pictures,
            duration=[round(1000 * each) for each in seconds],
            loop=0,
        )
        try:
            path.write_bytes(content.getvalue())
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None

    def _pictures(
        self, cast: Cast, takes: list[Shot], palette: Image.Image
    ) -> Iterator[Image.Image]:
        for shot, take in groupby(zip(takes, self._frames, strict=True), itemgetter(0)):
            renderer = Renderer(cast, shot, SIZE)
            for _, frame in take:
                picture = renderer.draw(frame.snapshot.q, frame.snapshot.scene)
                caption(picture, frame.order, frame.answer)
                yield picture.quantize(palette=palette, dither=Image.Dither.NONE)

    def _palette(self, cast: Cast, takes: list[Shot]) -> Image.Image:
        """One for all frames, so that what is still costs nothing and does not flicker."""
        lasts = {shot: frame.snapshot for shot, frame in zip(takes, self._frames, strict=True)}
        samples = [(takes[0], self._frames[0].snapshot), *lasts.items()]
        pictures = [Renderer(cast, shot, SIZE).draw(each.q, each.scene) for shot, each in samples]
        caption(pictures[0], "The colours of an order", "and of its answer")
        pixels = np.concatenate([np.asarray(picture.convert("RGBX")) for picture in pictures])
        # By area, the floor would take most colours, and a small cup none.
        distinct, counts = np.unique(pixels.view(np.uint32), return_counts=True)
        weighted = np.repeat(distinct, np.sqrt(counts).astype(int)).view(np.uint8).reshape(1, -1, 4)
        swatch = Image.fromarray(weighted[..., :3].copy())
        return swatch.quantize(COLORS, Image.Quantize.MEDIANCUT, kmeans=2)


def _alike(a: Frame, b: Frame) -> bool:
    return (
        (a.order, a.answer) == (b.order, b.answer)
        and np.array_equal(a.snapshot.q, b.snapshot.q)
        and a.snapshot.scene.objects == b.snapshot.scene.objects
    )
