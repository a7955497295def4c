"""Runs the three nodes as child processes, where there is no `ros2 launch`."""

import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict

from agent_planner.errors import AgentPlannerError, BadInput
from agent_planner.ros.bootstrap import check_imports
from agent_planner.ros.process import READY, REFUSAL, WIND_DOWN_SECONDS, end_requests
from agent_planner.ros.settings import Settings, absolute_namespace

logger = logging.getLogger(__name__)


class NodeFailed(AgentPlannerError):
    """A node crashed before it was ready."""

    exit_status = 1


def ros_arguments(settings: Settings, namespace: str, sim_time: bool) -> list[str]:
    arguments = ["--ros-args", "-r", f"__ns:={absolute_namespace(namespace)}"]
    for name, value in {**asdict(settings), "use_sim_time": sim_time}.items():
        if value != "":  # ROS reads each value as YAML; as JSON, a string stays one
            arguments += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
    return arguments


class Child:
    """One node's process."""

    def __init__(self, role: str, arguments: Sequence[str]) -> None:
        self.role = role
        self.ready = False
        self._refusal = ""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "agent_planner.ros.process", role, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
            start_new_session=True,  # Ctrl-Z in our terminal must not freeze a moving robot's node
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        for line in self.process.stdout or ():
            if line.strip() == READY:
                self.ready = True
            elif line.startswith(REFUSAL):
                self._refusal = json.loads(line.removeprefix(REFUSAL))
            else:
                sys.stderr.write(line)

    def check_restartable(self) -> None:
        """Once it has ended: raises if starting it again would end the same way."""
        self._reader.join(1.0)
        if self._refusal:
            raise BadInput(self._refusal)
        if not self.ready:
            check_imports()
            status = self.process.returncode
            raise NodeFailed(f"the {self.role} node ended before it was ready (status {status})")


def supervise(roles: Sequence[str], arguments: Sequence[str], on_ready: Callable[[], None]) -> None:
    """Keep the nodes running until a signal. `on_ready` is called once."""
    ending = end_requests()
    children = [Child(role, arguments) for role in roles]
    announced = False
    try:
        while not ending:
            for index, child in enumerate(children):
                if (status := child.process.poll()) is not None:
                    child.check_restartable()
                    logger.warning("The %s node ended (%d); restarting it.", child.role, status)
                    children[index] = Child(child.role, arguments)
            if not announced and all(child.ready for child in children):
                announced = True
                on_ready()
            time.sleep(0.05)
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
