"""Ports, directions, colours and the like."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import ClassVar

from ._matrix import vector
from ._pictures import Icon

__all__ = ["Axis", "Button", "Color", "Direction", "Icon", "Port", "Side", "Stop"]


class _Named(Enum):
    def __repr__(self) -> str:
        return str(self)


class Port(_Named):
    A, B, C, D, E, F = range(6)


class Direction(_Named):
    CLOCKWISE, COUNTERCLOCKWISE = range(2)


class Stop(_Named):
    COAST, COAST_SMART, BRAKE, HOLD, NONE = range(5)


class Side(_Named):
    TOP, RIGHT, BOTTOM, LEFT, FRONT, BACK = range(6)


class Button(_Named):
    LEFT, CENTER, RIGHT, BLUETOOTH, UP, DOWN = range(6)
    LEFT_PLUS, LEFT_MINUS, RIGHT_PLUS, RIGHT_MINUS = range(6, 10)


class Axis:
    X, Y, Z = vector(1, 0, 0), vector(0, 1, 0), vector(0, 0, 1)


class _Palette(type):
    """The class of colours is also a dictionary of those that have names."""

    def __iter__(cls) -> Iterator[str]:
        return (name for name, it in list(vars(cls).items()) if isinstance(it, cls))

    def __getitem__(cls, name: str) -> Color:
        color: Color = vars(cls)[name]
        return color

    def __setitem__(cls, name: str, color: Color) -> None:
        setattr(cls, name, color)


class Color(metaclass=_Palette):
    """A hue in degrees, and a saturation and a value in percent. A program may name more."""

    NONE: ClassVar[Color]
    BLACK: ClassVar[Color]
    GRAY: ClassVar[Color]
    WHITE: ClassVar[Color]
    RED: ClassVar[Color]
    ORANGE: ClassVar[Color]
    BROWN: ClassVar[Color]
    YELLOW: ClassVar[Color]
    GREEN: ClassVar[Color]
    CYAN: ClassVar[Color]
    BLUE: ClassVar[Color]
    VIOLET: ClassVar[Color]
    MAGENTA: ClassVar[Color]

    def __init__(self, h: float, s: float = 100, v: float = 100) -> None:
        self._hsv = int(h) % 360, max(0, min(100, int(s))), max(-100, min(100, int(v)))

    @property
    def h(self) -> int:
        return self._hsv[0]

    @property
    def s(self) -> int:
        return self._hsv[1]

    @property
    def v(self) -> int:
        return self._hsv[2]

    def __iter__(self) -> Iterator[int]:
        return iter(self._hsv)

    def __getitem__(self, index: int) -> int:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Color) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __mul__(self, factor: float) -> Color:
        return Color(self.h, self.s, self.v * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Color:
        return self * (1 / divisor)

    def __rshift__(self, degrees: int) -> Color:
        return Color(self.h + degrees, self.s, self.v)

    def __lshift__(self, degrees: int) -> Color:
        return self >> -degrees

    def __repr__(self) -> str:
        names = (f"Color.{name}" for name in Color if Color[name] is self)
        return next(names, f"Color(h={self.h}, s={self.s}, v={self.v})")


Color.NONE, Color.BLACK, Color.GRAY, Color.WHITE = (Color(0, 0, v) for v in (0, 10, 50, 100))
Color.RED, Color.ORANGE, Color.YELLOW, Color.GREEN = map(Color, (0, 30, 60, 120))
Color.CYAN, Color.BLUE, Color.VIOLET, Color.MAGENTA = map(Color, (180, 240, 270, 300))
Color.BROWN = Color(30, 100, 50)
