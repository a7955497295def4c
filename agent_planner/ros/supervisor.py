"""Runs the three nodes as child processes, where there is no `ros2 launch`."""

import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict

from agent_planner.ros.process import READY, WIND_DOWN_SECONDS, on_end_request
from agent_planner.ros.settings import Settings

logger = logging.getLogger(__name__)


def ros_arguments(settings: Settings, namespace: str, sim_time: bool) -> list[str]:
    arguments = ["--ros-args", "-r", f"__ns:=/{namespace.strip('/')}"]
    for name, value in {**asdict(settings), "use_sim_time": sim_time}.items():
        if value != "":  # ROS reads each value as YAML; as JSON, a string stays one
            arguments += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
    return arguments


class Child:
    """One node's process."""

    def __init__(self, role: str, arguments: Sequence[str]) -> None:
        self.role = role
        self.ready = False
        self.process = subprocess.Popen(
            [sys.executable, "-m", "agent_planner.ros.process", role, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
            start_new_session=True,  # Ctrl-Z in our terminal must not freeze a moving robot's node
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in self.process.stdout or ():
            if line.strip() == READY:
                self.ready = True
            else:
                sys.stderr.write(line)


def supervise(roles: Sequence[str], arguments: Sequence[str], on_ready: Callable[[], None]) -> int:
    """Keep the nodes running until a signal; give up if one ends before it was ever ready."""
    ending = threading.Event()
    on_end_request(ending.set)
    children = [Child(role, arguments) for role in roles]
    announced = False
    try:
        while not ending.is_set():
            time.sleep(0.02)
            for index, child in enumerate(children):
                status = child.process.poll()
                if status is None:
                    continue
                if not child.ready:
                    logger.error("The %s node could not start (status %d).", child.role, status)
                    return 2 if status == 2 else 1
                logger.warning("The %s node ended (status %d); restarting it.", child.role, status)
                children[index] = Child(child.role, arguments)
            if not announced and all(child.ready for child in children):
                announced = True
                on_ready()
        return 0
    finally:
        _end(children)


def _end(children: Sequence[Child]) -> None:
    for child in children:
        child.process.terminate()
    for child in children:
        try:
            child.process.wait(WIND_DOWN_SECONDS + 2)
        except subprocess.TimeoutExpired:
            child.process.kill()
