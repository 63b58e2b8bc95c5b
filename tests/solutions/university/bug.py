#! knows: pose, layout
#! needs: ranges
import math

from botyard import robot


def follow_wall(ranges):
    nearest = min(ranges)
    wall = math.tau * ranges.index(nearest) / len(ranges)
    lean = max(-1, min(1, 4 * (nearest - 0.2)))
    error = math.remainder(wall + math.pi / 2 - lean, math.tau)
    return 0.3 * max(0, math.cos(error)), 3 * error


start, goal = robot.here(), robot.place("goal")
line = complex(goal.x - start.x, goal.y - start.y)
hit_at = None

while True:
    here, ranges = robot.here(), robot.ranges()
    way = complex(goal.x - here.x, goal.y - here.y)
    bearing = math.remainder(math.atan2(way.imag, way.real) - here.heading, math.tau)
    is_on_line = abs((way / line).imag) * abs(line) < 0.05
    if hit_at is None and min(robot.range_at(bearing + side) for side in (-0.4, 0, 0.4)) < 0.22:
        hit_at = abs(way)
    elif hit_at is not None and is_on_line and abs(way) < hit_at - 0.3:
        hit_at = None
    if hit_at is None:
        robot.steer(0.3 * max(0, math.cos(bearing)) ** 3, 3 * bearing)
    else:
        robot.steer(*follow_wall(ranges))
    robot.wait()
