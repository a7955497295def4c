"""The nodes, as a plain rclpy client sees them. CPU is the nodes', their steady ticking included.

The robot moves in real time, so each order is timed to its first motion and then stopped.
"""

import subprocess
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
from hardware_graph import Cell
from ros_graph import COMMAND, Running, cli
from ros_rig import OnRos
from scenarios import after_a_stop

from agent_planner.chains.compiler import compile_text
from agent_planner.chains.protocol import Execute
from agent_planner.ros.bootstrap import prepare_nodes
from benchmarks.interfaces.inputs import ARM, ERRANDS, WALKER
from benchmarks.interfaces.measuring import Cost, Stopwatch, cost_of, median

REPEATS = 3
_PATIENT = ("--silence", 5)  # so that a loaded machine does not look like a lost node


@contextmanager
def _nodes(inputs):
    prepare_nodes()
    scene, watch = inputs.scene_file(inputs.rooms.scene), Stopwatch()
    with Running("up", "--robot", WALKER, "--scene", scene, *_PATIENT) as up:
        started = watch.read_with(up.wait_ready())
        with OnRos(WALKER) as rig:
            rig.up, rig.started, rig.nap = up, started, 0.001
            yield rig


def _to_rest(rig):
    epoch = rig.state.epoch
    rig.stop()
    rig.until(lambda: rig.state.epoch != epoch and rig.state.mode == "idle")
    after_a_stop(rig)
    rig.refresh()


def _on_nodes(case, repeats=REPEATS):
    def repeated(inputs):
        rig = inputs.shared(_nodes)
        return median(_to_rest(rig) or case(rig, inputs) for _ in range(repeats))

    return repeated


def _until_motion(rig, start, ended=list):
    rest, watch = rig.samples[-1][1], Stopwatch(rig.up)
    begun = start()
    rig.until(lambda: np.any(rig.samples[-1][1] != rest) or ended(begun))
    assert not ended(begun), ended(begun)
    return watch.read()


def _order(name, rig, inputs):
    start = partial(rig.order, inputs.errands[name].order)
    return _until_motion(rig, start, lambda sent: [each.message for each in rig.outcomes(sent)])


def _understanding(errand, rig):
    from agent_planner_interfaces.msg import Order

    heard = rig.record(Order, "agent/actions")
    rig.wait(0.3)
    watch = Stopwatch(rig.up)
    rig.say(errand.order)
    rig.until(lambda: heard)
    return watch.read()


def _send(rig, inputs):
    command = [*COMMAND, "send", inputs.errands["go"].order]
    rest, watch = rig.samples[-1][1], Stopwatch()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as send:
        rig.until(lambda: np.any(rig.samples[-1][1][:3] != rest[:3]))
        wall = watch.read().wall
        _to_rest(rig)
    usage = watch.read()
    assert send.returncode == 1  # stopped
    return Cost(wall, usage.cpu)


def _play(rig, inputs):
    from agent_planner_interfaces.action import ExecutePlan
    from rclpy.action import ActionClient

    from agent_planner.ros.wire.orders import read_epoch
    from agent_planner.ros.wire.plans import execute_message

    client = ActionClient(rig.node, ExecutePlan, "agent/execute_plan")
    rig.until(client.server_is_ready)
    chains = compile_text(inputs.plan_text, rig.robot)
    goal = execute_message(Execute("play", read_epoch(rig.state.epoch), chains, ()))
    return _until_motion(rig, lambda: client.send_goal_async(goal), lambda _: None)


def _walk(rig, inputs):
    _order("go", rig, inputs)
    rig.wait(0.2)


def _stop(rig, inputs):
    _walk(rig, inputs)
    watch = Stopwatch(rig.up)
    rig.stop()
    rig.until(lambda: rig.state.mode != "moving")
    return watch.read()


def _stop_command(rig, inputs):
    _walk(rig, inputs)
    return cost_of(lambda: cli("stop", check=True))


def _edit(rig, **things):
    from agent_planner.ros.wire.scenes import object_message

    request = {kind: list(map(object_message, each)) for kind, each in things.items()}
    watch = Stopwatch(rig.up)
    response = rig.edit(**request)
    assert response.success, response.message
    return watch.read()


def _add(things, rig, inputs):
    _walk(rig, inputs)
    cost = _edit(rig, put=things)
    rig.edit(remove=[thing.name for thing in things])
    return cost


def _remove(rig, inputs):
    _edit(rig, put=inputs.parcels)
    _walk(rig, inputs)
    watch = Stopwatch(rig.up)
    assert rig.edit(remove=[parcel.name for parcel in inputs.parcels]).success
    return watch.read()


def _move(rig, inputs):
    parcel = inputs.parcels[0]
    _edit(rig, put=[parcel])
    _walk(rig, inputs)
    cost = _edit(rig, move=[replace(parcel, position=(0.0, 0.0, 3.0))])
    rig.remove(parcel.name)
    return cost


def _viewing(option, name, inputs):
    prepare_nodes()
    scene, file = inputs.scene_file(inputs.benches.scene), inputs.path(name)
    options = ("--namespace", "viewed", *_PATIENT, option, file)
    with Running("up", "--robot", ARM, "--scene", scene, *options) as up:
        up.wait_ready()
        cli("send", "--namespace", "viewed", "raise your hand by 5 cm", check=True)
        before, watch = Stopwatch().read_with(up).cpu, Stopwatch()
        assert up.end() == 0 and file.exists()
        return Cost(watch.read().wall, watch.read().cpu - before)


@contextmanager
def _mock_arm(inputs):
    prepare_nodes(hardware=True)
    scene, watch = ("--scene", inputs.scene_file(inputs.benches.scene)), Stopwatch()
    with Cell(["--robot", ARM, *scene], [*scene, *_PATIENT]) as cell:
        cell.started, cell.probe.nap = watch.read_with(cell.mock, cell.up), 0.001
        yield cell


def _on_mock_arm(inputs):
    cell = inputs.shared(_mock_arm)
    watch = Stopwatch(cell.mock, cell.up)
    cell.under_way(inputs.benches.order, 1e-9)
    return watch.read()


CASES = {
    ("start", "`up`, until ready"): lambda i: i.shared(_nodes).started,
    ("understand, long order", "`agent/order` to `agent/actions`"): _on_nodes(
        lambda rig, i: _understanding(i.long_order, rig), 1
    ),
    ("understand, large scene", "`agent/order` to `agent/actions`"): _on_nodes(
        lambda rig, i: _understanding(i.errands["pick and place"], rig), 1
    ),
    **{(name, "order to first motion"): _on_nodes(partial(_order, name)) for name in ERRANDS},
    ("go", "`send`, from its start to first motion"): _on_nodes(_send, 1),
    ("play", "`agent/execute_plan` to first motion"): _on_nodes(_play, 1),
    ("stop", "stop to braking"): _on_nodes(_stop),
    ("stop", "`stop`, from its start to rest"): _on_nodes(_stop_command, 1),
    ("add objects", "`agent/edit_scene`, while walking"): _on_nodes(
        lambda rig, i: _add(i.parcels, rig, i), 1
    ),
    ("add meshes", "`agent/edit_scene`, while walking"): _on_nodes(
        lambda rig, i: _add(i.containers, rig, i), 1
    ),
    ("remove objects", "`agent/edit_scene`, while walking"): _on_nodes(_remove, 1),
    ("move an object", "`agent/edit_scene`, while walking"): _on_nodes(_move, 1),
    ("GIF, large scene", "`up --gif`, Ctrl-C to exit"): partial(_viewing, "--gif", "up.gif"),
    ("recording, large scene", "`up --record`, Ctrl-C to exit"): partial(
        _viewing, "--record", "up.mcap"
    ),
    ("mock-arm", "with `up --hardware`, until ready"): lambda i: i.shared(_mock_arm).started,
    ("mock-arm", "pick and place, order to first motion"): _on_mock_arm,
}
