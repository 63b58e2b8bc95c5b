"""Pybricks, for the simulated robot. Its own documentation gives the units and the signs."""

from . import hubs, parameters, pupdevices, robotics, tools
from ._unsupported import add_module

__all__ = ["hubs", "parameters", "pupdevices", "robotics", "tools"]

version = ("primehub", "3.6.1", "simulated by Botyard")

for _name in ("ev3devices", "experimental", "iodevices", "media", "messaging", "nxtdevices"):
    add_module(f"pybricks.{_name}")
