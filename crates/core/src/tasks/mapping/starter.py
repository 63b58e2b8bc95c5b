#! Follows the wall on its right, and maps by its wheels alone. Watch the map bend, and mend that.
#! knows: starts
#! needs: lidar, odometry
#! param seconds = 200 in 10..3000: When it hands in its map. This must be before the time limit.
from math import pi

from botyard import robot

start = robot.starts()[robot.me().rank]
bearings = robot.lidar_bearings()
walls = robot.grid(0.1, 18)
next_scan = 0

while robot.time() < robot.params.seconds:
    # The wheels drift. Can you correct this, by fitting each scan to the map so far?
    wheels = robot.odometry()
    place = robot.pose(robot.to_world(start, wheels), start.heading + wheels.heading)
    robot.guess(place)

    # It keeps the nearest thing that is ahead or on its right at half a metre.
    rays = list(zip(robot.lidar(), bearings, strict=True))
    distance, bearing = min(ray for ray in rays if ray[1] < 0.8)
    aim = bearing + pi / 2 * min(max(2 - distance / 0.5, 0), 1.3)
    robot.steer(robot.me().speed if abs(aim) < 0.6 else 0, 2 * aim)

    if robot.time() >= next_scan:
        next_scan += 1
        for distance, bearing in rays:
            if distance < 3:
                walls.set(robot.to_world(place, robot.polar(distance, bearing)), 1)
        robot.draw("belief", walls)
    robot.wait()

robot.hand_in_map(walls)
