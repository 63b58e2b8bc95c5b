"""The drive base. Millimetres are forward, and degrees clockwise."""

import math
from typing import Any

from botyard import robot

from . import _control
from ._control import Control, Profile
from ._imu import heading
from ._motor import Motor, within_reach
from ._tasks import at_once, until
from ._unsupported import Simulated, missing
from ._world import world
from .parameters import Stop

Car = missing("Car")
SpikeBase = missing("SpikeBase")


class DriveBase(Simulated):
    def __init__(
        self, left_motor: Motor, right_motor: Motor, wheel_diameter: float, axle_track: float
    ) -> None:
        self._motors = left_motor, right_motor
        if not (left_motor._shaft.rolls and right_motor._shaft.rolls):
            raise robot.RobotError(
                f"this DriveBase has motors on {left_motor._port} and {right_motor._port}, but the "
                f"simulated robot's wheels are on {robot.params.left_port} and "
                f"{robot.params.right_port}. Change its left_port and right_port, in Setup"
            )
        if wheel_diameter <= 0 or axle_track <= 0 or left_motor._shaft is right_motor._shaft:
            raise ValueError("a DriveBase needs two different motors, and sizes of more than 0")
        #: What each degree of both motors drives, and turns if they go opposite ways.
        self._scales = math.pi * wheel_diameter / 360, wheel_diameter / axle_track
        self._uses_gyro = False
        speed = min(motor.control._top_speed for motor in self._motors)
        rate = 0.75 * min(motor.control._rates[0] for motor in self._motors)
        forward, round_ = self._scales
        self.distance_control = Control(self._driven, speed * forward, rate * forward, 1)
        self.heading_control = Control(self._turned, speed * round_, rate * round_, 0.5)
        self._axes = self.distance_control, self.heading_control
        self._speeds = [0.4 * speed * forward, speed * round_ / 3]
        self._offsets = [-self._driven(), -self._turned()]
        for motor in self._motors:
            motor.stop()
            motor._partners = list(self._axes)
        world.controllers.pop(DriveBase, None)
        world.controllers[DriveBase] = self._update

    def straight(self, distance: float, then: Stop = Stop.HOLD, wait: bool = True) -> Any:
        return self._move(distance, 0, then, wait)

    def turn(
        self, angle: float, then: Stop = Stop.HOLD, wait: bool = True, absolute: bool = False
    ) -> Any:
        facing = self.heading_control._reference()[0] + self._angle_offset()
        return self._move(0, angle - facing if absolute else angle, then, wait)

    def curve(self, radius: float, angle: float, then: Stop = Stop.HOLD, wait: bool = True) -> Any:
        distance = radius * math.radians(abs(angle))
        return self._move(distance, -angle if radius < 0 else angle, then, wait)

    def arc(
        self,
        radius: float,
        angle: float | None = None,
        distance: float | None = None,
        then: Stop = Stop.HOLD,
        wait: bool = True,
    ) -> Any:
        if radius == 0 or (angle is None) == (distance is None):
            raise ValueError(
                "an arc needs a radius that is not 0, and either an angle or a distance"
            )
        length = (distance or 0) if angle is None else abs(radius) * math.radians(angle)
        return self._move(length, math.degrees(length / radius), then, wait)

    def drive(self, speed: float, turn_rate: float) -> None:
        profiles = [
            _control.to_speed(axis._reference()[1], wanted, axis._rates)
            for axis, wanted in zip(self._axes, self._allowed(speed, turn_rate), strict=True)
        ]
        self._begin(profiles, None)

    def stop(self) -> None:
        for motor in self._motors:
            motor.stop()

    brake = stop

    def distance(self) -> int:
        return at_once(round(self._driven() + self._offsets[0]))

    def angle(self) -> float:
        angle = self._turned() + self._angle_offset()
        return at_once(angle if self._uses_gyro else round(angle))

    def state(self) -> tuple[int, int, float, int]:
        speed, turn_rate = map(round, self._velocity())
        return self.distance(), speed, self.angle(), turn_rate

    def reset(self, distance: float = 0, angle: float = 0) -> None:
        self.stop()
        self._offsets = [distance - self._driven(), angle - self._turned()]
        if self._uses_gyro:
            heading.reset(angle)

    def settings(
        self,
        straight_speed: float | None = None,
        straight_acceleration: Any = None,
        turn_rate: float | None = None,
        turn_acceleration: Any = None,
    ) -> Any:
        given = (straight_speed, straight_acceleration), (turn_rate, turn_acceleration)
        if given == ((None, None), (None, None)):
            rates = [axis._acceleration() for axis in self._axes]
            return int(self._speeds[0]), rates[0], int(self._speeds[1]), rates[1]
        for index, (speed, acceleration) in enumerate(given):
            if speed is not None:
                self._speeds[index] = min(abs(speed), self._axes[index]._top_speed)
            self._axes[index].limits(acceleration=acceleration)
        return None

    def done(self) -> bool:
        return at_once(self._is_done())

    def stalled(self) -> bool:
        is_held = any(axis.stalled() for axis in self._axes)
        return at_once(is_held or any(motor._is_stalled() for motor in self._motors))

    def use_gyro(self, use_gyro: bool) -> None:
        self.stop()
        angle, self._uses_gyro = self._turned() + self._angle_offset(), use_gyro
        self._offsets[1] = angle - self._turned()

    def _combine(self, left: float, right: float) -> tuple[float, float]:
        return (left + right) / 2 * self._scales[0], (left - right) / 2 * self._scales[1]

    def _odometry(self) -> tuple[float, float]:
        return self._combine(*(motor._turned() for motor in self._motors))

    def _velocity(self) -> tuple[float, float]:
        return self._combine(*(motor._shaft.speed * motor._scale for motor in self._motors))

    def _driven(self) -> float:
        return self._odometry()[0]

    def _turned(self) -> float:
        return heading.turned() if self._uses_gyro else self._odometry()[1]

    def _angle_offset(self) -> float:
        return heading.offset if self._uses_gyro else self._offsets[1]

    def _is_done(self) -> bool:
        return all(axis.done() for axis in self._axes)

    def _allowed(self, speed: float, turn_rate: float) -> tuple[float, float]:
        reach = min(motor._reach() for motor in self._motors) * self._scales[0]
        return within_reach(speed, reach), within_reach(turn_rate, world.top_turn_rate)

    def _move(self, distance: float, angle: float, then: Stop, wait: bool) -> Any:
        lengths, stops = (distance, angle), then is not Stop.NONE
        speeds = self._allowed(self._speeds[0] * (distance != 0), self._speeds[1] * (angle != 0))
        starts = [axis._reference()[1] for axis in self._axes]
        alone = [
            _control.over_distance(
                starts[it], lengths[it], speeds[it], self._axes[it]._rates, stops
            )
            for it in (0, 1)
        ]
        leader = max(alone, key=lambda profile: profile[-1][0])
        profiles = [
            leader
            if alone[it] is leader
            else _control.alongside(leader, starts[it], lengths[it], stops)
            for it in (0, 1)
        ]
        self._begin(profiles, then)
        return until(self._is_done, cancel=self.stop) if wait else None

    def _begin(self, profiles: list[Profile], then: Stop | None) -> None:
        for motor in self._motors:
            motor.control._release()
        for axis, profile in zip(self._axes, profiles, strict=True):
            axis._start(profile, then)
        at_once(None)

    def _update(self) -> None:
        has_let_go = all(axis._has_let_go() for axis in self._axes)
        for axis, speed in zip(self._axes, self._velocity(), strict=True):
            axis._speed = speed
            if has_let_go:
                axis._release()
        if has_let_go:
            return
        is_paused = any(axis._is_behind() for axis in self._axes)
        forward, round_ = [
            axis._command(is_paused) / scale
            for axis, scale in zip(self._axes, self._scales, strict=True)
        ]
        # Both wheels slow alike if one cannot keep up, so that an arc keeps its shape.
        reach = min(motor._reach() for motor in self._motors)
        share = min(1, reach / max(abs(forward) + abs(round_), 1e-9))
        for motor, speed in zip(self._motors, (forward + round_, forward - round_), strict=True):
            motor._shaft.wanted = share * speed / motor._scale
            if self._is_done():
                # A move of its own that follows begins from rest, and not from its last speed.
                motor.control._speed = 0
