"""The standard ROS 2 messages that a recording holds, so that writing one needs no ROS."""

STRING = "std_msgs/msg/String"
JOINT_STATE = "sensor_msgs/msg/JointState"
TF = "tf2_msgs/msg/TFMessage"

_FIELDS = {
    "builtin_interfaces/Time": "int32 sec, uint32 nanosec",
    "std_msgs/Header": "builtin_interfaces/Time stamp, string frame_id",
    "std_msgs/String": "string data",
    "sensor_msgs/JointState": (
        "std_msgs/Header header, string[] name, "
        "float64[] position, float64[] velocity, float64[] effort"
    ),
    "geometry_msgs/Vector3": "float64 x, float64 y, float64 z",
    "geometry_msgs/Quaternion": "float64 x, float64 y, float64 z, float64 w",
    "geometry_msgs/Transform": (
        "geometry_msgs/Vector3 translation, geometry_msgs/Quaternion rotation"
    ),
    "geometry_msgs/TransformStamped": (
        "std_msgs/Header header, string child_frame_id, geometry_msgs/Transform transform"
    ),
    "tf2_msgs/TFMessage": "geometry_msgs/TransformStamped[] transforms",
}


def definition(name: str) -> str:
    """A message's fields and those of the messages in it, in MCAP's `ros2msg` encoding."""
    needed = [name.replace("/msg/", "/")]
    for kind in needed:
        needed += [other for other in _FIELDS if other in _FIELDS[kind] and other not in needed]
    first, *others = (_FIELDS[kind].replace(", ", "\n") + "\n" for kind in needed)
    headed = zip(needed[1:], others, strict=True)
    return first + "".join(f"{'=' * 80}\nMSG: {kind}\n{fields}" for kind, fields in headed)
