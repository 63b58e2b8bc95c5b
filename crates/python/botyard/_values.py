"""What the robot's functions take and give, and how that is written in JSON."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

#: A point, a pose, or any pair of numbers.
Place: TypeAlias = "Sequence[float] | NDArray[Any]"


class Point(NamedTuple):
    """Points add and subtract, and multiply and divide by numbers."""

    x: float
    y: float

    def __add__(self, other: Place) -> Point:  # type: ignore[override]
        return Point(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Place) -> Point:
        return Point(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: Place) -> Point:
        return -self + other

    def __mul__(self, factor: float) -> Point:  # type: ignore[override]
        return Point(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> Point:
        return Point(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Point:
        return Point(-self.x, -self.y)

    def __radd__(self, other: Place) -> Point:
        return self + other

    def __rmul__(self, factor: float) -> Point:  # type: ignore[override]
        return self * factor


class Pose(NamedTuple):
    """A place and a heading. It will do wherever a point is wanted."""

    x: float
    y: float
    heading: float

    @property
    def position(self) -> Point:
        return Point(self.x, self.y)

    def __add__(self, other: Place) -> Point:  # type: ignore[override]
        return self.position + other

    def __sub__(self, other: Place) -> Point:
        return self.position - other


class Record(dict[str, Any]):
    """A dictionary whose fields can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:
        # `from` is a keyword, so it is written `from_`.
        if name.removesuffix("_") not in self:
            raise AttributeError(f"it has no {name}, only: {', '.join(self) or 'nothing'}")
        return self[name.removesuffix("_")]


class Held:
    """Something that the simulator keeps for as long as the program refers to it."""

    def __init__(self, handle: int) -> None:
        self._handle = handle

    @classmethod
    def _kind(cls) -> str:
        return cls.__name__.lower()


def encode(value: Any) -> Any:
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"number": str(value)}
    if isinstance(value, (Point, Pose)):
        return {type(value).__name__.lower(): [encode(number) for number in value]}
    if isinstance(value, Held):
        return {value._kind(): value._handle}
    if isinstance(value, Mapping):
        return {"map": {str(name): encode(field) for name, field in value.items()}}
    if hasattr(value, "tolist"):  # numpy's arrays and numbers
        return encode(value.tolist())
    if isinstance(value, Iterable):
        return [encode(item) for item in value]
    return {"other": None}


def decode(value: Any, made: list[Held]) -> Any:
    """Adds to `made` whatever the simulator must keep."""
    if isinstance(value, list):
        return [decode(item, made) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind == "point":
        return Point(*content)
    if kind == "pose":
        return Pose(*content)
    if kind == "map":
        return Record({name: decode(field, made) for name, field in content.items()})
    made.append(next(it for it in Held.__subclasses__() if it._kind() == kind)(content))
    return made[-1]
