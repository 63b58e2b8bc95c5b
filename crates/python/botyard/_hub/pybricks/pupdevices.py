"""Motors and sensors. A sensor may be on any port, and reads the robot's own of its kind."""

import cmath
import colorsys
import math
from collections.abc import Iterable
from typing import Any

from botyard import robot

from ._motor import Motor as Motor  # noqa: PLC0414
from ._tasks import reading
from ._unsupported import Simulated, missing
from ._world import world
from .parameters import Color, Port

ColorDistanceSensor = missing("ColorDistanceSensor")
ColorLightMatrix = missing("ColorLightMatrix")
DCMotor = missing("DCMotor")
InfraredSensor = missing("InfraredSensor")
Light = missing("Light")
PFMotor = missing("PFMotor")
Remote = missing("Remote")
TiltSensor = missing("TiltSensor")

#: Millimetres that the ultrasonic sensor gives when it hears nothing.
_NO_ECHO = 2000
#: Percent. The simulated room is evenly lit.
_AMBIENT = 20
#: Newtons and millimetres of a force sensor that is pressed right in.
_FULL_FORCE, _FULL_TRAVEL = 10.0, 8.0
#: Metres that the robot must back away before that comes out again.
_RELEASE = 0.003
#: A colour that is less saturated than this is a shade of grey.
_GREY = 40

_colour_ports: set[int] = set()


class LightArray(Simulated):
    """A sensor's own lights, which the page does not show."""

    def on(self, brightness: Any = 100) -> Any:
        return reading(lambda: None)

    off = on


def _in_cone(color: Color) -> tuple[complex, float]:
    chroma = color.s * max(color.v, 0)
    return cmath.rect(chroma, math.radians(color.h)), (200 - color.s) * color.v


def _nearest(seen: Color, colors: tuple[Color, ...]) -> Color:
    """Pure colours and greys are told apart by hue and by value, and measured ones by all three."""

    def from_pure(color: Color) -> tuple[bool, float]:
        hues = abs((color.h - seen.h + 180) % 360 - 180)
        is_grey = seen.s <= _GREY or seen.v <= 15
        return is_grey != (color.s == 0), abs(color.v - seen.v) if color.s == 0 else hues

    def from_measured(color: Color) -> tuple[bool, float]:
        (a, a_lightness), (b, b_lightness) = _in_cone(color), _in_cone(seen)
        return False, math.hypot(abs(a - b), a_lightness - b_lightness)

    are_pure = all(color.s == 0 or (color.s, color.v) == (100, 100) for color in colors)
    return min(colors, key=from_pure if are_pure else from_measured, default=Color.NONE)


class ColorSensor(Simulated):
    def __init__(self, port: Port) -> None:
        self._port: int = port.value
        _colour_ports.add(self._port)
        if len(_colour_ports) > (fitted := len(robot.floor_rgb())):
            raise robot.RobotError(f"this robot has only {fitted} floor sensors; add one in Edit")
        self.lights = LightArray()
        self._colors: tuple[Color, ...] = (
            *(Color.RED, Color.YELLOW, Color.GREEN, Color.BLUE),
            *(Color.WHITE, Color.NONE),
        )

    def color(self, surface: bool = True) -> Any:
        return reading(lambda: _nearest(self._hsv(surface), self._colors))

    def hsv(self, surface: bool = True) -> Any:
        return reading(lambda: self._hsv(surface))

    def reflection(self) -> Any:
        return reading(lambda: round(100 * self._own(robot.reflectance())))

    def ambient(self) -> Any:
        return reading(lambda: _AMBIENT)

    def detectable_colors(self, colors: Iterable[Color] | None = None) -> Any:
        if colors is None:
            return self._colors
        self._colors = tuple(colors)
        return None

    def _own(self, readings: list[Any]) -> Any:
        rank = sorted(_colour_ports).index(self._port)
        return readings[-1 - rank if robot.params.colours_swapped else rank]

    def _hsv(self, surface: bool) -> Color:
        if not surface:
            return Color(0, 0, _AMBIENT)
        hue, saturation, value = colorsys.rgb_to_hsv(*self._own(robot.floor_rgb()))
        return Color(round(360 * hue), round(100 * saturation), round(100 * value))


class UltrasonicSensor(Simulated):
    def __init__(self, port: Port) -> None:
        self.lights = LightArray()

    def distance(self) -> Any:
        def millimetres() -> int:
            echo = robot.echo()
            return _NO_ECHO if echo is None else min(_NO_ECHO, round(1000 * echo))

        return reading(millimetres)

    def presence(self) -> Any:
        return reading(lambda: False)


class ForceSensor(Simulated):
    """It is the front of the bumper, so it is either right in or right out."""

    def __init__(self, port: Port) -> None:
        #: How far the wheels had rolled when it was last pushed.
        self._pushed_at: list[float] | None = None
        world.controllers[port] = self._feel

    def force(self) -> Any:
        return reading(lambda: _FULL_FORCE * self._is_in())

    def distance(self) -> Any:
        return reading(lambda: _FULL_TRAVEL * self._is_in())

    def pressed(self, force: float = 3) -> Any:
        return reading(lambda: _FULL_FORCE * self._is_in() >= force)

    def touched(self) -> Any:
        return reading(self._is_in)

    def _feel(self) -> None:
        bearing, rolled = robot.bump(), robot.encoders()
        if bearing is not None and abs(bearing) < math.pi / 2:
            self._pushed_at = rolled
        elif self._pushed_at is not None and math.dist(rolled, self._pushed_at) > _RELEASE:
            self._pushed_at = None

    def _is_in(self) -> bool:
        self._feel()
        return self._pushed_at is not None
