// Botyard's own blocks: how each reads, and the Python that it makes.
//
// Blocks speak of centimetres and degrees, and Python of metres and radians.

/**
 * The Python of a block's parts, by their names. `cm` and `degrees` give a number in Python's units.
 * @typedef {object} Parts
 * @property {(name: string) => string} field
 * @property {(name: string) => string} text
 * @property {(name: string) => string} number
 * @property {(name: string, sign?: string) => string} cm
 * @property {(name: string, sign?: string) => string} degrees
 * @property {(name: string) => string} unless
 * @property {(waits: boolean) => string} body
 */

/**
 * In `words`, {NAME=5} is a number, {NAME?} a condition, {NAME"hello"} text, {NAME:a=1|b=2} a list
 * of labels and their values, and {DO} the blocks inside it. Stored programs hold these names.
 * @typedef {object} Kind
 * @property {string} type
 * @property {string} words
 * @property {string} tip
 * @property {(parts: Parts) => string} python
 * @property {"Number" | "Boolean"} [gives] Left out, it is a statement.
 * @property {string} [sensor] What the robot must be fitted with.
 * @property {boolean} [isLast] Whether nothing can follow it.
 */

export const START = "when_run";

const SIDE = "{SIDE:left=0|right=-1}";
const AXIS = "{AXIS:x=x|y=y}";
const COLOURS = ["black", "white", "grey", "red", "orange", "yellow", "green", "blue", "purple"];

/** @type {Kind[]} */
export const MOVING = [
  {
    type: "drive",
    words: "drive {WAY:forward=+|backward=-} {CM=30} cm",
    tip: "Drives straight, and goes on to the next block when it is there.",
    python: (it) => `robot.drive(${it.cm("CM", it.field("WAY"))})`,
  },
  {
    type: "turn",
    words: "turn {WAY:left=+|right=-} {DEGREES=90} degrees",
    tip: "Turns on the spot, and goes on to the next block when it has.",
    python: (it) => `robot.turn(${it.degrees("DEGREES", it.field("WAY"))})`,
  },
  {
    type: "start_driving",
    words: "start driving {WAY:forward=+|backward=-} at {SPEED=15} cm/s",
    tip: "Goes on to the next block at once. The robot keeps driving until it is told otherwise.",
    python: (it) => `robot.steer(${it.cm("SPEED", it.field("WAY"))}, 0)`,
  },
  {
    type: "steer",
    words: "steer at {SPEED=15} cm/s, {TURN=30} degrees/s left",
    tip: "Keeps driving in a curve. Below 0, it turns right.",
    python: (it) => `robot.steer(${it.cm("SPEED")}, ${it.degrees("TURN")})`,
  },
  {
    type: "wheels",
    words: "wheels left {LEFT=10} right {RIGHT=10} cm/s",
    tip: "Keeps each wheel rolling at its own speed. The robot curves toward the slower one.",
    python: (it) => `robot.wheels(${it.cm("LEFT")}, ${it.cm("RIGHT")})`,
  },
  { type: "stop", words: "stop moving", tip: "Stops the wheels.", python: () => "robot.stop()" },
  {
    type: "gripper",
    words: "{STATE:close=True|open=False} the gripper",
    tip: "Closing it picks up whatever is between its jaws.",
    sensor: "gripper",
    python: (it) => `robot.gripper(${it.field("STATE")})\nrobot.wait(0.3)`,
  },
  {
    type: "hatch",
    words: "{STATE:close=True|open=False} the hatch",
    tip: "Closing it traps a ball that is under it.",
    sensor: "hatch",
    python: (it) => `robot.hatch(${it.field("STATE")})\nrobot.wait(0.3)`,
  },
];

/** @type {Kind[]} */
export const CONTROL = [
  {
    type: "wait",
    words: "wait {SECONDS=1} seconds",
    tip: "Lets time pass. The wheels go on as they were.",
    python: (it) => `robot.wait(${it.number("SECONDS")})`,
  },
  {
    type: "wait_until",
    words: "wait until {UNTIL?}",
    tip: "Lets time pass until this is true. The wheels go on as they were.",
    python: (it) => `while ${it.unless("UNTIL")}:\n    robot.wait()`,
  },
  {
    type: "repeat",
    words: "repeat {TIMES=4} times {DO}",
    tip: "Runs the blocks inside it this many times.",
    python: (it) => `for _ in range(${whole(it.number("TIMES"))}):\n${it.body(false)}`,
  },
  {
    type: "repeat_until",
    words: "repeat until {UNTIL?} {DO}",
    tip: "Runs the blocks inside it again and again, until this is true.",
    python: (it) => `while ${it.unless("UNTIL")}:\n${it.body(true)}`,
  },
  {
    type: "forever",
    words: "forever {DO}",
    tip: "Runs the blocks inside it again and again, until the run is over.",
    isLast: true,
    python: (it) => `while True:\n${it.body(true)}`,
  },
  {
    type: "end",
    words: "end the program",
    tip: "The robot stops, and does nothing more.",
    isLast: true,
    python: () => "raise SystemExit",
  },
];

/** @type {Kind[]} */
export const SHOWING = [
  {
    type: "say",
    words: 'say {WORDS"Hello!"}',
    tip: "Shows these words over the arena.",
    python: (it) => `robot.say(${it.text("WORDS")})`,
  },
  {
    type: "print",
    words: 'print {WORDS"value:"} {VALUE=0}',
    tip: "Writes a line under the blocks. Drop a sensor on the number to see what it reads.",
    python: (it) => `print(${it.text("WORDS")}, ${it.number("VALUE")})`,
  },
  {
    type: "plot",
    words: 'plot {VALUE=0} as {WORDS"value"}',
    tip: "Adds a number to a chart. Put it in a loop.",
    python: (it) => `robot.plot(${it.text("WORDS")}, ${it.number("VALUE")})`,
  },
];

/** @type {Kind[]} */
export const MATHS = [
  {
    type: "absolute",
    words: "size of {VALUE=-5}",
    tip: "The number without its sign.",
    gives: "Number",
    python: (it) => `abs(${it.number("VALUE")})`,
  },
];

/** @type {(gives: Kind["gives"]) => (sensor: string | undefined, type: string, words: string, tip: string, python: Kind["python"]) => Kind} */
const reading = (gives) => (sensor, type, words, tip, python) => {
  return { sensor, type, words, tip, python, gives };
};
const [number, whether] = [reading("Number"), reading("Boolean")];
const NOTHING = "With nothing there, it is 999.";

/** @type {Kind[]} */
// prettier-ignore
export const SENSING = [
  number("ultrasonic", "echo", "distance ahead in cm", `To the nearest thing in front. ${NOTHING}`,
    () => "centimetres(robot.echo())"),
  whether("floor", "floor_is", `${SIDE} sensor sees {COLOUR:${COLOURS.map((it) => `${it}=${it}`).join("|")}}`, "Whether the floor under it has this colour.",
    (it) => `robot.floor_colours()[${it.field("SIDE")}] == "${it.field("COLOUR")}"`),
  number("floor", "brightness", `${SIDE} brightness`, "Of the floor under that sensor: 0 is black, and 100 is white.",
    (it) => `100 * robot.reflectance()[${it.field("SIDE")}]`),
  whether("bumper", "bumped", "bumped", "Whether it is touching something.",
    () => "robot.bumped()"),
  whether("gripper", "holding", "holding something", "Whether the gripper has an object.",
    () => "robot.holding()"),
  number("gyro", "gyro", "degrees turned", "To the left, since the start.",
    () => "degrees(robot.gyro())"),
  number("encoders", "rolled", `cm rolled by ${SIDE} wheel`, "Since the start.",
    (it) => `100 * robot.encoders()[${it.field("SIDE")}]`),
  number(undefined, "time", "seconds since the start", "The time in the run.",
    () => "robot.time()"),
  number("goal", "goal_distance", "distance to the goal in cm", `To the zone of the next goal. ${NOTHING}`,
    () => "centimetres(robot.goal_distance())"),
  number("goal", "goal_bearing", "direction of the goal in degrees", "From straight ahead. Above 0, it is to the left.",
    () => "degrees(robot.goal_bearing() or 0)"),
  number("compass", "compass", "compass in degrees", "0 is to the right of the screen, and 90 is up.",
    () => "degrees(robot.compass())"),
  number("ranges", "range", "sonar cm at {DEGREES=0} degrees left", "The reading of the nearest sonar to that direction.",
    (it) => `100 * robot.range_at(${it.degrees("DEGREES")})`),
  number("lidar", "lidar", "lidar cm at {DEGREES=0} degrees left", "The reading of the nearest ray to that direction.",
    (it) => `100 * lidar_at(${it.degrees("DEGREES")})`),
  number("wall", "wall", "distance to the side wall in cm", NOTHING,
    () => "centimetres(robot.wall())"),
  whether("colour", "sees_wall", "a wall is just ahead", "By the colour sensor, which cannot tell a wall from a robot.",
    () => "robot.sees_wall()"),
  whether("camera", "sees_robot", "the camera sees a robot", "Whether any other robot is in view.",
    () => "bool(robot.sightings())"),
  number("camera", "robot_distance", "distance to that robot in cm", NOTHING,
    () => 'centimetres(first(robot.sightings(), "distance"))'),
  number("camera", "robot_bearing", "direction of that robot in degrees", "From straight ahead. Above 0, it is to the left.",
    () => 'degrees(first(robot.sightings(), "bearing") or 0)'),
  number("neighbours", "neighbours", "robots close by", "How many there are.",
    () => "len(robot.neighbours())"),
  number("landmarks", "landmark_distance", 'cm to landmark {NAME"A"}', "Out of sight, it is 999.",
    (it) => `centimetres(first(landmarks_called(${it.text("NAME")}), "distance"))`),
  number("landmarks", "landmark_bearing", 'degrees to landmark {NAME"A"}', "From straight ahead. Above 0, it is to the left.",
    (it) => `degrees(first(landmarks_called(${it.text("NAME")}), "bearing") or 0)`),
  number("odometry", "odometry", `${AXIS} by the wheels in cm`, "From the start: x is the way that it first faced, and y is to the left of that.",
    (it) => `100 * robot.odometry().${it.field("AXIS")}`),
  number("gps", "gps", `${AXIS} by GPS in cm`, "With no fix, it is 999.",
    (it) => `centimetres(getattr(robot.gps(), "${it.field("AXIS")}", None))`),
  number("localiser", "estimate", `${AXIS} by the localiser in cm`, "Where its particle filter thinks that it is.",
    (it) => `centimetres(getattr(robot.estimate(), "${it.field("AXIS")}", None))`),
  number("slam", "slam", `${AXIS} by SLAM in cm`, "Where it is on the map that it is making.",
    (it) => `centimetres(getattr(robot.slam_pose(), "${it.field("AXIS")}", None))`),
  number("dirt", "dirt", "grains of dirt picked up", "Just now.",
    () => "robot.dirt()"),
  number("signal", "signal", "strength of the beacon", "In decibels. It is higher nearer to the beacon.",
    () => "robot.signal() or 0"),
  number(undefined, "battery", "battery in %", "With no battery to run down, it is 100.",
    () => "battery_percent()"),
  { sensor: "radio", type: "send", words: "send {VALUE=1} by radio", tip: "To the other robots of its own side.",
    python: (it) => `robot.send([${it.number("VALUE")}])` },
  whether("radio", "has_message", "a message has just come", "It is there only for a moment, so wait until this is true.",
    () => "bool(robot.messages())"),
  number("radio", "message", "number in that message", "With no message, it is 0.",
    () => '(first(robot.messages(), "numbers") or [0])[0]'),
  { sensor: "link", type: "send_byte", words: "send byte {VALUE=1} to the referee", tip: "A whole number from 0 to 255.",
    python: (it) => `robot.send_bytes([${whole(it.number("VALUE"))}])` },
  number("link", "byte", "byte from the referee", "The first of what has just come, or else 0.",
    () => "(robot.mail() or [[0]])[0][0]"),
];

export const KINDS = [...MOVING, ...CONTROL, ...SHOWING, ...MATHS, ...SENSING];

/** The functions that those call, by name. A program gets only those that it needs. */
export const HELPERS = {
  centimetres: "(metres):\n    return 999 if metres is None else 100 * metres",
  first: "(readings, field):\n    return getattr(readings[0], field) if readings else None",
  landmarks_called: "(name):\n    return [it for it in robot.landmarks() if it.name == name]",
  lidar_at:
    "(bearing):\n    rays = zip(robot.lidar_bearings(), robot.lidar())\n" +
    "    return min(rays, key=lambda ray: abs(remainder(ray[0] - bearing, tau)))[1]",
  battery_percent: "():\n    return 100 if robot.battery() is None else 100 * robot.battery()",
};

/** @param {string} python */
function whole(python) {
  return /^-?\d+$/.test(python) ? python : `int(${python})`;
}
