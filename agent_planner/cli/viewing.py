"""The options that show or keep a run: --view, --gif and --record."""

from __future__ import annotations

import argparse
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from agent_planner.errors import BadInput

if TYPE_CHECKING:
    from agent_planner.viewer.page.controls import Watched

DEFAULT_PORT = 8080


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("seeing it")
    group.add_argument("--view", action="store_true", help="serve a live 3D page on 127.0.0.1")
    group.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="the page's port, or the next that is free (default: %(default)s)",
    )
    group.add_argument("--gif", type=Path, metavar="FILE.gif", help="draw the run as an animation")
    group.add_argument(
        "--record", type=Path, metavar="FILE.mcap", help="keep the run as ROS 2 messages"
    )


def wanted(args: argparse.Namespace) -> bool:
    """Whether anything watches the agent."""
    return bool(args.view or args.gif or args.record)


@contextmanager
def attached(args: argparse.Namespace, agent: Watched) -> Iterator[None]:
    """Watch the agent. Files are checked before it moves, and finished however the block ends."""
    _check_output("--gif", args.gif, ".gif")
    _check_output("--record", args.record, ".mcap")
    with ExitStack() as stack:

        def watch(observer: Callable[[object], None]) -> None:
            agent.observers.append(observer)
            stack.callback(agent.observers.remove, observer)

        # Closed in reverse: the GIF comes last, as it is slow and may be interrupted.
        if args.gif:
            from agent_planner.viewer.animation import Animation

            animation = Animation(agent.robot)
            stack.callback(animation.save, args.gif)
            watch(animation)
        if args.record:
            from agent_planner.viewer.recording import Recording

            watch(stack.enter_context(closing(Recording(agent.robot, args.record))))
        if args.view:
            from agent_planner.viewer.page.page import Page

            page = Page(agent, args.port, mouse=not getattr(args, "hardware", False))
            watch(stack.enter_context(closing(page)))
            logging.getLogger(__name__).info("Open %s", page.url)
        yield


def _check_output(option: str, path: Path | None, suffix: str) -> None:
    if path is None:
        return
    if path.suffix.lower() != suffix:
        raise BadInput(f"{option} {path}: the file's name must end in {suffix}")
    existed = path.exists()
    try:
        path.open("ab").close()
    except OSError as error:
        raise BadInput(f"{option} {path}: {error.strerror}") from None
    if not existed:
        path.unlink()
