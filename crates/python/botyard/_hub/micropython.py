"""The part of MicroPython's own module that programs for hubs use."""

from typing import TypeVar

_T = TypeVar("_T")


def const(value: _T) -> _T:
    return value
