"""Formulas on vectors, poses and twists.

A pose is (x axis, y axis, z axis, origin). A twist is (angular velocity, velocity of the point at
the origin).
"""

import math
from typing import Any

from agent_planner.motion.kernels.formula import (
    Real,
    Vec,
    Vector,
    formula,
    larger,
    rounded,
    smaller,
    sqrt,
)

Pose = Any
Twist = Any

TINY = 1e-18


def cross(a: Vector, b: Vector) -> Vector:
    return Vec((a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]))


def norm(a: Vector) -> Real:
    return sqrt(a @ a)


def unit(a: Vector) -> Vector:
    return a * (1 / sqrt(a @ a + TINY))


def clamp(x: Real, low: Real, high: Real) -> Real:
    return smaller(larger(x, low), high)


def rotate(pose: Pose, a: Vector) -> Vector:
    return pose[0] * a[0] + pose[1] * a[1] + pose[2] * a[2]


def unrotate(pose: Pose, a: Vector) -> Vector:
    return Vec(axis @ a for axis in pose[:3])


@formula
def place(pose: Pose, point: Vector) -> Vector:
    return pose[3] + pose[0] * point[0] + pose[1] * point[1] + pose[2] * point[2]


@formula
def unplace(pose: Pose, point: Vector) -> Vector:
    return unrotate(pose, point - pose[3])


@formula
def compose(outer: Pose, inner: Pose) -> Pose:
    return (*(rotate(outer, axis) for axis in inner[:3]), place(outer, inner[3]))


@formula
def seen_from(frame: Pose, pose: Pose) -> Pose:
    return (*(unrotate(frame, axis) for axis in pose[:3]), unplace(frame, pose[3]))


@formula
def inverse(pose: Pose) -> Pose:
    return (*(Vec(row) for row in zip(*pose[:3], strict=True)), -unrotate(pose, pose[3]))


def velocity_at(twist: Twist, point: Vector) -> Vector:
    return twist[1] + cross(twist[0], point)


def sine_and_cosine(angle: Real) -> tuple[Real, Real]:
    """Within 4e-7, by Taylor series of the half angle brought into [-pi/2, pi/2]."""
    turns = rounded(angle * (1 / math.tau))
    half = (angle - turns * 6.28125 - turns * (math.tau - 6.28125)) * 0.5
    square = half * half
    sine = cosine = 0.0
    for k in range(5, -1, -1):
        sine = sine * square + (-1) ** k / math.factorial(2 * k + 1)
        cosine = cosine * square + (-1) ** (k + 1) / math.factorial(2 * k + 2)
    sine, cosine = sine * half, cosine * square + 1
    return (sine + sine) * cosine, 1 - (sine + sine) * sine
