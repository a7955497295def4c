"""The simulated robot's description, as RViz can read it."""

from pathlib import PurePosixPath
from xml.etree import ElementTree

from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Mesh


def for_rviz(robot: Robot) -> str:
    """Meshes are named by the files that we found: RViz knows only ament's packages."""
    tree = ElementTree.fromstring(robot.urdf)
    if tree.find(".//mesh") is None:
        return robot.urdf
    for kind, parts in (("visual", robot.visuals), ("collision", robot.collisions)):
        found = {
            (part.link, PurePosixPath(part.shape.file).name): part.shape.file
            for part in parts
            if isinstance(part.shape, Mesh) and part.shape.file
        }
        for link in tree.iterfind("link"):
            for mesh in link.iterfind(f"{kind}/geometry/mesh"):
                key = (link.get("name", ""), PurePosixPath(mesh.get("filename", "")).name)
                if key in found:
                    mesh.set("filename", f"file://{found[key]}")
    return ElementTree.tostring(tree, encoding="unicode")
