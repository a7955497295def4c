"""Runs a command where ROS traffic cannot leave the machine, nor meet another test's.

python test/ros_isolation.py COMMAND ...
"""

import fcntl
import os
import shutil
import socket
import struct
import subprocess
import sys
from functools import cache

_MARK = "AGENT_PLANNER_ISOLATED"
INSIDE = _MARK in os.environ
ADDRESS = "192.0.2.1"
"""For a second namespace to reach this one. Fast DDS reads addresses only once in a process."""

_SET_UP = "--set-up"
_SIOCSIFFLAGS, _SIOCSIFADDR, _SIOCSIFNETMASK, _IFF_UP = 0x8914, 0x8916, 0x891C, 1


def isolated(*command):
    """The command line that runs `command` in new network and mount namespaces."""
    as_root = [] if os.geteuid() == 0 else ["-r"]
    return ["unshare", *as_root, "-nm", sys.executable, "-IS", __file__, _SET_UP, *command]


@cache
def why_not_isolated():
    """None where `isolated` works."""
    if not shutil.which("unshare"):
        return "ROS tests run in a network namespace, which needs `unshare`"
    trial = subprocess.run(isolated("true"), capture_output=True, text=True)
    return f"no network namespace can be made: {trial.stderr}" if trial.returncode else None


def isolate_this_script():
    if not INSIDE:
        os.execvp("unshare", isolated(sys.executable, *sys.orig_argv[1:]))


def _set_up():
    with socket.socket(type=socket.SOCK_DGRAM) as control:
        fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
        for request, address in ((_SIOCSIFADDR, ADDRESS), (_SIOCSIFNETMASK, "255.255.255.255")):
            value = struct.pack("16sH2x4s16x", b"lo:1", socket.AF_INET, socket.inet_aton(address))
            fcntl.ioctl(control, request, value)
    # Fast DDS also talks through /dev/shm, which a network namespace alone leaves shared.
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/dev/shm"], check=True)
    os.environ.pop("ROS_STATIC_PEERS", None)
    os.environ.update({_MARK: "1", "ROS_DOMAIN_ID": "73"})
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"


if __name__ == "__main__":
    if sys.argv[1] == _SET_UP:
        _set_up()
        os.execvp(sys.argv[2], sys.argv[2:])
    os.execvp("unshare", isolated(*sys.argv[1:]))
