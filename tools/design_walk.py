"""Print the frames of the humanoid's walk, to paste into config/robots/humanoid.yaml.

The feet are placed first: heel strike, flat, toe-off, swing. A planted foot is still on the
ground, so it goes back exactly as fast as the base goes forward. The leg angles follow from it.
Lengths match urdf/humanoid.urdf.xacro. The phase runs from 0 to 1 over two steps.
"""

import numpy as np
from scipy.interpolate import CubicHermiteSpline

STRIDE, FRAMES = 0.8, 20
THIGH = SHIN = 0.4
HIP_HEIGHT, ANKLE_HEIGHT, HEEL, TOE = 0.87, 0.07, -0.065, 0.155
FLAT, HEEL_OFF, TOE_OFF = 0.1, 0.35, 0.6
STRIKE_TILT, PUSH_TILT, SWING_LIFT = 0.24, -0.62, 0.025


def planted(phase):
    """The ankle's x and z, and the sole's tilt (toe up), as the foot rolls from heel to toe."""
    tilt = STRIKE_TILT * max(1 - phase / FLAT, 0) ** 2
    tilt += PUSH_TILT * max((phase - HEEL_OFF) / (TOE_OFF - HEEL_OFF), 0) ** 2
    pivot = HEEL if tilt > 0 else TOE
    ankle = pivot + STRIDE * (0.26 - phase) + (-pivot + 1j * ANKLE_HEIGHT) * np.exp(1j * tilt)
    return np.array([ankle.real, ankle.imag, tilt])


def foot(phase):
    if phase <= TOE_OFF:
        return planted(phase)
    leaving = (planted(TOE_OFF) - planted(TOE_OFF - 1e-6)) / 1e-6
    landing = [-STRIDE, 0, 0]
    swing = CubicHermiteSpline([TOE_OFF, 1], [planted(TOE_OFF), planted(0)], [leaving, landing])
    lift = SWING_LIFT * np.sin(np.pi * (phase - TOE_OFF) / (1 - TOE_OFF))
    return swing(phase) + np.array([0, lift, 0])


def dip(phase):
    return -0.013 - 0.009 * np.cos(4 * np.pi * (phase - 0.03))


def leg(phase):
    x, z, tilt = foot(phase % 1)
    drop = HIP_HEIGHT + dip(phase) - z
    knee = 2 * np.arccos(np.hypot(x, drop) / (THIGH + SHIN))
    hip = np.arctan2(x, drop) + knee / 2
    return [hip, knee, tilt - hip + knee]


def arm(phase):
    """It swings against the leg of its side."""
    forward = -np.cos(2 * np.pi * phase)
    return [-0.17 + 0.24 * forward, 0.12, 0, 0.6 + 0.12 * forward, 0, -0.25, 0]


def move(part, values, digits):
    return f"(move #{part} [{' '.join(f'{round(value, digits) + 0:g}' for value in values)}])"


def frame(index):
    """The walk starts with the feet side by side, which is closest to standing."""
    left = (index / FRAMES + 0.25) % 1
    right = (left + 0.5) % 1
    twist = 0.05 * np.cos(2 * np.pi * left)
    legs = [move("left_leg", leg(left), 3), move("right_leg", leg(right), 3)]
    arms = [move("left_arm", arm(left), 2), move("right_arm", arm(right), 2)]
    trunk = [move("pelvis", [dip(left)], 4), move("torso", [twist, 0.03], 3)]
    steps = [f"(event step {side})" for side, at in (("left", left), ("right", right)) if at == 0]
    return "\n           ".join(" ".join(forms) for forms in (legs, arms, trunk + steps))


if __name__ == "__main__":
    frames = "\n      PUIS ".join(frame(index) for index in range(FRAMES))
    print(f"  walk: |\n    (( (stride {STRIDE}) BOUCLE\n           {frames} ))")
