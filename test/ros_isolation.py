"""Runs a command where ROS traffic cannot leave the machine, nor meet another test's."""

import os
import shutil
import subprocess
import sys
from functools import cache

_MARK = "AGENT_PLANNER_ISOLATED"
INSIDE = _MARK in os.environ
ADDRESS = "192.0.2.1"
"""For a second namespace to reach this one. Fast DDS reads addresses only once in a process."""

# Fast DDS also talks through /dev/shm, which a network namespace alone leaves shared.
_SETUP = f"""
ip link set lo up && ip address add {ADDRESS}/32 dev lo && mount -t tmpfs tmpfs /dev/shm || exit 1
export {_MARK}=1 ROS_DOMAIN_ID=73 ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST
exec "$@"
"""


def isolated(*command):
    """The command line that runs `command` in new network and mount namespaces."""
    as_root = [] if os.geteuid() == 0 else ["-r"]
    return ["unshare", *as_root, "-nm", "sh", "-c", _SETUP, "sh", *command]


@cache
def why_not_isolated():
    """None where `isolated` works."""
    for tool in ("unshare", "ip"):
        if not shutil.which(tool):
            return f"ROS tests run in a network namespace, which needs `{tool}`"
    trial = subprocess.run(isolated("true"), capture_output=True, text=True)
    return f"no network namespace can be made: {trial.stderr}" if trial.returncode else None


def isolate_this_script():
    if not INSIDE:
        command = isolated(sys.executable, *sys.orig_argv[1:])
        os.execvp(command[0], command)


if __name__ == "__main__":
    os.execvp("unshare", isolated(*sys.argv[1:]))
