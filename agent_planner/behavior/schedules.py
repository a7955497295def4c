"""The stock schedules."""

from agent_planner.behavior.conditions import Condition
from agent_planner.behavior.schedule import ANY_SOUND, Schedule, Task

PATIENCE = 3.0
"""Seconds to wait for a way to clear before giving up."""

_STOP = Task("stop_moving")
_EXECUTE = Task("execute")
_HOLD = Task("wait_indefinitely")
_REPLAN = Task("replan", PATIENCE)

_ORDER = {Condition.ORDER}
_SETBACKS = {Condition.BLOCKED, Condition.GRIP_LOST, Condition.TARGET_MOVED, Condition.TARGET_LOST}
_OPEN_ENDED = {*_SETBACKS, Condition.TIME_UP}

STOCK_SCHEDULES = (
    Schedule("idle", [_STOP, _HOLD], _ORDER, sounds={ANY_SOUND}),
    Schedule("lively idle", [_STOP, Task("set_activity", "idle")], _ORDER, sounds={ANY_SOUND}),
    Schedule("brake", [_STOP]),
    Schedule("stand by", [_STOP, _HOLD], _ORDER),
    Schedule("turn to sound", [_STOP, Task("turn_to", lambda mind: mind.sound.position)], _ORDER),
    Schedule("obey", [_STOP, Task("plan"), _EXECUTE], _SETBACKS),
    Schedule("yield", [_STOP, _REPLAN, _EXECUTE], _SETBACKS),
    Schedule("retry grasp", [_STOP, Task("explain_setback"), Task("plan"), _EXECUTE], _SETBACKS),
    Schedule("follow", [_STOP, _REPLAN, _EXECUTE, _HOLD], _OPEN_ENDED),
    Schedule("repeat", [_STOP, Task("plan"), _EXECUTE, Task("wait_for_work")], _OPEN_ENDED),
    Schedule("wait", [_STOP, _HOLD], {Condition.TIME_UP}),
    # The pause keeps a schedule that cannot succeed from planning without cease.
    Schedule("fail", [_STOP, Task("give_up"), Task("wait", 1.0)], _ORDER),
)
