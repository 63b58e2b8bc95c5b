#! needs: ultrasonic
from botyard import robot


def centimetres(metres):
    return 999 if metres is None else 100 * metres


robot.drive(0.15)
robot.steer(0.1, 0)
while not (centimetres(robot.echo()) < 4):
    robot.wait()
robot.stop()

# blocks 7eaf3c63 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"start_driving","fields":{"WAY":"+"},"inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":10}}}},"next":{"block":{"type":"wait_until","inputs":{"UNTIL":{"block":{"type":"logic_compare","fields":{"OP":"LT"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"echo"}},"B":{"shadow":{"type":"math_number","fields":{"NUM":4}}}}}}},"next":{"block":{"type":"stop"}}}}}}}}}]}}
