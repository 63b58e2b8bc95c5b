"""Lets a program import `pybricks`, and MicroPython's names for the standard modules."""

import importlib
import os
import sys
from types import ModuleType

_FOLDER = os.path.join(os.path.dirname(__file__), "_hub")
_RENAMED = ("errno", "io", "json", "math", "random", "struct", "sys")


def load() -> dict[str, ModuleType]:
    """A fresh copy of the package, by module name. Each robot has its own clock, motors and colours."""
    if _FOLDER not in sys.path:
        # First, since the `pybricks` that pip installs has only the names, for editors.
        sys.path.insert(0, _FOLDER)
        sys.modules.update({f"u{name}": importlib.import_module(name) for name in _RENAMED})
    for name in _loaded():
        del sys.modules[name]
    importlib.import_module("pybricks")
    return _loaded()


def _loaded() -> dict[str, ModuleType]:
    return {name: it for name, it in sys.modules.items() if name.split(".")[0] == "pybricks"}
