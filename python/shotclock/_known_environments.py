"""Wording for Gymnasium's best-known environments. Each gives facts and no advice."""

from collections.abc import Callable
from typing import Any

from ._environment import Environment


def _named(*names: str) -> Callable[[Any], dict[str, Any]]:
    return lambda observation: dict(zip(names, observation, strict=True))


_ALL = [
    Environment(
        "CartPole",
        brief=(
            "A pole stands on a hinge on a cart, and you push the cart along a track. You get 1 for each tick until "
            "the pole leans more than 0.209 radians or the cart is more than 2.4 m from the middle. Right is positive "
            "in every number, and speeds are per second. A push goes on until your next one takes effect."
        ),
        actions={"LEFT": "push the cart to the left", "RIGHT": "push the cart to the right"},
        state=_named("cart_position", "cart_velocity", "pole_angle", "pole_angular_velocity"),
    ),
    Environment(
        "MountainCar",
        brief=(
            "You drive a car in a valley, whose bottom is near position -0.52. The goal is on the right-hand hill, at "
            "0.5, and there is a wall at -1.2. The engine is too weak to climb the hill from rest. You lose 1 for "
            "each tick until you reach the goal. Right is positive, and velocity is per tick. An action goes on until "
            "your next one takes effect."
        ),
        actions={"LEFT": "accelerate to the left", "COAST": "do not accelerate", "RIGHT": "accelerate to the right"},
        state=_named("position", "velocity"),
        idle=1,
    ),
    Environment(
        "Acrobot",
        brief=(
            "Two links of length 1 hang one from the other, and you apply torque at the joint between them. You lose 1 "
            "for each tick until the free end is more than 1 above the fixed end. The upper angle is 0 when the upper "
            "link points straight down, and the joint's angle is 0 when the links are in line. Angular velocities are "
            "in radians per second. A torque goes on until your next one takes effect."
        ),
        actions={"NEGATIVE": "apply a torque of -1", "NONE": "apply no torque", "POSITIVE": "apply a torque of 1"},
        state=_named("upper_cos", "upper_sin", "joint_cos", "joint_sin", "upper_velocity", "joint_velocity"),
        idle=1,
    ),
    Environment(
        "LunarLander",
        brief=(
            "You fly a lander down to a pad at x=0, y=0. Right and up are positive, and a positive angle leans to the "
            "left. You gain by getting nearer the pad, slowing down, staying level and touching down on each leg. "
            "Coming to rest gives 100, and a crash or going past x=-1 or x=1 loses 100. The main engine costs 0.3 a "
            "tick, and a side engine 0.03. An engine keeps firing until your next answer takes effect."
        ),
        actions={
            "NOTHING": "fire no engine",
            "TURN_LEFT": "fire a side engine, which raises the angle and pushes to the left",
            "MAIN": "fire the main engine, which pushes the way the lander points",
            "TURN_RIGHT": "fire the other side engine, which lowers the angle and pushes to the right",
        },
        state=_named("x", "y", "vx", "vy", "angle", "angular_velocity", "left_leg_down", "right_leg_down"),
    ),
]

KNOWN = {known.make: known for known in _ALL}
"""By name, without a version."""
