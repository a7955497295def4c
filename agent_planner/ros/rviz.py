"""The bundled RViz configuration, for one agent. Its topics are relative; its frames cannot be."""

import yaml

from agent_planner.files import read_text, share_folder
from agent_planner.ros.settings import ANCHOR_FRAME


def rviz_configuration(namespace: str, hardware: bool) -> str:
    """A driver names its own frames; the simulator starts each with the namespace."""
    configuration = yaml.safe_load(read_text(share_folder() / "config" / "rviz" / "agent.rviz"))
    manager, prefix = configuration["Visualization Manager"], namespace.strip("/")
    manager["Global Options"]["Fixed Frame"] = f"{prefix}/{ANCHOR_FRAME}".lstrip("/")
    for display in manager["Displays"]:
        if "TF Prefix" in display:
            display["TF Prefix"] = "" if hardware else prefix
    return yaml.safe_dump(configuration)
