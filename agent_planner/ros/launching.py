"""What both launch files start. Only `ros2 launch` imports this."""

from dataclasses import asdict
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction, RegisterEventHandler, Shutdown
from launch.event_handlers import OnShutdown
from launch.launch_context import LaunchContext
from launch.launch_description import LaunchDescription
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from agent_planner.errors import BadInput
from agent_planner.ros.rviz import rviz_configuration
from agent_planner.ros.settings import ROLES, Settings, absolute_namespace, described, roles

_ARGUMENTS = [
    *(setting for setting in described() if setting[0] != "hardware"),
    ("namespace", "", "The agent's namespace"),
    ("nodes", ",".join(ROLES), "The nodes to run on this host"),
    ("rviz", False, "Start RViz"),
    ("use_sim_time", False, "Take stamps from /clock"),
]
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


def launch_description(hardware: bool) -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=_text(default), description=description)
        for name, default, description in _ARGUMENTS
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=_actions, args=[hardware])])


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _typed(name: str, text: str, default: Any) -> Any:
    try:
        return _TRUTH[text.lower()] if isinstance(default, bool) else type(default)(text)
    except (KeyError, ValueError):
        example = "true or false" if isinstance(default, bool) else f"a number, such as {default}"
        raise BadInput(f"{name} is {text!r}; it must be {example}") from None


def _actions(context: LaunchContext, hardware: bool) -> list[Any]:
    given = context.launch_configurations
    values = {name: _typed(name, given[name], default) for name, default, _ in _ARGUMENTS}
    # A launch file that includes ours may have pushed a namespace of its own.
    pushed = given.get("ros_namespace", "").strip("/")
    namespace = absolute_namespace(pushed + absolute_namespace(values.pop("namespace")))
    here, rviz = roles(values.pop("nodes")), values.pop("rviz")
    clock = {"use_sim_time": values.pop("use_sim_time")}
    parameters = {
        name: ParameterValue(value, value_type=type(value))  # so that no text is read as YAML
        for name, value in asdict(Settings(hardware=hardware, **values)).items()
        if value != ""
    }
    nodes = [
        Node(
            package="agent_planner",
            executable=f"{role}_node",
            namespace=namespace,
            parameters=[parameters, clock],
            output="screen",
            respawn=True,
            respawn_delay=0.5,
            on_exit=_give_up_on_error,
        )
        for role in here
    ]
    return nodes + (_rviz(namespace, hardware, clock) if rviz else [])


def _give_up_on_error(event: Any, context: LaunchContext) -> Shutdown | None:
    """A node that was killed is worth starting again; one that failed would fail again."""
    failed = event.returncode > 0 and not context.is_shutdown
    return Shutdown(reason="a node failed") if failed else None


def _rviz(namespace: str, hardware: bool, clock: dict[str, bool]) -> list[Any]:
    with NamedTemporaryFile("w", suffix=".rviz", delete=False) as file:
        file.write(rviz_configuration(namespace, hardware))
    tidy = OnShutdown(on_shutdown=lambda *_: Path(file.name).unlink(missing_ok=True))
    viewer = Node(
        package="rviz2",
        executable="rviz2",
        namespace=namespace,
        arguments=["-d", file.name],
        parameters=[clock],
    )
    return [RegisterEventHandler(tidy), viewer]
