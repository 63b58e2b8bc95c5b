#! knows: starts, layout
#! needs: odometry, landmarks
import math

import numpy as np
from numpy.typing import NDArray

from botyard import robot

Array = NDArray[np.float64]
R = np.diag([0.3, 0.1]) ** 2  # the noise of a landmark's distance and bearing
PLACES = {name: np.array(robot.place(name)) for name in robot.place_names()}


def predict(state: Array, P: Array, ahead: float, left: float, turn: float) -> tuple[Array, Array]:
    cos, sin = math.cos(state[2]), math.sin(state[2])
    step = np.array([cos * ahead - sin * left, sin * ahead + cos * left, turn])
    # The covariance P should grow here.
    return state + step, P


def correct(state: Array, P: Array, landmark: Array, seen: Array) -> tuple[Array, Array]:
    """`landmark` is its x and y, and `seen` is its distance and bearing."""
    # Your correction goes here.
    return state, P


start = robot.starts()[0]
state, P = np.array([start.x, start.y, start.heading]), np.zeros((3, 3))
for name in ("A", "B", "C", "D", "home"):
    goal = robot.place(name)
    while math.hypot(goal.x - state[0], goal.y - state[1]) > 0.04:
        x, y, heading = state
        bearing = math.remainder(math.atan2(goal.y - y, goal.x - x) - heading, math.tau)
        robot.steer(0.3 * max(0, math.cos(bearing)) ** 9, 3 * bearing)
        robot.wait()
        moved = robot.moved()
        state, P = predict(state, P, moved.x, moved.y, moved.heading)
        for it in robot.landmarks():
            state, P = correct(state, P, PLACES[it.name], np.array([it.distance, it.bearing]))
        robot.draw("target", state[:2])
