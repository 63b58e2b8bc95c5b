"""The hub's gyro. The hub lies flat on the robot, and faces forward."""

import math
from typing import Any

from botyard import robot

from ._matrix import Matrix, vector
from ._tasks import at_once
from ._unsupported import Simulated
from ._world import world
from .parameters import Side

_GRAVITY = 9807


class Heading:
    """Degrees clockwise. A drive base can share it with the hub."""

    offset = 0.0

    def turned(self) -> float:
        return -math.degrees(robot.gyro())

    def reset(self, angle: float) -> None:
        self.offset = angle - self.turned()


heading = Heading()


def _along(axis: Matrix | None, upward: float) -> Any:
    return at_once(vector(0, 0, upward) if axis is None else upward * axis[2] / abs(axis))


class IMU(Simulated):
    def heading(self) -> float:
        return at_once(heading.turned() + heading.offset)

    def reset_heading(self, angle: float) -> None:
        heading.reset(angle)

    def rotation(self, axis: Matrix, calibrated: bool = True) -> Any:
        return _along(axis, -heading.turned())

    def angular_velocity(self, axis: Matrix | None = None, calibrated: bool = True) -> Any:
        return _along(axis, math.degrees(robot.gyro_rate()))

    def acceleration(self, axis: Matrix | None = None, calibrated: bool = True) -> Any:
        """Gravity's alone."""
        return _along(axis, _GRAVITY)

    def tilt(self, calibrated: bool = True) -> tuple[int, int]:
        return at_once((0, 0))

    def up(self, calibrated: bool = True) -> Side:
        return at_once(Side.TOP)

    def ready(self) -> bool:
        return at_once(True)

    def stationary(self) -> bool:
        return at_once(not any(wheel.speed for wheel in world.wheels))
