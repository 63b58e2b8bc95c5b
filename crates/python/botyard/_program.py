"""Runs a user's program, the same in a process and in the page."""

import io
import linecache
import random
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any

from . import _link, _pybricks, robot
from ._link import Link, RobotError
from ._values import Record

_LONGEST_LINE = 2_000
_FRAMES_SHOWN = 10


class Console(io.TextIOBase):
    """Stands in for stdout and stderr."""

    def __init__(self) -> None:
        self._unfinished = ""

    def write(self, text: str) -> int:
        *lines, rest = (self._unfinished + text).split("\n")
        self._unfinished = rest[:_LONGEST_LINE]
        for line in lines:
            _link.tell("print", _plain(line))
        return len(text)

    def finish(self) -> None:
        if self._unfinished:
            self.write("\n")


class Program:
    def __init__(self, start: Any, send: Callable[[str], None], receive: Callable[[], str]) -> None:
        self.link = Link(start["name"], send, receive)
        self.link.params = Record(start["params"])
        self._source: str = start["source"]
        self._seed: int = start["seed"]
        self._console = Console()
        self._entropy = random.Random(f"entropy {self._seed}")
        self.uses_numpy = "numpy" in self._source
        self._pybricks: dict[str, ModuleType] = {}

    def take_over(self) -> None:
        """Points all that programs share in one interpreter at this one."""
        _link.running = self.link
        sys.stdout = sys.stderr = self._console
        time.sleep = robot.wait  # type: ignore[assignment]
        sys.modules.update(self._pybricks)
        if self.uses_numpy:
            import numpy.random

            # Where `default_rng()` gets its seed.
            numpy.random.bit_generator.randbits = self._entropy.getrandbits  # type: ignore[attr-defined]

    def run(self) -> None:
        name = self.link.name
        self.take_over()
        random.seed(self._seed)
        if self.uses_numpy:
            sys.modules["numpy"].random.seed(self._seed)
        linecache.cache[name] = (len(self._source), None, self._source.splitlines(True), name)
        variables = {"__name__": "__main__", "__file__": name}
        try:
            # The engine gives a build only to a program that imports pybricks.
            if "pybricks" in self._source and "left_port" in self.link.params:
                self._pybricks = _pybricks.load()
            exec(compile(self._source, name, "exec"), variables)
            raise SystemExit
        except Abandoned:
            raise
        except BaseException as error:  # noqa: BLE001
            if isinstance(error, MemoryError):
                variables.clear()
                traceback.clear_frames(error.__traceback__)
            self._console.finish()
            if isinstance(error, SystemExit) and not error.code:
                self.link.send("end", 1)
            else:
                self._fail(error)
        finally:
            # Its functions refer to them in a circle, which would keep their memory from the next run.
            variables.clear()

    def stop_if_overdue(self, seconds: float, frame: FrameType | None, advice: str = "") -> bool:
        """`frame` is where it is now."""
        if self.link.seconds_of_thought() <= seconds:
            return False
        wait = "wait(10)" if self._pybricks else "robot.wait()"
        message = (
            f"it ran for {seconds:g} s without waiting. Time passes only in {wait} or in a "
            f"move, so put one in the loop{advice}"
        )
        self.link.send({"fail": message}, self.link.line(frame))
        return True

    def _fail(self, error: BaseException) -> None:
        frames = [
            it for it in traceback.extract_tb(error.__traceback__) if it.filename == self.link.name
        ]
        line = (frames[-1].lineno if frames else None) or 1
        if isinstance(error, SyntaxError) and not frames:
            line, message = error.lineno or 1, f"{type(error).__name__}: {error.msg}"
        elif isinstance(error, RobotError):
            message = str(error)
        elif isinstance(error, MemoryError):
            message = "MemoryError: it has used all the memory that it may"
        else:
            described = traceback.TracebackException.from_exception(error)
            message = "".join(described.format_exception_only()).strip()
        if len(frames) > 1:
            print("Traceback (most recent call last):", file=self._console)
            print(
                *traceback.format_list(frames[-_FRAMES_SHOWN:]), sep="", end="", file=self._console
            )
        self.link.send({"fail": _plain(message)}, line)


class Abandoned(BaseException):
    """The run is over, so the program need not go on."""


def _plain(text: str) -> str:
    """Half of a surrogate pair is no JSON."""
    return text[:_LONGEST_LINE].encode(errors="replace").decode()
