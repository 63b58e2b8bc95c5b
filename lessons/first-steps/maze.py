#! needs: ultrasonic
from math import radians

from botyard import robot


def centimetres(metres):
    return 999 if metres is None else 100 * metres


robot.steer(0.2, 0)
while not (centimetres(robot.echo()) < 20):
    robot.wait()
robot.stop()
robot.turn(radians(90))

# blocks 4d42dfc2 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"start_driving","fields":{"WAY":"+"},"inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":20}}}},"next":{"block":{"type":"wait_until","inputs":{"UNTIL":{"block":{"type":"logic_compare","fields":{"OP":"LT"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"echo"}},"B":{"shadow":{"type":"math_number","fields":{"NUM":20}}}}}}},"next":{"block":{"type":"stop","next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}}}}}}}}}}}]}}
