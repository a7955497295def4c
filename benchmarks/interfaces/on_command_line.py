"""Whole commands, each in a new process, from its start to its exit."""

from functools import cache, partial

from ros_graph import cli

from benchmarks.interfaces.inputs import ARM, ERRANDS, WALKER
from benchmarks.interfaces.measuring import Stopwatch, empty_robot_cache
from benchmarks.rules.towers import DOMAIN


@cache
def _warm_up():
    for robot in (WALKER, ARM):
        cli("run", "--robot", robot, "put the red cube in the bin")


def _command(*arguments):
    watch = Stopwatch()
    result = cli(*arguments)
    assert result.returncode == 0, result.stderr.strip() or result.stdout.strip()
    return watch.read()


def _warm(case):
    def warmed(inputs):
        _warm_up()
        return case(inputs)

    return warmed


def _told(command, errand, inputs, *options):
    scene = inputs.scene_file(errand.scene)
    return _command(command, errand.order, "--robot", errand.robot, "--scene", scene, *options)


def _run(name, inputs):
    return _told("run", inputs.errands[name], inputs)


def _first_check(file):
    with empty_robot_cache():
        return _command("check", "--robot", file)


def _long_run(option, name, inputs):
    return _command("run", "--robot", ARM, *inputs.session, option, inputs.path(name))


def _crowded_run(option, name, inputs):
    job = inputs.benches
    scene = inputs.scene_file(job.scene)
    return _command("run", "--robot", ARM, "--scene", scene, job.order, option, inputs.path(name))


_COLD = {
    ("start", "`--help`, which has no input"): lambda _: _command("--help"),
    ("understand, long order", "`parse`"): lambda i: _told("parse", i.long_order, i),
    ("understand, large scene", "`parse`"): lambda i: _told(
        "parse", i.errands["pick and place"], i
    ),
    ("first check, long", "`check`"): lambda i: _first_check(i.long_robot),
    ("first check, fine", "`check`"): lambda i: _first_check(i.fine_robot),
    ("check", "`check`"): lambda i: _command("check", "--scene", i.scene_file(i.rooms.scene)),
    **{(name, "`run`"): partial(_run, name) for name in ERRANDS},
    ("pick and place, many", "`run`"): lambda i: _told("run", i.many_cubes, i),
    ("play", "`play`"): lambda i: _command("play", i.written("head.plan", i.plan_text)),
    ("solve", "`solve`"): lambda i: _command("solve", DOMAIN, i.blocks_file),
    ("speech from a file", "`listen --audio`"): lambda i: _command(
        "listen", "--robot", ARM, "--audio", i.audio_file
    ),
    ("GIF, long", "`run --gif`"): partial(_long_run, "--gif", "run.gif"),
    ("GIF, large scene", "`run --gif`"): partial(_crowded_run, "--gif", "run.gif"),
    ("recording, long", "`run --record`"): partial(_long_run, "--record", "run.mcap"),
    ("recording, large scene", "`run --record`"): partial(_crowded_run, "--record", "run.mcap"),
}
CASES = {key: _warm(case) for key, case in _COLD.items()}
