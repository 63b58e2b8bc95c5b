#! needs: floor, gripper, ultrasonic
from botyard import robot


def centimetres(metres):
    return 999 if metres is None else 100 * metres


robot.steer(0.15, 0)
while not (centimetres(robot.echo()) < 4):
    robot.wait()
robot.stop()
robot.gripper(True)
robot.wait(0.3)
robot.steer(-0.15, 0)
while not (robot.floor_colours()[0] == "green"):
    robot.wait()
robot.drive(-0.2)

# blocks e8fb17ad {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"start_driving","fields":{"WAY":"+"},"inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"wait_until","inputs":{"UNTIL":{"block":{"type":"logic_compare","fields":{"OP":"LT"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"echo"}},"B":{"shadow":{"type":"math_number","fields":{"NUM":4}}}}}}},"next":{"block":{"type":"stop","next":{"block":{"type":"gripper","fields":{"STATE":"True"},"next":{"block":{"type":"start_driving","fields":{"WAY":"-"},"inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"wait_until","inputs":{"UNTIL":{"block":{"type":"floor_is","fields":{"SIDE":"0","COLOUR":"green"}}}},"next":{"block":{"type":"drive","fields":{"WAY":"-"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":20}}}}}}}}}}}}}}}}}}}]}}
