"""Builds an interface package that the ROS at hand lacks, once, into the cache."""

import hashlib
import logging
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from agent_planner.errors import BadInput
from agent_planner.files import cache_folder, share_folder

logger = logging.getLogger(__name__)

OURS = "agent_planner_interfaces"
LAYOUT_VARIABLE = "AGENT_PLANNER_CONTROL_MSGS"
_LAYOUTS = Path(__file__).with_name("layouts")
_DEPENDENCIES = {
    "tf2_msgs": "geometry_msgs",
    "control_msgs": "builtin_interfaces;sensor_msgs;std_msgs;trajectory_msgs",
}
_MANIFEST = """<package format="3">
  <name>{name}</name>
  <version>0.0.0</version>
  <description>The field layouts of {name} that agent_planner uses.</description>
  <maintainer email="maintainers@example.org">agent_planner maintainers</maintainer>
  <license>Apache-2.0</license>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export><build_type>ament_cmake</build_type></export>
</package>
"""


@dataclass(frozen=True)
class Installation:
    """The ROS that rclpy comes from."""

    distro: str
    prefixes: str
    """As in `AMENT_PREFIX_PATH`."""


def sources(package: str, distro: str) -> dict[str, str]:
    """The text of each file of the package, by relative path."""
    folder = share_folder() / "interfaces" if package == OURS else _LAYOUTS / package
    files = {
        path.relative_to(folder).as_posix(): path.read_text("utf-8")
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    if package == OURS:
        return files
    layout = os.environ.get(LAYOUT_VARIABLE) or ("jazzy" if distro <= "jazzy" else "kilted")
    if layout not in ("jazzy", "kilted"):
        raise BadInput(
            f"{LAYOUT_VARIABLE} is {layout!r}; use jazzy (control_msgs before 6.3) "
            "or kilted (6.3 and later)"
        )
    for name, text in files.items():
        lines = text.splitlines(keepends=True)
        files[name] = "".join(line for line in lines if f"# not in {layout}" not in line)
    files["CMakeLists.txt"] = (_LAYOUTS / "CMakeLists.txt").read_text("utf-8")
    files["package.xml"] = _MANIFEST.format(name=package)
    return files


def built_prefix(package: str, ros: Installation) -> Path:
    """The install prefix of the package, built if need be. Concurrent callers share one build."""
    files = sources(package, ros.distro)
    numpy_major = version("numpy").partition(".")[0]
    key = repr((files, ros, sysconfig.get_config_var("SOABI"), numpy_major))
    digest = hashlib.sha256(key.encode()).hexdigest()[:12]
    prefix = cache_folder("ros") / f"{package}-{ros.distro}-{digest}"
    if prefix.is_dir():
        return prefix
    lock = FileLock(f"{prefix}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        logger.info("Waiting for another process to finish building %s...", package)
        lock.acquire()
    try:
        if not prefix.is_dir():
            _build(package, files, ros, prefix)
    finally:
        lock.release()
    return prefix


def _build(package: str, files: dict[str, str], ros: Installation, prefix: Path) -> None:
    logger.info("Building %s into %s (once; under a minute)...", package, prefix.parent)
    started = time.monotonic()
    work = Path(f"{prefix}.work")
    shutil.rmtree(work, ignore_errors=True)  # what an interrupted build left
    for name, text in files.items():
        (work / "src" / name).parent.mkdir(parents=True, exist_ok=True)
        (work / "src" / name).write_text(text, "utf-8")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    for tool in ("cmake", os.environ.get("CXX", "c++").split()[0]):
        if not shutil.which(tool, path=path):
            raise BadInput(f"building {package} needs {tool}, which is not installed")
    environment = {
        "CMAKE_BUILD_PARALLEL_LEVEL": str(max(1, (os.cpu_count() or 2) - 1)),
        **os.environ,
        "PATH": path,
        "AMENT_PREFIX_PATH": ros.prefixes,
        "CMAKE_PREFIX_PATH": ros.prefixes,
    }
    configure = [
        *("cmake", "-S", "src", "-B", "build", "-Wno-dev"),
        *(["-GNinja"] if shutil.which("ninja", path=path) else []),
        f"-DPACKAGE={package}",
        f"-DDEPENDENCIES={_DEPENDENCIES.get(package, '')}",
        f"-DPython3_EXECUTABLE={sys.executable}",
        f"-DPYTHON_EXECUTABLE={sys.executable}",  # its name up to Jazzy
        f"-DCMAKE_PROJECT_INCLUDE={Path(__file__).with_name('for_python.cmake')}",
        f"-DCMAKE_INSTALL_PREFIX={work / 'install'}",
        "-DCMAKE_INSTALL_RPATH=$ORIGIN",
        "-DPYTHON_INSTALL_DIR=python",
        "-DBUILD_TESTING=OFF",
    ]
    log = work / "build.log"
    with log.open("w") as output:
        for command in (configure, ["cmake", "--build", "build", "--target", "install"]):
            step = subprocess.run(command, cwd=work, env=environment, stdout=output, stderr=output)
            if step.returncode:
                raise BadInput(f"building {package} for ROS 2 {ros.distro} failed; see {log}")
    (work / "install").rename(prefix)  # so a prefix that exists is complete
    shutil.rmtree(work)
    logger.info("Built %s in %.0f s.", package, time.monotonic() - started)
