#! knows: pose, layout
import math

from botyard import robot


def control(x: float, y: float, heading: float, goal: robot.Point) -> tuple[float, float]:
    """A speed in m/s and a rate of turn in rad/s that bring the robot to the goal."""
    bearing = math.remainder(math.atan2(goal.y - y, goal.x - x) - heading, math.tau)
    return 2 * math.hypot(goal.x - x, goal.y - y) * max(0, math.cos(bearing)) ** 9, 3 * bearing


for name in "ABC":
    goal = robot.place(name)
    while math.hypot(goal.x - (here := robot.here()).x, goal.y - here.y) > 0.05:
        robot.steer(*control(here.x, here.y, here.heading, goal))
        robot.wait()
