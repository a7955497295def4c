"""One description of the package, for pip and for colcon's ament_python build."""

from pathlib import Path

from setuptools import find_packages, setup

NAME = "agent_planner"


def shared(*folders):
    """The files under these folders, installed in share/agent_planner as ament expects."""
    return [
        (f"share/{NAME}/{path.parent.as_posix()}", [path.as_posix()])
        for folder in folders
        for path in sorted(Path(folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]


setup(
    name=NAME,
    version="0.1.0",
    description="Orders in English or French become robot motion that is proven free, offline.",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={"": ["py.typed", "*.yaml", "*.xml", "*.cmake"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        *shared("config", "interfaces", "launch", "urdf"),
    ],
    install_requires=[
        "filelock>=3.6",
        "numba>=0.60",
        "numpy>=1.26",
        "pillow>=9",
        "pin>=3",
        "platformdirs>=2.5",
        "pyyaml>=5.4",
        "rapidfuzz>=3",
        "scipy>=1.11",
        "xacro>=2.0",
    ],
    extras_require={
        "robots": ["example-robot-data>=4"],
    },
    entry_points={"console_scripts": ["agent-planner = agent_planner.cli.main:main"]},
)
