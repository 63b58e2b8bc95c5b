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
    F = np.array([[1, 0, -step[1]], [0, 1, step[0]], [0, 0, 1]])
    return state + step, F @ P @ F.T + np.diag([0.003, 0.003, 0.02]) ** 2


def correct(state: Array, P: Array, landmark: Array, seen: Array) -> tuple[Array, Array]:
    """`landmark` is its x and y, and `seen` is its distance and bearing."""
    dx, dy = landmark - state[:2]
    q = dx * dx + dy * dy
    H = np.array([[-dx / q**0.5, -dy / q**0.5, 0], [dy / q, -dx / q, -1]])
    error = [seen[0] - q**0.5, math.remainder(seen[1] - math.atan2(dy, dx) + state[2], math.tau)]
    K = P @ H.T @ np.linalg.inv(H @ P @ H.T + R)
    return state + K @ error, (np.eye(3) - K @ H) @ P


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
