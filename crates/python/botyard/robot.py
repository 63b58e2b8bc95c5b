"""The robot that this program is running on.

    from botyard import robot

    while (robot.echo() or 9) > 0.2:
        robot.steer(0.2, 0)
        robot.wait()
    robot.turn(robot.PI / 2)

Time passes only in `wait` and in the moves. Units are metres, seconds and radians.
"""

from __future__ import annotations

import math as _math
from collections.abc import Iterable
from typing import Any

from . import _link
from ._link import RobotError as RobotError
from ._values import Held as _Held
from ._values import Place as Place
from ._values import Point as Point
from ._values import Pose as Pose
from ._values import Record as Record

PI = _math.pi
TAU = _math.tau


class _Parameters:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(_link.current().params, name)

    def __getitem__(self, name: str) -> Any:
        return _link.current().params[name]


#: Those that the program declares, as in `#! param pace = 0.8 in 0..1: What it does.`
params = _Parameters()


def wait(seconds: float = 0) -> None:
    """Lets this much time pass or, given nothing, one tick."""
    if not 0 <= seconds < _math.inf:
        raise RobotError(f"in wait(seconds), `seconds` must be 0 or more, but it is {seconds}")
    _link.current().wait(float(seconds))


# The rest is generated from the engine's declarations.


def steer(speed: float, turn_rate: float) -> None:
    """Drives at this speed in m/s, turning left at this rate in rad/s, as nearly as the robot
    can."""
    _link.hold("steer", speed, turn_rate)


def wheels(left: float, right: float) -> None:
    """Rolls each wheel at its own speed, in m/s."""
    _link.hold("wheels", left, right)


def slide(velocity: Place) -> None:
    """Moves at a velocity given as a point in the robot's own frame: x ahead, y to the left. It
    needs a holonomic drive."""
    _link.hold("slide", velocity)


def stop() -> None:
    """Stands still, and drops any moves."""
    _link.hold("stop")


def turn(angle: float, *, wait: bool = True) -> bool:
    """Turns on the spot by this angle, to the left if it is positive. It returns when it is over,
    and gives False if it was cut short."""
    return _link.move("turn", angle, wait=wait)


def drive(distance: float, *, wait: bool = True) -> bool:
    """Drives straight on, or backward if the distance is negative. It returns when it is over, and
    gives False if it was cut short."""
    return _link.move("drive", distance, wait=wait)


def face(place: Place | float, *, wait: bool = True) -> bool:
    """Turns toward a point, or to a heading if it is given a number. It returns when it is over,
    and gives False if it was cut short."""
    return _link.move("face", place, wait=wait)


def pause(seconds: float, *, wait: bool = True) -> bool:
    """Stands still for a while. It returns when it is over, and gives False if it was cut short."""
    return _link.move("pause", seconds, wait=wait)


def go_to(place: Place, *, wait: bool = True) -> bool:
    """Drops any moves, and goes to a point: by the shortest way if it knows the map, and otherwise
    straight. It gives False if there is no way. It returns when it is over, and gives False if it
    was cut short."""
    return _link.move("go_to", place, wait=wait)


def follow(points: Iterable[Place], *, wait: bool = True) -> bool:
    """Drives through a list of points, from each straight to the next. It returns when it is over,
    and gives False if it was cut short."""
    return _link.move("follow", points, wait=wait)


def busy() -> bool:
    """Whether it has moves still to finish."""
    return _link.read("busy")


def blocked() -> bool:
    """Whether its last moves were dropped, for a bump or for taking far too long."""
    return _link.read("blocked")


def done() -> None:
    """Stops, and tells the task that it has finished, until it is next told to move."""
    _link.hold("done")


def time() -> float:
    """Seconds since the start."""
    return _link.read("time")


def me() -> Record:
    """A record of what the robot is: its `id`, its `rank` in its group from 0, the `count` of that
    group, its `role`, `radius`, top `speed` and `turn_rate`, the `track` between its wheels, and
    the seconds in a `tick`."""
    return _link.read("me")


def here() -> Pose:
    """Its pose, as well as it can tell. That is the true one if it knows its pose, or its
    localiser's if it knows the map, or SLAM's. Otherwise it is reckoned by wheels, gyro and
    compass, from its start if it knows that and else from (0, 0)."""
    return _link.read("here")


def moved() -> Pose:
    """How it has moved since the last tick, as a pose in the frame that it then had."""
    return _link.read("moved")


def battery() -> float | None:
    """The share of its charge that is left, from 0 to 1, or `None` if the task has given it no
    battery. It charges while it stands still where it started."""
    return _link.read("battery")


def guess(place: Place) -> None:
    """Says where it thinks that it is. The localise and mapping tasks then score this in place of
    the localiser's pose, or SLAM's."""
    _link.tell("guess", place)


def hand_in_map(walls: Iterable[Place] | Grid) -> None:
    """Hands in its map, once, for the mapping task to score: a list of points on walls, or a grid
    whose squares above 0 are walls."""
    _link.tell("hand_in_map", walls)


def ranges() -> list[float]:
    """The distance from the rim along each range ray, anticlockwise from straight ahead."""
    return _link.read("ranges")


def range_at(bearing: float) -> float:
    """The reading of the range ray that is nearest to a bearing."""
    return _link.ask("range_at", bearing)


def lidar() -> list[float]:
    """The distance from the centre along each lidar ray, from right to left."""
    return _link.read("lidar")


def lidar_bearings() -> list[float]:
    """The bearing of each of those rays."""
    return _link.read("lidar_bearings")


def wall() -> float | None:
    """The wall sensor's distance, or `None`."""
    return _link.read("wall")


def echo() -> float | None:
    """The ultrasonic sensor's distance, or `None`."""
    return _link.read("echo")


def neighbours() -> list[Record]:
    """The robots close by, nearest first, each a record of `offset` in the robot's own frame and
    `kin`, which is true for one of its own group."""
    return _link.read("neighbours")


def bumped() -> bool:
    """Whether it touched something in the last tick."""
    return _link.read("bumped")


def bump() -> float | None:
    """The bearing of what it touched, or `None`."""
    return _link.read("bump")


def pushing() -> bool:
    """Whether what it touched is an object that gives way."""
    return _link.read("pushing")


def sees_wall() -> bool:
    """Whether the colour sensor finds a wall or a robot just ahead."""
    return _link.read("sees_wall")


def hatch(closed: bool) -> None:
    """Closes or opens the hatch."""
    _link.tell("hatch", closed)


def odometry() -> Pose:
    """Where the wheels alone say that it is, measured from its start."""
    return _link.read("odometry")


def compass() -> float:
    """The heading."""
    return _link.read("compass")


def encoders() -> list[float]:
    """A list of how far the left and the right wheel have rolled since the start, in metres."""
    return _link.read("encoders")


def gyro() -> float:
    """The angle that it has turned to the left since the start. It counts on past a whole turn."""
    return _link.read("gyro")


def gyro_rate() -> float:
    """How fast it is turning, in rad/s."""
    return _link.read("gyro_rate")


def reflectance() -> list[float]:
    """A list of how bright the floor is under each floor sensor, from 0 for black to 1 for white.
    On the rover the left one comes first."""
    return _link.read("reflectance")


def floor_colours() -> list[str]:
    """Likewise for the colour: "black", "grey", "white", "red", "orange", "yellow", "green", "blue"
    or "purple"."""
    return _link.read("floor_colours")


def floor_rgb() -> list[list[float]]:
    """Likewise for a list of red, green and blue, each from 0 to 1."""
    return _link.read("floor_rgb")


def gps() -> Point | None:
    """The point at which the position fix puts it, or `None`."""
    return _link.read("gps")


def landmarks() -> list[Record]:
    """The landmarks in view, each a record of `name`, `distance` and `bearing`."""
    return _link.read("landmarks")


def gripper(closed: bool) -> None:
    """Closes or opens the gripper."""
    _link.tell("gripper", closed)


def holding() -> bool:
    """Whether the gripper has an object. It knows a tick after it closes."""
    return _link.read("holding")


def sightings() -> list[Record]:
    """The robots that the camera sees, each a record of `id`, `role`, `distance`, `bearing`, and
    `pose` in the frame of `here()`."""
    return _link.read("sightings")


def camera() -> Record:
    """A record of the camera's `range` and `field_of_view`."""
    return _link.read("camera")


def send(numbers: Iterable[float]) -> None:
    """Broadcasts a list of up to 5 numbers, each good to about 7 digits, by `radio`. They reach the
    robots of its own role on the next tick. Only the last packet of a tick is sent."""
    _link.tell("send", numbers)


def messages() -> list[Record]:
    """What others sent in the last tick, each a record of `from_`, an id, and `numbers`."""
    return _link.read("messages")


def estimate() -> Pose | None:
    """The localiser's pose. It is `None` in a localisation challenge."""
    return _link.read("estimate")


def slam_pose() -> Pose | None:
    """The pose that SLAM has worked out."""
    return _link.read("slam_pose")


def slam_cell(place: Place) -> str:
    """What SLAM's map has at a point: `free`, `occupied` or `unknown`."""
    return _link.ask("slam_cell", place)


def slam_walls(reach: float) -> list[Point]:
    """The occupied cells of that map, as far as this from the robot along each axis."""
    return _link.ask("slam_walls", reach)


def dirt() -> int:
    """The grains picked up in the last tick."""
    return _link.read("dirt")


def send_bytes(bytes: Iterable[int]) -> None:
    """Sends a list of up to 23 bytes over the `link`, by way of the convoy's referee. Only the last
    of a tick is sent."""
    _link.tell("send_bytes", bytes)


def mail() -> list[list[int]]:
    """What has just come over the link, each a list of bytes."""
    return _link.read("mail")


def goal_distance() -> float | None:
    """How far away its next goal is, or `None` if it has none."""
    return _link.read("goal_distance")


def goal_bearing() -> float | None:
    """The bearing of that goal, or `None`."""
    return _link.read("goal_bearing")


def signal() -> float | None:
    """The strength of the beacon's signal, which is 0 dB at a metre, or `None` with no beacon."""
    return _link.read("signal")


def path(from_: Place, to: Place) -> list[Point] | None:
    """The points of the shortest way for this robot, or `None` if there is none."""
    return _link.ask("path", from_, to)


def path_length(from_: Place, to: Place) -> float | None:
    """The length of that way, or `None`."""
    return _link.ask("path_length", from_, to)


def line_of_sight(from_: Place, to: Place) -> bool:
    """Whether no wall lies between two points."""
    return _link.ask("line_of_sight", from_, to)


def in_view(place: Place) -> bool:
    """Whether the camera shows just now that nobody is at a point."""
    return _link.ask("in_view", place)


def ray(from_: Place, heading: float) -> float:
    """The distance to the first wall from a point along a heading."""
    return _link.ask("ray", from_, heading)


def clearance(place: Place) -> float:
    """The distance from a point to the nearest wall, up to 2 m. It is negative off the floor."""
    return _link.ask("clearance", place)


def reachable(place: Place) -> bool:
    """Whether the robot fits at a point, and can get there."""
    return _link.ask("reachable", place)


def random_place() -> Point:
    """A point drawn evenly from all those that it can get to."""
    return _link.ask("random_place")


def occupancy(side: float) -> Record:
    """The map in square cells, to search for yourself: a record of `free`, `columns`, `rows`,
    `side` and `origin`. `free[row][column]` is true if the robot fits at the point `origin +
    point(column, row) * side`, and can drive straight to any free cell that shares an edge."""
    return _link.ask("occupancy", side)


def bounds() -> Record:
    """A record of the `min` and `max` corners of the arena."""
    return _link.ask("bounds")


def starts() -> list[Pose]:
    """With `starts`: the pose at which each robot of its group starts, by rank."""
    return _link.ask("starts")


def positions() -> list[Point]:
    """With `positions`: every robot's position, by id."""
    return _link.ask("positions")


def targets() -> list[int]:
    """In hide and seek, the ids of the robots that are still to be found."""
    return _link.read("targets")


def seeker_starts() -> list[Pose]:
    """With `seeker-starts`: the pose at which each seeker starts."""
    return _link.read("seeker_starts")


def waypoints() -> list[Point]:
    """With `waypoints`: the arena's waypoints, measured from the robot's start."""
    return _link.read("waypoints")


def goal() -> Record | None:
    """In the swarm task, a record of the `line`, which is the x to get past, and the `side`: 1 for
    right and -1 for left. Otherwise `None`."""
    return _link.read("goal")


def place(name: str) -> Point:
    """With `layout`: the middle of a zone, or where a landmark is, or where an object starts."""
    return _link.ask("place", name)


def place_names() -> list[str]:
    """With `layout`: a list of all those names."""
    return _link.read("place_names")


def grid(side: float, reach: float | None = None) -> Grid:
    """A grid of squares of this side, over all of the map that the robot can get to. Or: A grid
    that needs no map. It reaches this far each way from where the robot is."""
    return _link.ask_with_given("grid", side, reach)


class Grid(_Held):
    """A grid holds a number for each square of floor, at first 0. Two variables that are set from
    one grid share it; `copy` makes another. Where a function takes `other`, that is a number or a
    grid of the same squares."""

    def copy(self) -> Grid:
        """Another grid with the same numbers."""
        return _link.ask("copy", self)

    def get(self, place: Place) -> float | None:
        """The number at a point, or `None` off the grid."""
        return _link.ask("get", self, place)

    def set(self, place: Place, value: float) -> None:
        """Sets the number at a point."""
        _link.tell("set", self, place, value)

    def fill(self, other: float | Grid) -> None:
        """Sets every square."""
        _link.tell("fill", self, other)

    def add(self, other: float | Grid) -> None:
        """Adds to every square."""
        _link.tell("add", self, other)

    def multiply(self, other: float | Grid) -> None:
        """Multiplies every square."""
        _link.tell("multiply", self, other)

    def divide(self, other: float | Grid) -> None:
        """Divides every square. Division by 0 gives 0."""
        _link.tell("divide", self, other)

    def set_near(self, place: Place, radius: float, value: float) -> None:
        """Sets the squares within a radius of a point."""
        _link.tell("set_near", self, place, radius, value)

    def set_seen(self, value: float) -> None:
        """Sets the squares that the camera shows to be empty. It needs the map."""
        _link.tell("set_seen", self, value)

    def add_particles(self, particles: Particles) -> None:
        """Adds each particle's weight to its square."""
        _link.tell("add_particles", self, particles)

    def spread(self, share: float) -> None:
        """Each square passes this share of its number to those round it, but not through walls."""
        _link.tell("spread", self, share)

    def distances(self, from_: Place) -> Grid:
        """A new grid of how far each square is from a point, round the walls. One with no way to it
        holds 1000000."""
        return _link.ask("distances", self, from_)

    def total(self) -> float:
        """The sum of its numbers."""
        return _link.ask("total", self)

    def highest(self) -> Point:
        """A point in the square with the highest number, where the robot fits."""
        return _link.ask("highest", self)

    def lowest(self) -> Point:
        """Likewise for the lowest number."""
        return _link.ask("lowest", self)

    def places(self) -> list[Point]:
        """A list of such a point for every square."""
        return _link.ask("places", self)


def queue() -> Queue:
    """An empty queue."""
    return _link.ask("queue")


class Queue(_Held):
    """A queue gives back the item with the lowest priority first, and of equals the one that came
    first. That is the open list of Dijkstra's algorithm and of A*. Two variables that are set from
    one queue share it."""

    def push(self, item: Any, priority: float) -> None:
        """Adds an item, such as a number, a point or a list."""
        _link.tell("push", self, item, priority)

    def pop(self) -> Any:
        """Takes out the first item, or gives `None`."""
        return _link.ask("pop", self)

    def len(self) -> int:
        """How many items it holds."""
        return _link.ask("len", self)

    def is_empty(self) -> bool:
        """Whether it holds none."""
        return _link.ask("is_empty", self)


def particles(count: int) -> Particles:
    """A set scattered evenly over the floor, whose weights add up to 1."""
    return _link.ask("particles", count)


class Particles(_Held):
    """Particles are guesses, each a pose with a weight: at where a hider is, say, or where the
    robot itself is. They need the map. Like a grid, a set is shared and not copied."""

    def scatter(self, share: float) -> None:
        """Moves this share of them to random places."""
        _link.tell("scatter", self, share)

    def diffuse(self, deviation: float) -> None:
        """Moves each by a random step of about this length, unless a wall is in the way."""
        _link.tell("diffuse", self, deviation)

    def advance(self, motion: Pose, noise: float) -> None:
        """Moves each as the robot has moved, such as by `moved()`, with an error of this share of
        the motion."""
        _link.tell("advance", self, motion, noise)

    def weigh_seen(self, factor: float) -> None:
        """Multiplies the weight of those that the camera shows to be wrong."""
        _link.tell("weigh_seen", self, factor)

    def weigh_near(self, place: Place, deviation: float) -> None:
        """Weighs each by how near it is to a point, on a bell curve."""
        _link.tell("weigh_near", self, place, deviation)

    def weigh_by_lidar(self, deviation: float) -> None:
        """Weighs each by how well the present scan fits the map from its pose, allowing for errors
        of about this size."""
        _link.tell("weigh_by_lidar", self, deviation)

    def resample(self) -> None:
        """Draws them afresh in proportion to their weights, which become equal. If none has any
        weight, they are scattered."""
        _link.tell("resample", self)

    def best(self) -> Pose:
        """The mean pose of those close to the heaviest."""
        return _link.ask("best", self)

    def weight_near(self, place: Place, radius: float) -> float:
        """The total weight within a radius of a point."""
        return _link.ask("weight_near", self, place, radius)

    def poses(self) -> list[Pose]:
        """A list of their poses."""
        return _link.ask("poses", self)


def print(value: Any) -> None:
    """Writes a line in the console."""
    _link.tell("print", value)


def plot(name: str, value: float) -> None:
    """Adds a number to a live chart of the last 400 ticks. A group's chart shows its first robot,
    and has room for six names."""
    _link.tell("plot", name, value)


def say(words: Any) -> None:
    """Sets what the page says that the robot is doing."""
    _link.tell("say", words)


def to_string(value: Any) -> str:
    """Any value as text."""
    return _link.ask("to_string", value)


def draw(layer: str, thing: Place | Iterable[Place] | Grid | Particles) -> None:
    """Shows a point, a list of points, a grid or particles."""
    _link.tell("draw", layer, thing)


def draw_line(layer: str, points: Iterable[Place]) -> None:
    """Shows a line through a list of points."""
    _link.tell("draw_line", layer, points)


def erase(layer: str) -> None:
    """Empties a layer."""
    _link.tell("erase", layer)


def show_light(colour: str) -> None:
    """Sets its light to a colour, by name or as "#rrggbb". Black is off."""
    _link.tell("show_light", colour)


def show_pixels(levels: Iterable[float]) -> None:
    """Sets its display of 5 by 5 pixels, row by row from the top left, each from 0 to 1."""
    _link.tell("show_pixels", levels)


def show_tone(hertz: float) -> None:
    """Sets the note of its speaker. 0 is silence."""
    _link.tell("show_tone", hertz)


def point(x: float, y: float) -> Point:
    """A point."""
    return _link.ask("point", x, y)


def polar(length: float, angle: float) -> Point:
    """The point this far from (0, 0) at an angle."""
    return _link.ask("polar", length, angle)


def pose(place: Place, heading: float) -> Pose:
    """A pose."""
    return _link.ask("pose", place, heading)


def distance(a: Place, b: Place) -> float:
    """The straight distance between two points."""
    return _link.ask("distance", a, b)


def length(point: Place) -> float:
    """Its distance from (0, 0)."""
    return _link.ask("length", point)


def angle(point: Place) -> float:
    """Its angle from the x axis."""
    return _link.ask("angle", point)


def unit(point: Place) -> Point:
    """The same direction with a length of 1, or else (0, 0)."""
    return _link.ask("unit", point)


def rotate(point: Place, angle: float) -> Point:
    """The point turned about (0, 0)."""
    return _link.ask("rotate", point, angle)


def dot(a: Place, b: Place) -> float:
    """The dot product."""
    return _link.ask("dot", a, b)


def bearing(place: Place) -> float:
    """The angle from straight ahead to a point."""
    return _link.ask("bearing", place)


def to_world(frame: Pose, point: Place) -> Point:
    """A point in a pose's frame, as the world sees it."""
    return _link.ask("to_world", frame, point)


def to_local(frame: Pose, point: Place) -> Point:
    """A point in the world, as a pose sees it."""
    return _link.ask("to_local", frame, point)


def random(low: float | None = None, high: float | None = None) -> float:
    """A number from 0 up to 1. Or: A number between two others."""
    return _link.ask_with_given("random", low, high)


def normal(deviation: float) -> float:
    """A number from a bell curve about 0."""
    return _link.ask("normal", deviation)


def chance(probability: float) -> bool:
    """True with this probability."""
    return _link.ask("chance", probability)


def abs(x: float) -> float:
    """Its size."""
    return _link.ask("abs", x)


def sign(x: float) -> int:
    """-1, 0 or 1."""
    return _link.ask("sign", x)


def min(a: float, b: float) -> float:
    """The lesser."""
    return _link.ask("min", a, b)


def max(a: float, b: float) -> float:
    """The greater."""
    return _link.ask("max", a, b)


def clamp(x: float, low: float, high: float) -> float:
    """The nearest number to x between two others."""
    return _link.ask("clamp", x, low, high)


def floor(x: float) -> int:
    """The whole number at or below it."""
    return _link.ask("floor", x)


def ceil(x: float) -> int:
    """The whole number at or above it."""
    return _link.ask("ceil", x)


def round(x: float) -> int:
    """The nearest whole number."""
    return _link.ask("round", x)


def sqrt(x: float) -> float:
    """The square root."""
    return _link.ask("sqrt", x)


def exp(x: float) -> float:
    """e to this power."""
    return _link.ask("exp", x)


def ln(x: float) -> float:
    """The natural logarithm."""
    return _link.ask("ln", x)


def sin(angle: float) -> float:
    """The sine."""
    return _link.ask("sin", angle)


def cos(angle: float) -> float:
    """The cosine."""
    return _link.ask("cos", angle)


def tan(angle: float) -> float:
    """The tangent."""
    return _link.ask("tan", angle)


def asin(x: float) -> float:
    """The angle with this sine."""
    return _link.ask("asin", x)


def acos(x: float) -> float:
    """The angle with this cosine."""
    return _link.ask("acos", x)


def atan2(y: float, x: float) -> float:
    """The angle of the point (x, y)."""
    return _link.ask("atan2", y, x)


def wrap(angle: float) -> float:
    """The same angle, from -π to π."""
    return _link.ask("wrap", angle)


def radians(degrees: float) -> float:
    """Degrees as radians."""
    return _link.ask("radians", degrees)


def degrees(radians: float) -> float:
    """Radians as degrees."""
    return _link.ask("degrees", radians)
