#! knows: pose, layout
import math

from botyard import robot


def control(x: float, y: float, heading: float, goal: robot.Point) -> tuple[float, float]:
    """A speed in m/s and a rate of turn in rad/s that bring the robot to the goal."""
    # Your controller goes here.
    return 0.2, 0.0


for name in "ABC":
    goal = robot.place(name)
    while math.hypot(goal.x - (here := robot.here()).x, goal.y - here.y) > 0.05:
        robot.steer(*control(here.x, here.y, here.heading, goal))
        robot.wait()
