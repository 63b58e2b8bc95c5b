#! needs: bumper, camera, colour, compass, dirt, encoders, floor, goal, gps, gripper, gyro, hatch, landmarks, lidar, link, localiser, neighbours, odometry, radio, ranges, signal, slam, ultrasonic, wall
import random
from math import degrees, radians, remainder, tau

from botyard import robot


def battery_percent():
    return 100 if robot.battery() is None else 100 * robot.battery()


def lidar_at(bearing):
    rays = zip(robot.lidar_bearings(), robot.lidar())
    return min(rays, key=lambda ray: abs(remainder(ray[0] - bearing, tau)))[1]


def landmarks_called(name):
    return [it for it in robot.landmarks() if it.name == name]


def first(readings, field):
    return getattr(readings[0], field) if readings else None


def centimetres(metres):
    return 999 if metres is None else 100 * metres


def two():
    global error
    return 2


def follow():
    global error
    robot.steer(0.22, radians((100 * robot.reflectance()[-1] - 100 * robot.reflectance()[0]) * 2))


error = 0
robot.drive(0.3)
robot.turn(radians(90))
robot.steer(0.15, 0)
robot.steer(0.15, radians(30))
robot.wheels(0.1, 0.1)
robot.stop()
robot.gripper(True)
robot.wait(0.3)
robot.hatch(True)
robot.wait(0.3)
print("echo", centimetres(robot.echo()))
print("floor_is", robot.floor_colours()[0] == "black")
print("brightness", 100 * robot.reflectance()[0])
print("bumped", robot.bumped())
print("holding", robot.holding())
print("gyro", degrees(robot.gyro()))
print("rolled", 100 * robot.encoders()[0])
print("time", robot.time())
print("goal_distance", centimetres(robot.goal_distance()))
print("goal_bearing", degrees(robot.goal_bearing() or 0))
print("compass", degrees(robot.compass()))
print("range", 100 * robot.range_at(radians(0)))
print("lidar", 100 * lidar_at(radians(0)))
print("wall", centimetres(robot.wall()))
print("sees_wall", robot.sees_wall())
print("sees_robot", bool(robot.sightings()))
print("robot_distance", centimetres(first(robot.sightings(), "distance")))
print("robot_bearing", degrees(first(robot.sightings(), "bearing") or 0))
print("neighbours", len(robot.neighbours()))
print("landmark_distance", centimetres(first(landmarks_called("A"), "distance")))
print("landmark_bearing", degrees(first(landmarks_called("A"), "bearing") or 0))
print("odometry", 100 * robot.odometry().x)
print("gps", centimetres(getattr(robot.gps(), "x", None)))
print("estimate", centimetres(getattr(robot.estimate(), "x", None)))
print("slam", centimetres(getattr(robot.slam_pose(), "x", None)))
print("dirt", robot.dirt())
print("signal", robot.signal() or 0)
print("battery", battery_percent())
robot.send([1])
print("has_message", bool(robot.messages()))
print("message", (first(robot.messages(), "numbers") or [0])[0])
robot.send_bytes([1])
print("byte", (robot.mail() or [[0]])[0][0])
robot.wait(1)
for _ in range(4):
    pass
if False:
    pass
if False:
    pass
else:
    pass
print("logic_compare", 0 < 20)
print("math_arithmetic", 1 + 1)
print("logic_operation", False and False)
print("logic_negate", not True)
print("math_random_int", random.randint(1, 10))
print("math_number", 0)
print("logic_boolean", True)
print("absolute", abs(-5))
robot.say("Hello!")
print("value:", 0)
robot.plot("value", 0)
while not True:
    robot.wait()
while not True:
    robot.stop()
    robot.wait()
error = two()
error += 1
follow()
print("the \"end\":", error)
while True:
    raise SystemExit
    robot.wait()

# blocks c5a86f91 {"blocks":{"languageVersion":0,"blocks":[{"type":"procedures_defnoreturn","x":24,"y":620,"fields":{"NAME":"follow"},"inputs":{"STACK":{"block":{"type":"steer","inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":22}}},"TURN":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"MULTIPLY"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"MINUS"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"-1"}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"0"}}}}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":2}}}}}}}}}}},{"type":"procedures_defreturn","x":600,"y":24,"fields":{"NAME":"two"},"inputs":{"RETURN":{"shadow":{"type":"math_number","fields":{"NUM":2}}}}},{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":30}}}},"next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}},"next":{"block":{"type":"start_driving","fields":{"WAY":"+"},"inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"steer","inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":15}}},"TURN":{"shadow":{"type":"math_number","fields":{"NUM":30}}}},"next":{"block":{"type":"wheels","inputs":{"LEFT":{"shadow":{"type":"math_number","fields":{"NUM":10}}},"RIGHT":{"shadow":{"type":"math_number","fields":{"NUM":10}}}},"next":{"block":{"type":"stop","next":{"block":{"type":"gripper","fields":{"STATE":"True"},"next":{"block":{"type":"hatch","fields":{"STATE":"True"},"next":{"block":{"type":"print","fields":{"WORDS":"echo"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"echo"}}},"next":{"block":{"type":"print","fields":{"WORDS":"floor_is"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"floor_is","fields":{"SIDE":"0","COLOUR":"black"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"brightness"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"0"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"bumped"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"bumped"}}},"next":{"block":{"type":"print","fields":{"WORDS":"holding"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"holding"}}},"next":{"block":{"type":"print","fields":{"WORDS":"gyro"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"gyro"}}},"next":{"block":{"type":"print","fields":{"WORDS":"rolled"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"rolled","fields":{"SIDE":"0"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"time"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"time"}}},"next":{"block":{"type":"print","fields":{"WORDS":"goal_distance"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"goal_distance"}}},"next":{"block":{"type":"print","fields":{"WORDS":"goal_bearing"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"goal_bearing"}}},"next":{"block":{"type":"print","fields":{"WORDS":"compass"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"compass"}}},"next":{"block":{"type":"print","fields":{"WORDS":"range"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"range","inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":0}}}}}}},"next":{"block":{"type":"print","fields":{"WORDS":"lidar"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"lidar","inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":0}}}}}}},"next":{"block":{"type":"print","fields":{"WORDS":"wall"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"wall"}}},"next":{"block":{"type":"print","fields":{"WORDS":"sees_wall"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"sees_wall"}}},"next":{"block":{"type":"print","fields":{"WORDS":"sees_robot"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"sees_robot"}}},"next":{"block":{"type":"print","fields":{"WORDS":"robot_distance"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"robot_distance"}}},"next":{"block":{"type":"print","fields":{"WORDS":"robot_bearing"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"robot_bearing"}}},"next":{"block":{"type":"print","fields":{"WORDS":"neighbours"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"neighbours"}}},"next":{"block":{"type":"print","fields":{"WORDS":"landmark_distance"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"landmark_distance","fields":{"NAME":"A"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"landmark_bearing"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"landmark_bearing","fields":{"NAME":"A"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"odometry"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"odometry","fields":{"AXIS":"x"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"gps"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"gps","fields":{"AXIS":"x"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"estimate"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"estimate","fields":{"AXIS":"x"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"slam"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"slam","fields":{"AXIS":"x"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"dirt"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"dirt"}}},"next":{"block":{"type":"print","fields":{"WORDS":"signal"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"signal"}}},"next":{"block":{"type":"print","fields":{"WORDS":"battery"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"battery"}}},"next":{"block":{"type":"send","inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":1}}}},"next":{"block":{"type":"print","fields":{"WORDS":"has_message"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"has_message"}}},"next":{"block":{"type":"print","fields":{"WORDS":"message"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"message"}}},"next":{"block":{"type":"send_byte","inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":1}}}},"next":{"block":{"type":"print","fields":{"WORDS":"byte"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"byte"}}},"next":{"block":{"type":"wait","inputs":{"SECONDS":{"shadow":{"type":"math_number","fields":{"NUM":1}}}},"next":{"block":{"type":"repeat","inputs":{"TIMES":{"shadow":{"type":"math_number","fields":{"NUM":4}}}},"next":{"block":{"type":"controls_if","next":{"block":{"type":"controls_ifelse","next":{"block":{"type":"print","fields":{"WORDS":"logic_compare"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"logic_compare","fields":{"OP":"LT"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":20}}}}}}},"next":{"block":{"type":"print","fields":{"WORDS":"math_arithmetic"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"ADD"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":1}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":1}}}}}}},"next":{"block":{"type":"print","fields":{"WORDS":"logic_operation"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"logic_operation","fields":{"OP":"AND"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"logic_negate"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"logic_negate"}}},"next":{"block":{"type":"print","fields":{"WORDS":"math_random_int"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_random_int","inputs":{"FROM":{"shadow":{"type":"math_number","fields":{"NUM":1}}},"TO":{"shadow":{"type":"math_number","fields":{"NUM":10}}}}}}},"next":{"block":{"type":"print","fields":{"WORDS":"math_number"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_number","fields":{"NUM":0}}}},"next":{"block":{"type":"print","fields":{"WORDS":"logic_boolean"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"logic_boolean","fields":{"BOOL":"TRUE"}}}},"next":{"block":{"type":"print","fields":{"WORDS":"absolute"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"absolute","inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":-5}}}}}}},"next":{"block":{"type":"say","fields":{"WORDS":"Hello!"},"next":{"block":{"type":"print","fields":{"WORDS":"value:"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}}}},"next":{"block":{"type":"plot","fields":{"WORDS":"value"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}}}},"next":{"block":{"type":"wait_until","inputs":{"UNTIL":{"block":{"type":"logic_boolean","fields":{"BOOL":"TRUE"}}}},"next":{"block":{"type":"repeat_until","inputs":{"UNTIL":{"block":{"type":"logic_boolean","fields":{"BOOL":"TRUE"}}},"DO":{"block":{"type":"stop"}}},"next":{"block":{"type":"variables_set","fields":{"VAR":{"id":"error"}},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"procedures_callreturn","extraState":{"name":"two"}}}},"next":{"block":{"type":"math_change","fields":{"VAR":{"id":"error"}},"inputs":{"DELTA":{"shadow":{"type":"math_number","fields":{"NUM":1}}}},"next":{"block":{"type":"procedures_callnoreturn","extraState":{"name":"follow"},"next":{"block":{"type":"print","fields":{"WORDS":"the \"end\":"},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"variables_get","fields":{"VAR":{"id":"error"}}}}},"next":{"block":{"type":"forever","inputs":{"DO":{"block":{"type":"end"}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}]},"variables":[{"name":"error","id":"error"}]}
