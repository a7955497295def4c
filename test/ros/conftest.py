"""Runs this folder's tests in a network namespace of their own, so no ROS traffic leaves it.

A namespace cannot be entered once a process has threads. Each test is therefore handed to a second
pytest, whose reports are replayed here. Import ROS inside fixtures and tests, not at the top.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from ros_isolation import INSIDE, isolated, why_not_isolated

from agent_planner.errors import BadInput
from agent_planner.ros.bootstrap import installation, prepare_nodes

FOLDER = Path(__file__).parent
CHANNEL = "AGENT_PLANNER_TEST_CHANNEL"


def is_ours(item):
    return item is not None and FOLDER in item.path.parents


def why_unavailable():
    try:
        installation()
    except BadInput as error:
        return str(error)
    return None if INSIDE else why_not_isolated()


class Server:
    """In the inner pytest: runs the tests that it is asked for, and sends back their reports."""

    def __init__(self, config, descriptor):
        os.set_inheritable(descriptor, False)
        self.config, self.socket = config, socket.socket(fileno=descriptor)

    def pytest_runtestloop(self, session):
        items = {item.nodeid: item for item in session.items}
        for line in self.socket.makefile():
            this, following = map(items.get, json.loads(line))
            self.config.hook.pytest_runtest_protocol(item=this, nextitem=following)
        return True

    def pytest_runtest_logreport(self, report):
        data = self.config.hook.pytest_report_to_serializable(config=self.config, report=report)
        self.socket.sendall(f"{json.dumps(data)}\n".encode())


class Inner:
    """In the outer pytest: the inner one."""

    def __init__(self, session):
        self.config = session.config
        self.socket, theirs = socket.socketpair()
        self.lines = self.socket.makefile()
        self.output = tempfile.TemporaryFile("w+")  # noqa: SIM115
        files = dict.fromkeys(str(item.path) for item in session.items if is_ours(item))
        with theirs:
            self.process = subprocess.Popen(
                isolated(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *files),
                cwd=self.config.rootpath,
                env={**os.environ, CHANNEL: str(theirs.fileno()), "PYTEST_ADDOPTS": ""},
                pass_fds=[theirs.fileno()],
                stdout=self.output,
                stderr=self.output,
            )
        self.config.add_cleanup(self.close)

    def reports(self, item, following):
        request = json.dumps([item.nodeid, following.nodeid if following else None])
        with suppress(ConnectionError):
            self.socket.sendall(f"{request}\n".encode())
            for line in self.lines:
                report = self.config.hook.pytest_report_from_serializable(
                    config=self.config, data=json.loads(line)
                )
                if isinstance(report.longrepr, list):  # a skip's tuple, after JSON
                    report.longrepr = tuple(report.longrepr)
                yield report
                if report.when == "teardown":
                    return
        self.output.seek(0)
        failure = f"the isolated pytest ended early:\n{self.output.read()}"
        yield pytest.TestReport(item.nodeid, item.location, {}, "failed", failure, "teardown")

    def close(self):
        self.lines.close()
        self.socket.close()
        self.process.wait()
        self.output.close()


def pytest_configure(config):
    if CHANNEL in os.environ:
        config.pluginmanager.register(Server(config, int(os.environ.pop(CHANNEL))))


def pytest_runtest_protocol(item, nextitem):
    if INSIDE or not is_ours(item):
        return None
    if reason := why_unavailable():
        item.add_marker(pytest.mark.skip(reason))
        return None
    session = item.session
    if not hasattr(session, "inner_pytest"):
        session.inner_pytest = Inner(session)
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    for report in session.inner_pytest.reports(item, nextitem):
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    session._setupstate.teardown_exact(nextitem)  # as the usual protocol would have
    return True


@pytest.fixture(scope="session", autouse=True)
def ros():
    """ROS and our interfaces are importable."""
    if reason := why_unavailable():
        pytest.skip(reason)
    prepare_nodes()
