"""The animations. A positive pitch swings a hanging limb forward, and leans a body back."""

from collections.abc import Callable
from math import cos, sin, tau

import numpy as np

from gltf import Clip, Pose

READY: Pose = {
    "arm.L": (0, 0, -8),
    "arm.R": (8, 0, 10),
    "forearm.L": (15, 0, 0),
    "forearm.R": (35, 0, 0),
}


def keyed(*keys: tuple[float, Pose]) -> Callable[[float], Pose]:
    """Goes from pose to pose."""
    times, bones = [time for time, _ in keys], {bone for _, pose in keys for bone in pose}

    def pose(time: float) -> Pose:
        def along(bone: str, axis: int) -> float:
            return float(np.interp(time, times, [it.get(bone, (0, 0, 0))[axis] for _, it in keys]))

        return {bone: (along(bone, 0), along(bone, 1), along(bone, 2)) for bone in bones}

    return pose


def idle(time: float) -> Pose:
    breath = sin(tau * time)
    return READY | {
        "move": (0, 0.012 * breath - 0.012, 0),
        "chest": (2 * breath, 0, 0),
        "head": (-2 * breath, 6 * cos(tau * time), 0),
        "cape": (-4 - 4 * breath, 0, 0),
        "thigh.L": (0, 0, -5),
        "thigh.R": (0, 0, 5),
    }


def gait(effort: float) -> Callable[[float], Pose]:
    def pose(time: float) -> Pose:
        swing, lift, bounce = sin(tau * time), cos(tau * time), cos(2 * tau * time)
        result: Pose = {
            "move": (0, -0.04 * effort * bounce, 0),
            "hips": (-6 * effort, 8 * effort * swing, 0),
            "chest": (-8 * effort, -18 * effort * swing, 0),
            "head": (10 * effort, 10 * effort * swing, 0),
            "cape": (-effort * (30 + 9 * bounce), 0, 6 * swing),
        }
        for side, sign in ("L", -1), ("R", 1):
            result |= {
                f"thigh.{side}": (effort * (12 + 48 * swing * sign), 0, 0),
                f"shin.{side}": (-effort * (42 + 40 * lift * sign), 0, 0),
                f"arm.{side}": (-42 * effort * swing * sign, 0, 12 * sign),
                f"forearm.{side}": (25 + 30 * effort, 0, 0),
            }
        return result

    return pose


def talk(time: float) -> Pose:
    beat = sin(2 * tau * time)
    return idle(time) | {
        "head": (6 * beat, 0, 4 * sin(tau * time)),
        "arm.L": (30, 0, -20),
        "forearm.L": (55 + 20 * beat, 0, 0),
    }


def waddle(effort: float) -> Callable[[float], Pose]:
    def pose(time: float) -> Pose:
        swing = sin(tau * time)
        return {
            "move": (0, 0.09 * effort * abs(swing), 0),
            "stem": (-6 * effort, 0, 10 * effort * swing),
            "cap": (0, 0, -6 * cos(tau * time)),
            "foot.L": (45 * effort * swing, 0, 0),
            "foot.R": (-45 * effort * swing, 0, 0),
        }

    return pose


WOUND_UP: Pose = READY | {
    "chest": (10, -45, 0),
    "head": (0, 35, 0),
    "arm.R": (140, 0, 35),
    "forearm.R": (50, 0, 0),
    "thigh.L": (20, 0, 0),
}
STRUCK: Pose = {
    "move": (0, -0.08, -0.15),
    "chest": (-20, 45, 0),
    "head": (12, -35, 0),
    "arm.R": (55, 0, -15),
    "hand.R": (-65, 0, 0),
    "arm.L": (-40, 0, -25),
    "cape": (-35, 0, 0),
    "thigh.R": (45, 0, 0),
    "shin.R": (-40, 0, 0),
    "thigh.L": (-30, 0, 0),
}
REELING: Pose = {
    "chest": (25, 0, 0),
    "head": (15, 0, 0),
    "arm.L": (40, 0, -40),
    "arm.R": (40, 0, 40),
}
FALLEN: Pose = {
    "move": (0, -0.48, 0.4),
    "hips": (88, 0, 0),
    "arm.L": (0, 0, -70),
    "arm.R": (0, 0, 70),
}
RAISED: Pose = READY | {
    "arm.R": (165, 0, 12),
    "forearm.R": (0, 0, 0),
    "hand.R": (-80, 0, 0),
    "head": (15, 0, 0),
}

HURT = Clip(0.35, keyed((0, READY), (0.3, REELING), (1, READY)))
FALL = Clip(0.6, keyed((0, READY), (0.3, REELING), (0.8, FALLEN), (1, FALLEN)))

HERO = {
    "Idle": Clip(2, idle),
    "Run": Clip(0.6, gait(1)),
    "Attack": Clip(
        0.4, keyed((0, READY), (0.25, WOUND_UP), (0.5, STRUCK), (0.75, STRUCK), (1, READY))
    ),
    "Cheer": Clip(1.2, keyed((0, READY), (0.25, RAISED), (1, RAISED))),
    "Hurt": HURT,
    "Fall": FALL,
}
KEEPER = {"Idle": Clip(3, idle), "Talk": Clip(1.6, talk)}
SKELETON = {
    "Idle": Clip(1.5, idle),
    "Walk": Clip(0.8, gait(0.65)),
    "Attack": Clip(
        1, keyed((0, READY), (0.3, WOUND_UP), (0.5, WOUND_UP), (0.6, STRUCK), (1, READY))
    ),
    "Hurt": HURT,
    "Fall": FALL,
}
LEANING: Pose = {"stem": (25, 0, 0), "cap": (15, 0, 0)}
BUTTING: Pose = {"move": (0, 0.15, -0.45), "stem": (-45, 0, 0), "cap": (-20, 0, 0)}
TOADSTOOL = {
    "Idle": Clip(1.5, waddle(0.15)),
    "Walk": Clip(0.6, waddle(1)),
    "Attack": Clip(1, keyed((0, {}), (0.5, LEANING), (0.6, BUTTING), (1, {}))),
    "Hurt": Clip(0.35, keyed((0, {}), (0.3, LEANING), (1, {}))),
    "Fall": Clip(
        0.6,
        keyed(
            (0, LEANING),
            (0.4, {"move": (0, 0.5, 0), "stem": (70, 0, 0)}),
            (1, {"stem": (80, 0, 0)}),
        ),
    ),
}
