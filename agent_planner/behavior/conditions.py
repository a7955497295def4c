"""What the senses can report, and the states that a Mind can be in."""

from enum import Enum


class Condition:
    """The stock conditions. Any other string is a condition too."""

    ORDER = "order"
    """An order waits that the running schedule was not chosen for."""
    STOPPED = "stopped"
    """A stop or a halt has just come. It ends any schedule, whatever its mask."""
    SCENE_CHANGED = "scene changed"

    SEES_PERSON = "sees person"
    NEW_PERSON = "new person"
    """Someone has just come into view."""
    PERSON_NEAR = "person near"
    HEARD_SOUND = "heard sound"
    """A sound in the running schedule's sound mask has just come."""

    TARGET_MOVED = "target moved"
    TARGET_LOST = "target lost"
    TIME_UP = "time up"
    """An order that has no goal has run its time, or the next order has come."""

    BLOCKED = "blocked"
    """The controller has just braked for an obstacle, or found the way no longer free."""
    GRIP_LOST = "grip lost"
    """A grasp has just missed, or a held object was dropped."""
    HOLDING = "holding"
    STALE_JOINTS = "stale joints"
    NOT_TRACKING = "not tracking"
    """The robot has been sent a motion, but makes no progress."""
    HALTED = "halted"


class State(Enum):
    IDLE = "idle"
    """No order, and free to move of its own accord."""
    OBEYING = "obeying"
    SUSPENDED = "suspended"
    """No order, and bound to keep still: after a stop or a halt, or on hardware."""
