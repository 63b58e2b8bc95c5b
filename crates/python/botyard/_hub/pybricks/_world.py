"""The hub's clock, and the shafts of its motors.

A program's time runs ahead of the simulator's by less than a tick. Whenever it passes the end of one,
the controllers set the shafts' speeds, and the simulator takes that tick.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from botyard import robot

#: Seconds that a call takes, so that time passes in a loop which never waits.
CALL = 0.0002
#: Seconds of pushing without moving that are a stall.
STALL = 0.2


@dataclass
class Shaft:
    """In degrees and seconds, clockwise."""

    #: Metres forward for each degree, if it has a wheel.
    rolls: float = 0
    angle: float = 0
    speed: float = 0
    wanted: float = 0


class World:
    def __init__(self) -> None:
        me, build = robot.me(), robot.params
        if build.left_port == build.right_port:
            raise robot.RobotError("the two wheels need different ports; change one in Setup")
        self.tick: float = me.tick
        self.top_speed: float = me.speed
        self.top_turn_rate = math.degrees(me.turn_rate)
        self.now = 0.0
        self._ticks = 0
        self._pushing = 0.0
        degree = math.pi * build.wheel_size / 360_000
        self.shafts = {port: Shaft() for port in "ABCDEF"}
        self.wheels = self.shafts[build.left_port], self.shafts[build.right_port]
        self.wheels[0].rolls = -degree if build.left_reversed else degree
        self.wheels[1].rolls = -degree if build.right_reversed else degree
        #: Each is called before every tick, in the order in which it came.
        self.controllers: dict[object, Callable[[], None]] = {}

    def spend(self, seconds: float) -> None:
        self.now += seconds
        while self.now >= (self._ticks + 1) * self.tick - 1e-9:
            self._take_tick()

    def finish_tick(self) -> None:
        self.spend((self._ticks + 1) * self.tick - self.now)

    def is_blocked(self) -> bool:
        """The wheels spin against a wall, so their stall is known by the bumper."""
        self.controllers.setdefault(World, self._feel)
        return self._pushing >= STALL - 1e-9

    def _feel(self) -> None:
        self._pushing = 0 if robot.bump() is None else self._pushing + self.tick

    def _take_tick(self) -> None:
        for update in self.controllers.values():
            update()
        left, right = [wheel.wanted * wheel.rolls for wheel in self.wheels]
        robot.wheels(left, right)
        robot.wait()
        self._ticks += 1
        for shaft in self.shafts.values():
            if not shaft.rolls:
                shaft.speed = shaft.wanted
                shaft.angle += shaft.speed * self.tick
        for wheel, rolled in zip(self.wheels, robot.encoders(), strict=True):
            wheel.speed = (rolled / wheel.rolls - wheel.angle) / self.tick
            wheel.angle = rolled / wheel.rolls


world = World()
