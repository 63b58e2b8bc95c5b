#! knows: map, pose, layout
import heapq
import math
from itertools import product

from botyard import robot

grid = robot.occupancy(0.2)
Cell = tuple[int, int]  # a row and a column
FREE = [(r, c) for r, row in enumerate(grid.free) for c, is_free in enumerate(row) if is_free]


def middle(cell: Cell) -> tuple[float, float]:
    return grid.origin.x + cell[1] * grid.side, grid.origin.y + cell[0] * grid.side


def nearest(x: float, y: float) -> Cell:
    return min(FREE, key=lambda cell: math.dist(middle(cell), (x, y)))


OPEN = set(FREE)


def steps(cell):
    row, column = cell
    for up, right in product((-1, 0, 1), repeat=2):
        if {(row + up, column + right), (row + up, column), (row, column + right)} <= OPEN:
            yield (row + up, column + right), math.hypot(up, right)


def corners(parents, cell):
    path = [cell]
    while parents[path[-1]]:
        path.append(parents[path[-1]])
    path.reverse()
    triples = zip(path, path[1:], path[2:])
    return [b for a, b, c in triples if (a[0] + c[0], a[1] + c[1]) != (2 * b[0], 2 * b[1])] + [cell]


def search(start, goal):
    costs, parents, heap = {start: 0}, {start: None}, [(0, start)]
    while (cell := heapq.heappop(heap)[1]) != goal:
        for other, length in steps(cell):
            if costs[cell] + length < costs.get(other, math.inf):
                costs[other], parents[other] = costs[cell] + length, cell
                heapq.heappush(heap, (costs[other] + math.dist(other, goal), other))
    return [start, *corners(parents, goal)]


for name in "ABC":
    here, goal = robot.here(), robot.place(name)
    path = [middle(cell) for cell in search(nearest(here.x, here.y), nearest(goal.x, goal.y))]
    robot.draw_line("path", path)
    robot.follow(path)
