#! needs: ranges
import math

from botyard import robot


def follow_wall(ranges: list[float]) -> tuple[float, float]:
    """A speed and a rate of turn. Ray i is at a bearing of tau * i / len(ranges)."""
    nearest = min(ranges)
    wall = math.tau * ranges.index(nearest) / len(ranges)
    lean = max(-1, min(1, 4 * (nearest - 0.2)))
    error = math.remainder(wall + math.pi / 2 - lean, math.tau)
    return 0.3 * max(0, math.cos(error)), 3 * error


while True:
    ranges = robot.ranges()
    robot.plot("nearest", min(ranges))
    robot.steer(*follow_wall(ranges))
    robot.wait()
