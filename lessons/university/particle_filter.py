#! knows: map
#! needs: ranges, lidar, odometry
import numpy as np
from numpy.typing import NDArray

from botyard import robot

Array = NDArray[np.float64]
COUNT, SIDE = 3000, 0.1
chance = np.random.default_rng()
low, high = np.array(robot.bounds().min), np.array(robot.bounds().max)
columns, rows = (np.arange(low[i] - 0.3, high[i] + 0.35, SIDE) for i in (0, 1))
FIELD = np.abs([[robot.clearance((x, y)) for y in rows] for x in columns])
BEARINGS = np.array(robot.lidar_bearings())


def wall_distance(x: Array, y: Array) -> Array:
    """How far each of these points is from the nearest wall."""
    column = np.rint((x - columns[0]) / SIDE).astype(int).clip(0, len(columns) - 1)
    row = np.rint((y - rows[0]) / SIDE).astype(int).clip(0, len(rows) - 1)
    return np.asarray(FIELD[column, row])


def scatter(count: int) -> Array:
    """Rows of x, y and heading, all over the map."""
    return chance.uniform([*low, -np.pi], [*high, np.pi], (count, 3))


def predict(particles: Array, ahead: float, left: float, turn: float) -> Array:
    # Your motion model goes here.
    return particles


def correct(particles: Array, scan: Array) -> Array:
    # Weigh them by the scan here, and resample.
    return particles


particles = scatter(COUNT)
while True:
    for _ in range(4):
        is_clear = min(robot.range_at(bearing) for bearing in (-0.8, 0, 0.8)) > 0.25
        robot.steer(0.25 if is_clear else 0, 0 if is_clear else 1.2)
        robot.wait()
        moved = robot.moved()
        particles = predict(particles, moved.x, moved.y, moved.heading)
    particles = correct(particles, np.array(robot.lidar()))
    robot.guess(np.median(particles[:, :2], axis=0))
    robot.draw("belief", particles[::20, :2])
