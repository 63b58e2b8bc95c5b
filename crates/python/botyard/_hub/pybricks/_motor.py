"""A motor. One on a wheel's port drives that wheel, and any other turns freely."""

import math
from collections.abc import Sequence
from typing import Any

from . import _control
from ._control import Control, Profile
from ._tasks import at_once, until
from ._unsupported import Simulated, remark
from ._world import world
from .parameters import Direction, Port, Stop

#: Those of SPIKE Prime's motors, in degrees and seconds.
TOP_SPEED, ACCELERATION = 1000, 2000
#: Degrees after which an arm that is run until it stalls meets its stop.
_ARM_TRAVEL = 90


def within_reach(speed: float, most: float) -> float:
    if abs(speed) > most + 1:
        remark(
            f"this robot goes at most {1000 * world.top_speed:.0f} mm/s, and turns at most "
            f"{world.top_turn_rate:.0f} degrees a second. Change its body in Setup"
        )
    return max(-most, min(most, speed))


def _reduction(gears: Sequence[Any] | None) -> float:
    if not gears:
        return 1
    trains = gears if isinstance(gears[0], Sequence) else [gears]
    return float(math.prod(train[-1] / train[0] for train in trains))


class Motor(Simulated):
    def __init__(
        self,
        port: Port,
        positive_direction: Direction = Direction.CLOCKWISE,
        gears: Sequence[Any] | None = None,
        reset_angle: bool = True,
        profile: float | None = None,
    ) -> None:
        self._port, self._shaft = port, world.shafts[port.name]
        sign = 1 if positive_direction is Direction.CLOCKWISE else -1
        #: Its own degrees for each of the shaft's.
        self._scale = sign / _reduction(gears)
        self._offset = 0.0
        #: The drive base that it is a part of stops when it is given a command of its own.
        self._partners: list[Control] = []
        scale = abs(self._scale)
        self.control = Control(self._turned, TOP_SPEED * scale, ACCELERATION * scale, 2 * scale)
        world.controllers[port] = self._update

    def angle(self) -> int:
        return at_once(round(self._turned() + self._offset))

    def reset_angle(self, angle: float | None = None) -> None:
        absolute = (self._turned() + 180) % 360 - 180
        self._offset = (absolute if angle is None else angle) - self._turned()

    def speed(self, window: int = 100) -> int:
        return at_once(round(self._shaft.speed * self._scale))

    def done(self) -> bool:
        return at_once(self.control.done())

    def stalled(self) -> bool:
        return at_once(self._is_stalled())

    def stop(self) -> None:
        for control in (self.control, *self._partners):
            control._release()
        at_once(None)

    brake = close = stop

    def hold(self) -> None:
        self.control._release()
        self._begin([(0, 0)], Stop.HOLD, wait=False)

    def run(self, speed: float) -> None:
        start, rates = self.control._reference()[1], self.control._rates
        self._begin(_control.to_speed(start, self._allowed(speed), rates), None, wait=False)

    def dc(self, duty: float) -> None:
        self.control._release()
        self._begin([(0, self._allowed(duty / 100 * TOP_SPEED * abs(self._scale)))], None, False)

    def run_time(self, speed: float, time: float, then: Stop = Stop.HOLD, wait: bool = True) -> Any:
        start, rates, seconds = (
            self.control._reference()[1],
            self.control._rates,
            max(0, time) / 1000,
        )
        profile = _control.for_time(
            start, self._allowed(speed), seconds, rates, then is not Stop.NONE
        )
        return self._begin(profile, then, wait)

    def run_angle(
        self, speed: float, rotation_angle: float, then: Stop = Stop.HOLD, wait: bool = True
    ) -> Any:
        start, rates = self.control._reference()[1], self.control._rates
        angle, speed = rotation_angle * math.copysign(1, speed), abs(self._allowed(speed))
        profile = _control.over_distance(start, angle, speed, rates, then is not Stop.NONE)
        return self._begin(profile, then, wait)

    def run_target(
        self, speed: float, target_angle: float, then: Stop = Stop.HOLD, wait: bool = True
    ) -> Any:
        angle = target_angle - self._offset - self.control._reference()[0]
        return self.run_angle(abs(speed), angle, then, wait)

    def track_target(self, target_angle: float) -> None:
        self.hold()
        self.control._origin = target_angle - self._offset

    def run_until_stalled(
        self, speed: float, then: Stop = Stop.COAST, duty_limit: float | None = None
    ) -> Any:
        def finish() -> int:
            (self.hold if then is Stop.HOLD else self.stop)()
            return self.angle()

        if self._shaft.rolls:
            self.run(speed)
            return until(self._is_stalled, finish, self.stop)
        self.run_angle(speed, _ARM_TRAVEL, wait=False)
        return until(self.control.done, finish, self.stop)

    def _is_stalled(self) -> bool:
        is_driving = bool(self._shaft.rolls and self._shaft.wanted)
        return self.control.stalled() or (is_driving and world.is_blocked())

    def _turned(self) -> float:
        return self._shaft.angle * self._scale

    def _reach(self) -> float:
        """The fastest that the robot's body lets it turn."""
        return (
            world.top_speed / abs(self._shaft.rolls / self._scale)
            if self._shaft.rolls
            else math.inf
        )

    def _allowed(self, speed: float) -> float:
        most = self.control._top_speed
        return within_reach(max(-most, min(most, speed)), self._reach())

    def _begin(self, profile: Profile, then: Stop | None, wait: bool) -> Any:
        for control in self._partners:
            control._release()
        self.control._start(profile, then)
        at_once(None)
        return until(self.control.done, cancel=self.stop) if wait else None

    def _update(self) -> None:
        control = self.control
        control._speed = self._shaft.speed * self._scale
        if control._has_let_go():
            control._release()
        self._shaft.wanted = control._command(control._is_behind()) / self._scale
