"""Calls that take time. Each blocks, or inside `run_task` gives something to await."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from ._world import CALL, world

_T = TypeVar("_T")
#: Seconds for each round of the tasks.
_ROUND = 0.001
_is_looping = False


class Task:
    def __init__(
        self, is_done: Callable[[], bool], result: Callable[[], Any], cancel: Callable[[], None]
    ) -> None:
        self._is_done, self._result = is_done, result
        self.close = cancel

    def __iter__(self) -> "Task":
        return self

    __await__ = __iter__

    def __next__(self) -> None:
        if self._is_done():
            raise StopIteration(self._result())


def _nothing() -> None:
    pass


def until(
    is_done: Callable[[], bool],
    result: Callable[[], Any] = _nothing,
    cancel: Callable[[], None] = _nothing,
) -> Any:
    """`is_done` can change only with a tick. `cancel` is for a task that loses a race."""
    if _is_looping:
        return Task(is_done, result, cancel)
    while not is_done():
        world.finish_tick()
    return result()


def after(seconds: float, result: Callable[[], Any] = _nothing) -> Any:
    if _is_looping:
        end = world.now + seconds
        return Task(lambda: world.now >= end - 1e-9, result, _nothing)
    world.spend(seconds)
    return result()


def reading(read: Callable[[], Any]) -> Any:
    return after(CALL, read)


def at_once(value: _T) -> _T:
    world.spend(CALL)
    return value


def _steps(task: Any) -> Any:
    if not isinstance(task, Iterator) and not hasattr(task, "__await__"):
        raise TypeError("that is not a task. Call an async function, as in run_task(main())")
    return task if isinstance(task, Iterator) else task.__await__()


def multitask(*coroutines: Any, race: bool = False) -> Any:
    running = dict(enumerate(map(_steps, coroutines)))
    results: list[Any] = [None] * len(coroutines)

    def cancel() -> None:
        for steps in running.values():
            steps.close()

    def is_done() -> bool:
        for index, steps in list(running.items()):
            try:
                next(steps)
            except StopIteration as end:
                results[index] = end.value
                del running[index]
                if race:
                    cancel()
                    return True
            except BaseException:
                cancel()
                raise
        return not running

    return Task(is_done, lambda: tuple(results), cancel)


def run_task(coroutine: Any = None) -> bool | None:
    global _is_looping
    if coroutine is None:
        return _is_looping
    if _is_looping:
        raise RuntimeError("run_task is running already")
    _is_looping = True
    try:
        for _ in _steps(coroutine):
            world.spend(_ROUND)
    finally:
        _is_looping = False
    return None


def sequence(steps: Generator[float, None, None]) -> Any:
    """Runs a generator that yields the seconds to wait between its steps."""
    due = world.now

    def is_done() -> bool:
        nonlocal due
        while world.now >= due - 1e-9:
            if (seconds := next(steps, None)) is None:
                return True
            due += seconds
        return False

    if _is_looping:
        return Task(is_done, _nothing, steps.close)
    for seconds in steps:
        world.spend(seconds)
    return None
