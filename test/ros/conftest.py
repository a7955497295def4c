"""Runs this folder's tests in a network namespace of their own, so no ROS traffic leaves it.

A namespace cannot be entered once a process has threads. The tests therefore run in a second
pytest, whose reports are replayed here. Import ROS inside fixtures and tests, not at the top.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from ros_isolation import INSIDE, isolated, why_not_isolated

from agent_planner.errors import BadInput
from agent_planner.ros.bootstrap import installation, prepare_nodes

FOLDER = Path(__file__).parent
REPORTS = "AGENT_PLANNER_TEST_REPORTS"


def is_ours(item):
    return FOLDER in item.path.parents


def why_unavailable():
    try:
        installation()
    except BadInput as error:
        return str(error)
    return None if INSIDE else why_not_isolated()


class Recorder:
    """In the inner pytest: sends each report to the outer one."""

    def __init__(self, config, descriptor):
        self.config = config
        self.pipe = os.fdopen(descriptor, "w", buffering=1)
        os.set_inheritable(descriptor, False)

    def pytest_runtest_logreport(self, report):
        data = self.config.hook.pytest_report_to_serializable(config=self.config, report=report)
        print(json.dumps(data), file=self.pipe)


def pytest_configure(config):
    if REPORTS in os.environ:
        config.pluginmanager.register(Recorder(config, int(os.environ.pop(REPORTS))))


def inner_reports(items):
    """Runs the items in the inner pytest, and yields their reports as they come."""
    config = items[0].config
    reader, writer = os.pipe()
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    with tempfile.TemporaryFile("w+") as output, os.fdopen(reader) as lines:
        inner = subprocess.Popen(
            isolated(*command, *(item.nodeid for item in items)),
            cwd=config.rootpath,
            env={**os.environ, REPORTS: str(writer), "PYTEST_ADDOPTS": ""},
            pass_fds=[writer],
            stdout=output,
            stderr=output,
        )
        os.close(writer)
        try:
            for line in lines:
                yield config.hook.pytest_report_from_serializable(
                    config=config, data=json.loads(line)
                )
            inner.wait()
        finally:
            inner.terminate()
        output.seek(0)
        while True:
            yield output.read() or "see the first failure"


def pytest_runtest_protocol(item):
    if INSIDE or not is_ours(item):
        return None
    if reason := why_unavailable():
        item.add_marker(pytest.mark.skip(reason))
        return None
    session = item.session
    if not hasattr(session, "ros_reports"):
        session.ros_reports = inner_reports([other for other in session.items if is_ours(other)])
        item.config.add_cleanup(session.ros_reports.close)
    session._setupstate.teardown_exact(None)  # pytest left the shared collectors set up for us
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    for report in session.ros_reports:
        if isinstance(report, str):
            failure = f"the isolated pytest ended early:\n{report}"
            report = pytest.TestReport(
                item.nodeid, item.location, {}, "failed", failure, "teardown"
            )
        if isinstance(report.longrepr, list):  # a skip's tuple, after JSON
            report.longrepr = tuple(report.longrepr)
        item.ihook.pytest_runtest_logreport(report=report)
        if report.when == "teardown":
            break
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    return True


@pytest.fixture(scope="session", autouse=True)
def ros():
    """ROS and our interfaces are importable."""
    if reason := why_unavailable():
        pytest.skip(reason)
    prepare_nodes()
