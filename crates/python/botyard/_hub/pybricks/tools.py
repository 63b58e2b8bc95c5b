"""Time, tasks and matrices."""

from typing import Any

from ._matrix import Matrix, cross, vector
from ._tasks import after, at_once, multitask, run_task
from ._unsupported import Simulated, missing, remark
from ._world import CALL, world

__all__ = [
    "Matrix",
    "StopWatch",
    "cross",
    "hub_menu",
    "multitask",
    "read_input_byte",
    "run_task",
    "vector",
    "wait",
]

AppData = missing("AppData")
DataLog = missing("DataLog")


def wait(time: float) -> Any:
    return after(max(CALL, time / 1000))


def hub_menu(*symbols: Any) -> Any:
    remark("nobody can press the simulated hub's buttons, so hub_menu gives its first choice")
    return symbols[0]


def read_input_byte(last: bool = False, chr: bool = False) -> Any:
    remark("nothing can be typed to the simulated hub, so read_input_byte gives None")
    return at_once(None)


class StopWatch(Simulated):
    def __init__(self) -> None:
        self._began = world.now
        self._paused_at: float | None = None

    def time(self) -> int:
        return at_once(int(1000 * (self._end() - self._began) + 1e-6))

    def pause(self) -> None:
        self._paused_at = self._end()

    def resume(self) -> None:
        self._began += world.now - self._end()
        self._paused_at = None

    def reset(self) -> None:
        self._began = self._end()

    def _end(self) -> float:
        return world.now if self._paused_at is None else self._paused_at
