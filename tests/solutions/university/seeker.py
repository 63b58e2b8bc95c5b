#! knows: map, pose
#! needs: camera, bumper
import heapq
import math
from itertools import product

from botyard import robot

grid = robot.occupancy(0.25)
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


def explore(start):
    costs, parents, heap = {start: 0}, {start: None}, [(0, start)]
    while heap:
        cell = heapq.heappop(heap)[1]
        for other, length in steps(cell):
            if costs[cell] + length < costs.get(other, math.inf):
                costs[other], parents[other] = costs[cell] + length, cell
                heapq.heappush(heap, (costs[other], other))
    return costs, parents


def view_from(cell):
    seen = set()
    for ray in range(120):
        for step in range(2 * int(robot.camera().range / grid.side) - 2):
            way = math.tau * ray / 120
            at = (
                round(cell[0] + step / 2 * math.sin(way)),
                round(cell[1] + step / 2 * math.cos(way)),
            )
            if at not in OPEN:
                break
            seen.add(at)
    return seen


VIEWS = {cell: view_from(cell) for cell in FREE if (cell[0] + cell[1]) % 2 == cell[0] % 2 == 0}
unseen = set()
while True:
    here = robot.here()
    costs, parents = explore(nearest(here.x, here.y))
    unseen = unseen or set().union(*VIEWS.values())
    best = max(VIEWS, key=lambda it: len(VIEWS[it] & unseen) / (costs.get(it, math.inf) + 12))
    if robot.follow([middle(cell) for cell in corners(parents, best)]):
        robot.turn(math.tau * 0.85)
        unseen -= VIEWS[best]
    else:
        robot.drive(-0.1)
