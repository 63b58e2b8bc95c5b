"""The wander workload in IR-SIM.

`irsim_wander.py ROBOTS SECONDS` prints robot-steps a second, and the mean speed.
"""

import json
import math
import random
import sys
import tempfile
import time
from typing import Any

import irsim
import numpy

RADIUS = 0.1
TICK = 0.1


def scene(robots: int, dice: random.Random) -> dict[str, Any]:
    side = math.sqrt(robots * math.pi * RADIUS**2 / 0.05)
    columns = math.ceil(math.sqrt(robots))
    pitch = side / columns

    def start(robot: int) -> list[float]:
        cell = divmod(robot * columns**2 // robots, columns)
        place = [(at + 0.5) * pitch + dice.uniform(-0.5, 0.5) * (pitch - 0.3) for at in cell]
        return [*place, dice.uniform(-math.pi, math.pi)]

    # Eight rays, 45 degrees apart. The ring is turned so that ray 4 points ahead.
    lidar = {
        "name": "lidar2d",
        "number": 8,
        "angle_range": 1.75 * math.pi,
        "range_max": 1 + RADIUS,
        "offset": [0, 0, -math.pi / 8],
    }
    group = {
        "number": robots,
        "distribution": {"name": "manual"},
        "kinematics": {"name": "diff"},
        "shape": {"name": "circle", "radius": RADIUS},
        "state": [start(robot) for robot in range(robots)],
        "vel_min": [-1, -2],
        "vel_max": [1, 2],
        "sensors": [lidar],
    }
    corners = [[0, 0], [side, 0], [side, side], [0, side], [0, 0]]
    walls = {"shape": {"name": "linestring", "vertices": corners}, "state": [0, 0, 0]}
    world = {"width": side, "height": side, "step_time": TICK}
    return {"world": world, "robot": [group], "obstacle": [walls]}


def main(robots: int, seconds: float) -> None:
    dice = random.Random(1)
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        json.dump(scene(robots, dice), file)
        file.flush()
        world = irsim.make(file.name, display=False, disable_all_plot=True, log_level="ERROR")

    def command(number: int, robot: Any) -> list[float]:
        if min(robot.lidar.range_data[3:6]) < 0.2 + RADIUS:
            return [0, 1.5 if number % 2 else -1.5]
        return [0.3, dice.uniform(-0.5, 0.5)]

    steps, speeds, began = 0, 0.0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        commands = [command(number, robot) for number, robot in enumerate(world.robot_list)]
        world.step([numpy.array([each]).T for each in commands])
        steps += robots
        speeds += sum(speed for speed, _ in commands)
    print(steps / (time.perf_counter() - began), speeds / steps)


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
