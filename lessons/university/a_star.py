#! knows: map, pose, layout
import math

from botyard import robot

grid = robot.occupancy(0.2)
Cell = tuple[int, int]  # a row and a column
FREE = [(r, c) for r, row in enumerate(grid.free) for c, is_free in enumerate(row) if is_free]


def middle(cell: Cell) -> tuple[float, float]:
    return grid.origin.x + cell[1] * grid.side, grid.origin.y + cell[0] * grid.side


def nearest(x: float, y: float) -> Cell:
    return min(FREE, key=lambda cell: math.dist(middle(cell), (x, y)))


def search(start: Cell, goal: Cell) -> list[Cell]:
    """The cells to drive through, from the start to the goal."""
    # Your A* goes here.
    return [start, goal]


for name in "ABC":
    here, goal = robot.here(), robot.place(name)
    path = [middle(cell) for cell in search(nearest(here.x, here.y), nearest(goal.x, goal.y))]
    robot.draw_line("path", path)
    robot.follow(path)
