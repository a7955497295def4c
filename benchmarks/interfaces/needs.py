"""Why a part of the table cannot be measured here; None where it can."""

from importlib.util import find_spec

from ros_isolation import INSIDE, why_not_isolated

from agent_planner.errors import BadInput
from agent_planner.ros.bootstrap import installation


def why_left_out(interface, feature):
    if feature.startswith("speech"):
        absent = [name for name in ("av", "onnx", "piper") if not find_spec(name)]
        return f"it needs the [speech] and [dev] extras, for {absent[0]}" if absent else None
    if interface == "page":
        from browsing import MISSING

        return MISSING
    if interface == "ROS":
        try:
            installation()
        except BadInput as error:
            return str(error)
        return None if INSIDE else why_not_isolated()
    return None
