#! knows: starts, layout
#! needs: encoders, gyro
import math

from botyard import robot

TRACK = robot.me().track
start = robot.starts()[0]


def advance(x: float, y: float, heading: float, left: float, right: float) -> list[float]:
    """The pose after the wheels have rolled this many more metres."""
    turned = start.heading + robot.gyro()
    forward, middle = (left + right) / 2, (heading + turned) / 2
    return [x + forward * math.cos(middle), y + forward * math.sin(middle), turned]


x, y, heading = start.x, start.y, start.heading
before = robot.encoders()
for name in ("A", "B", "C", "home"):
    goal = robot.place(name)
    while math.hypot(goal.x - x, goal.y - y) > 0.04:
        bearing = math.remainder(math.atan2(goal.y - y, goal.x - x) - heading, math.tau)
        robot.steer(0.3 * max(0, math.cos(bearing)) ** 9, 3 * bearing)
        robot.wait()
        now = robot.encoders()
        x, y, heading = advance(x, y, heading, now[0] - before[0], now[1] - before[1])
        before = now
        robot.draw("target", (x, y))
