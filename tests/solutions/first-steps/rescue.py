#! needs: floor, gripper, ultrasonic
from math import radians

from botyard import robot


def centimetres(metres):
    return 999 if metres is None else 100 * metres


def follow():
    robot.steer(0.22, radians((100 * robot.reflectance()[-1] - 100 * robot.reflectance()[0]) * 2))


robot.drive(0.15)
while not (centimetres(robot.echo()) < 4):
    follow()
    robot.wait()
robot.stop()
robot.gripper(True)
robot.wait(0.3)
robot.turn(radians(180))
while not (robot.floor_colours()[0] == "green"):
    follow()
    robot.wait()
robot.drive(0.2)

# blocks 279b0ae7 {"blocks":{"languageVersion":0,"blocks":[{"type":"procedures_defnoreturn","x":24,"y":620,"fields":{"NAME":"follow"},"inputs":{"STACK":{"block":{"type":"steer","inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":22}}},"TURN":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"MULTIPLY"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"MINUS"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"-1"}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"0"}}}}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":2}}}}}}}}}}},{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"repeat_until","inputs":{"UNTIL":{"block":{"type":"logic_compare","fields":{"OP":"LT"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"echo"}},"B":{"shadow":{"type":"math_number","fields":{"NUM":4}}}}}},"DO":{"block":{"type":"procedures_callnoreturn","extraState":{"name":"follow"}}}},"next":{"block":{"type":"stop","next":{"block":{"type":"gripper","fields":{"STATE":"True"},"next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":180}}}},"next":{"block":{"type":"repeat_until","inputs":{"UNTIL":{"block":{"type":"floor_is","fields":{"SIDE":"0","COLOUR":"green"}}},"DO":{"block":{"type":"procedures_callnoreturn","extraState":{"name":"follow"}}}},"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":20}}}}}}}}}}}}}}}}}}}]}}
