#! knows: pose, layout
#! needs: ranges
import math

from botyard import robot

start, goal = robot.here(), robot.place("goal")
robot.draw_line("path", [start, goal])

while True:
    here, ranges = robot.here(), robot.ranges()
    bearing = math.remainder(math.atan2(goal.y - here.y, goal.x - here.x) - here.heading, math.tau)
    if robot.range_at(bearing) > 0.25:
        robot.steer(0.3 * max(0, math.cos(bearing)), 3 * bearing)
    else:
        # Follow the obstacle here, and decide when to leave it.
        robot.stop()
    robot.wait()
