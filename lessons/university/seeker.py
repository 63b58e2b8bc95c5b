#! knows: map, pose
#! needs: camera, bumper
import math
import random

from botyard import robot

grid = robot.occupancy(0.25)
Cell = tuple[int, int]  # a row and a column
FREE = [(r, c) for r, row in enumerate(grid.free) for c, is_free in enumerate(row) if is_free]


def middle(cell: Cell) -> tuple[float, float]:
    return grid.origin.x + cell[1] * grid.side, grid.origin.y + cell[0] * grid.side


def nearest(x: float, y: float) -> Cell:
    return min(FREE, key=lambda cell: math.dist(middle(cell), (x, y)))


while True:
    # This goes only where it can drive straight, and forgets where it has looked.
    place = middle(random.choice(FREE))
    if robot.line_of_sight(robot.here(), place):
        robot.draw("target", place)
        if not robot.follow([place]):
            robot.drive(-0.2)
