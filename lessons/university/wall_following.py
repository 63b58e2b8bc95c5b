#! needs: ranges
import math

from botyard import robot


def follow_wall(ranges: list[float]) -> tuple[float, float]:
    """A speed and a rate of turn. Ray i is at a bearing of tau * i / len(ranges)."""
    # This only turns away from what is ahead.
    return (0.3, 0.0) if min(ranges[-1], ranges[0], ranges[1]) > 0.3 else (0.0, math.pi / 2)


while True:
    ranges = robot.ranges()
    robot.plot("nearest", min(ranges))
    robot.steer(*follow_wall(ranges))
    robot.wait()
