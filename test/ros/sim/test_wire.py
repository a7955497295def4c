"""Our dataclasses cross the wire unchanged."""

from dataclasses import fields, replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rig import robot_named

from agent_planner import Scene
from agent_planner.chains import protocol
from agent_planner.chains.chain import BasePose, Chain, Event, Goal, Operator
from agent_planner.errors import BadInput
from agent_planner.messages import Action3D, Epoch, Order, Outcome, Relation, Target, Verb
from agent_planner.model.objects import Grip, SceneObject

numbers = st.floats(-100, 100)
amounts = st.floats(0.01, 100)
counts = st.integers(0, 1000)
points = st.tuples(numbers, numbers, numbers)
words = st.text("abcé _’🙂", min_size=1, max_size=8)
languages = st.sampled_from(["en", "fr"])


def several(item):
    return st.lists(item, max_size=3).map(tuple)


def optional(item):
    return st.none() | item


def whole(kind, **strategies):
    """Fails when the class gains a field, which then needs a place in its message."""
    assert set(strategies) == {field.name for field in fields(kind)}, kind
    return st.builds(kind, **strategies)


@st.composite
def targets(draw):
    return draw(whole(
        Target, name=optional(words), members=several(words),
        relation=st.sampled_from(get_args(Relation)), point=optional(points),
        heading=optional(numbers), offset=optional(points), angle=optional(numbers),
        speaker=st.booleans(), vague=st.booleans(),
    ))  # fmt: skip


@st.composite
def actions(draw):
    aims = dict.fromkeys(("object", "target", "look", "face", "go"), optional(targets()))
    return draw(whole(
        Action3D, verb=st.sampled_from(get_args(Verb)), **aims, part=optional(words),
        side=optional(st.sampled_from(["left", "right", "both"])), name=optional(words),
        arguments=several(words), seconds=optional(amounts), speed=amounts, repeat=counts,
        with_previous=st.booleans(), doubt=optional(words), language=languages, text=words,
    ))  # fmt: skip


@st.composite
def chains(draw):
    operator = whole(
        Operator, joints=st.tuples(words, words), targets=st.tuples(numbers, numbers),
        blend=amounts | st.just(np.inf), seconds=amounts, dwell=amounts,
        events=several(whole(Event, name=words, arguments=several(words))),
    )  # fmt: skip
    pose = whole(BasePose, x=numbers, y=numbers, yaw=numbers, blend=amounts | st.just(np.inf))
    return draw(whole(
        Chain, operators=st.tuples(operator, operator), loop=optional(st.integers(0, 1)),
        goal=whole(Goal, route=several(pose), passes=counts),
        contacts=several(st.tuples(words, words)), speed=amounts, gaze=optional(words | points),
        stride=amounts, meanwhile=st.booleans(),
    ))  # fmt: skip


epochs = st.builds(Epoch, words, counts)
quick = settings(max_examples=20)


def sent(message):
    from rclpy.serialization import deserialize_message, serialize_message

    return deserialize_message(serialize_message(message), type(message))


@quick
@given(st.data())
def test_orders_and_outcomes(data):
    from agent_planner.ros.wire import orders

    parts = {"id": words, "actions": several(actions()), "epoch": epochs, "text": words}
    order = data.draw(whole(Order, **parts, language=languages))
    assert orders.read_order(sent(orders.order_message(order))) == order
    outcome = data.draw(whole(Outcome, code=words, message=words, plan=words, order_id=words))
    assert orders.read_outcome(sent(orders.outcome_message(outcome))) == outcome


@quick
@given(st.data())
def test_plans_and_what_the_controller_says(data):
    from agent_planner.ros.wire import plans

    execute = data.draw(whole(
        protocol.Execute, id=words, epoch=epochs, chains=several(chains()), start=several(numbers)
    ))  # fmt: skip
    assert plans.read_execute(sent(plans.execute_message(execute))) == execute
    result = data.draw(whole(
        protocol.Result, id=words, code=words, message=words, french=words, chains_done=counts,
        names=several(words), q=several(numbers), scene_version=counts, epoch=epochs,
    ))  # fmt: skip
    assert plans.read_result(sent(plans.result_message(result))) == result
    state = data.draw(whole(
        protocol.State, epoch=epochs, mode=words, latched=words, latched_french=words,
        running=words, chain=counts, fresh=st.booleans(), sequence=counts,
    ))  # fmt: skip
    assert plans.read_state(sent(plans.state_message(state))) == state


@pytest.fixture
def scene(tmp_path):
    file = tmp_path / "wedge.obj"
    file.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    wedge = {"name": "wedge", "shape": "mesh", "file": str(file), "scale": 0.1, "rpy": [1, 0, 0]}
    wedge = SceneObject.from_dict({**wedge, "position": [1, 2, 3]})
    file.unlink()  # as on another host
    room = Scene.load(robot_named("mobile").default_scene).with_object(wedge)
    grip = Grip("tool", (0.0, 0.0, 0.1), (0.0, 1.0, 0.0, 0.0), ("finger",))
    return room.with_object(replace(room["cup"], grip=grip))


def scene_message(scene):
    from agent_planner_interfaces import msg

    from agent_planner.ros.wire import scenes

    return sent(msg.Scene(objects=[scenes.object_message(thing) for thing in scene]))


def test_scenes(scene):
    from agent_planner.ros.wire.scenes import SceneReader

    received = SceneReader()(scene_message(scene))
    assert received.to_dict() == scene.to_dict()
    assert np.array_equal(received["wedge"].shape.vertices, scene["wedge"].shape.vertices)


def test_a_moved_mesh_keeps_its_identity_and_a_changed_shape_does_not(scene):
    from agent_planner.ros.wire.scenes import SceneReader

    read = SceneReader()
    before = read(scene_message(scene))
    edited = scene.moved("wedge", (0, 0, 5)).without("door")
    edited = edited.with_object(replace(scene["crate"], shape=scene["table"].shape))
    after = read(scene_message(edited))
    assert after.to_dict() == edited.to_dict()
    assert after["wedge"].shape is before["wedge"].shape and after["bin"] is before["bin"]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (Action3D("juggle"), "juggle"),
        (Action3D("go", target=Target(point=(np.nan, 0, 0))), "point"),
        (Action3D("go", target=Target(offset=(1, 0))), "offset"),
        (Action3D("go", target=Target("cup", relation="under")), "under"),
        (Action3D("go", speed=0.0), "speed"),
        (Action3D("wait", seconds=-1.0), "seconds"),
        (Action3D("wait", language="de"), "de"),
    ],
)
def test_a_malformed_action_is_refused(action, cause):
    from agent_planner.ros.wire import orders

    with pytest.raises(BadInput, match=cause):
        orders.read_action(sent(orders.action_message(action)))
