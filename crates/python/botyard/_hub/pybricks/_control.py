"""A servo: it follows a trapezoidal speed profile, and corrects by what it measures."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from ._unsupported import Simulated
from ._world import STALL, world
from .parameters import Stop

#: Speeds at moments from the start, with straight lines between them. The last speed goes on.
Profile = list[tuple[float, float]]

#: The share of an error that is made up in a second.
_GAIN = 8


def to_speed(start: float, speed: float, rates: tuple[float, float]) -> Profile:
    rate = rates[abs(speed) < abs(start)]
    return [(0, start), (abs(speed - start) / rate, speed)]


def for_time(
    start: float, speed: float, seconds: float, rates: tuple[float, float], stops: bool
) -> Profile:
    way, (up, down) = math.copysign(1, speed), rates
    braking = 1 / down if stops else 0
    peak = max(0, min(abs(speed), (seconds + way * start / up) / (1 / up + braking)))
    cruising_ends = max(0, seconds - peak * braking)
    rising = min(abs(peak - way * start) / up, cruising_ends)
    end = 0 if stops else way * peak
    return [(0, start), (rising, way * peak), (cruising_ends, way * peak), (seconds, end)]


def over_distance(
    start: float, distance: float, speed: float, rates: tuple[float, float], stops: bool
) -> Profile:
    way, length, (up, down) = math.copysign(1, distance), abs(distance), rates
    if length == 0 or speed == 0:
        return [(0, 0)] * 4
    # One that could not stop in time is taken to be slower, and the correction brings it back.
    start = min(way * start, math.sqrt(2 * down * length + (0 if stops else speed**2)))
    reach = 2 * up * length + start**2
    peak = min(speed, math.sqrt(reach * down / (up + down) if stops else reach))
    rising = abs(peak - start) / (up if peak > start else down)
    braking = peak / down if stops else 0
    cruising = max(0, length - (start + peak) / 2 * rising - peak / 2 * braking) / peak
    times = itertools.accumulate([0, rising, cruising, braking])
    speeds = [start, peak, peak, 0 if stops else peak]
    return [(time, way * it) for time, it in zip(times, speeds, strict=True)]


def alongside(leader: Profile, start: float, distance: float, stops: bool) -> Profile:
    """One that covers its own distance in step with another, as the two axes of an arc must."""
    _, risen, cruised, end = [time for time, _ in leader]
    span = (cruised + end - risen) / 2
    if span == 0:
        return leader
    peak = (distance - start * risen / 2) / span
    return [(0, start), (risen, peak), (cruised, peak), (end, 0 if stops else peak)]


def _follow(profile: Profile, time: float) -> tuple[float, float]:
    """The distance by then, and the speed."""
    distance = 0.0
    for (begin, first), (end, last) in itertools.pairwise(profile):
        if time < end:
            speed = first + (last - first) * (time - begin) / (end - begin)
            return distance + (first + speed) / 2 * (time - begin), speed
        distance += (first + last) / 2 * (end - begin)
    end, speed = profile[-1]
    return distance + speed * (time - end), speed


class Control(Simulated):
    """One axis, in its user's units."""

    def __init__(
        self, measure: Callable[[], float], speed: float, acceleration: float, tolerance: float
    ) -> None:
        self._measure = measure
        self._top_speed, self._rates = speed, (acceleration, acceleration)
        self._tolerance = tolerance
        self._profile: Profile | None = None
        self._origin = self._time = self._last = self._speed = self._stalling = 0.0
        self._then: Stop | None = None

    def limits(
        self, speed: float | None = None, acceleration: Any = None, torque: Any = None
    ) -> Any:
        if speed is None and acceleration is None and torque is None:
            return round(self._top_speed), self._acceleration(), 560
        if speed is not None:
            self._top_speed = abs(speed)
        if acceleration is not None:
            up, down = acceleration if isinstance(acceleration, Sequence) else [acceleration] * 2
            if min(up, down) <= 0:
                raise ValueError("an acceleration must be more than 0")
            self._rates = up, down
        return None

    def pid(self, *gains: Any, **named: Any) -> None:
        """The simulated motors need no tuning, so this is accepted and changes nothing."""

    target_tolerances = stall_tolerances = pid

    def done(self) -> bool:
        if self._profile is None:
            return True
        is_over = self._then is not None and self._time >= self._profile[-1][0]
        return is_over and (self._then is Stop.NONE or abs(self._error()) <= self._tolerance)

    def stalled(self) -> bool:
        return self._stalling >= STALL - 1e-9

    def _acceleration(self) -> int | tuple[int, int]:
        up, down = map(round, self._rates)
        return up if up == down else (up, down)

    def _reference(self) -> tuple[float, float]:
        """Where it should be, and how fast. A move begins there, so that errors do not add up."""
        if self._profile is None:
            return self._measure(), self._speed
        distance, speed = _follow(self._profile, self._time)
        return self._origin + distance, speed

    def _error(self) -> float:
        return self._reference()[0] - self._measure()

    def _start(self, profile: Profile, then: Stop | None) -> None:
        """With no `then`, it never ends."""
        self._origin = self._reference()[0]
        self._profile, self._then, self._time = profile, then, 0

    def _release(self) -> None:
        self._profile, self._then, self._stalling = None, None, 0

    def _is_behind(self) -> bool:
        """A motor that cannot keep up is waited for, so that it does not rush to catch up later."""
        speed = self._reference()[1]
        return self._error() * speed > abs(speed) * (10 * self._tolerance + abs(speed) * world.tick)

    def _has_let_go(self) -> bool:
        return self.done() and self._then not in (Stop.HOLD, Stop.NONE)

    def _command(self, is_paused: bool) -> float:
        """Its speed for the coming tick."""
        if self._profile is None:
            return 0
        (before, _), error = self._reference(), self._error()
        moved, self._last = self._measure() - self._last, self._measure()
        is_stuck = is_paused and abs(moved) < self._tolerance / 2
        self._stalling = self._stalling + world.tick if is_stuck else 0
        if is_paused:
            return self._reference()[1]
        self._time += world.tick
        planned = (self._reference()[0] - before) / world.tick
        if planned == 0 and abs(error) <= self._tolerance / 2:
            return 0
        return planned + error * min(_GAIN, 0.5 / world.tick)
