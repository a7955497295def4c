"""Wall and CPU time, of this process and of those that it starts."""

import os
import resource
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from agent_planner.files import cache_folder


class Cost(NamedTuple):
    wall: float
    cpu: float


def _family_cpu(pid):
    """Of a live process and its descendants. Linux makes the id of its clock from its own."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return time.clock_gettime(~pid << 3 | 2) + sum(_family_cpu(int(child)) for child in children)


class Stopwatch:
    """Counts the CPU of the `Running` servers if there are any, else ours and ended children's."""

    def __init__(self, *servers):
        self._servers = servers
        self._cpu, self._wall = self._cpu_so_far(), time.perf_counter()

    def _cpu_so_far(self):
        if self._servers:
            return sum(_family_cpu(server.process.pid) for server in self._servers)
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def read(self):
        return Cost(time.perf_counter() - self._wall, self._cpu_so_far() - self._cpu)

    def read_with(self, *servers):
        """With all that these servers have spent since they were started."""
        spent = sum(_family_cpu(server.process.pid) for server in servers)
        return Cost(time.perf_counter() - self._wall, spent)


def cost_of(function, *arguments):
    watch = Stopwatch()
    function(*arguments)
    return watch.read()


def median(costs):
    return Cost(*np.median(list(costs), axis=0).tolist())


@contextmanager
def empty_robot_cache():
    """As for a robot that was never seen; the kernels stay compiled."""
    with TemporaryDirectory() as folder:
        Path(folder, "kernels").symlink_to(cache_folder("kernels"))
        with patch.dict(os.environ, AGENT_PLANNER_CACHE=folder):
            yield
