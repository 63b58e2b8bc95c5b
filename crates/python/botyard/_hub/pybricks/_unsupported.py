"""What Pybricks has and the simulated robot lacks says so by name, once it is used."""

import sys
from types import ModuleType
from typing import Any, NoReturn

from botyard._link import RobotError

_said: set[str] = set()


class Unsupported(RobotError, AttributeError):
    pass


class Simulated:
    def __getattr__(self, name: str) -> NoReturn:
        known = ", ".join(it for it in dir(self) if not it.startswith("_"))
        kind = type(self).__name__
        raise Unsupported(f"{kind}.{name} is not simulated. Here a {kind} has: {known}")


def missing(name: str) -> Any:
    """It can be imported, since programs often import more than they use."""

    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise Unsupported(f"{name} is not simulated. It works only on a real hub")

    return refuse


def add_module(name: str) -> None:
    class Missing(ModuleType):
        def __getattr__(self, part: str) -> Any:
            if part.startswith("_"):
                raise AttributeError(part)
            return missing(f"{name}.{part}")

    sys.modules[name] = Missing(name)


def remark(words: str) -> None:
    """Says once where the simulated robot differs, if the program would not show it."""
    if words not in _said:
        _said.add(words)
        print(f"Botyard: {words}")
