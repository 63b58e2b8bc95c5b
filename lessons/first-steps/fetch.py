#! needs: gripper
from botyard import robot

robot.drive(0.4)
robot.gripper(True)
robot.wait(0.3)
robot.drive(-0.4)

# blocks 6e6829d1 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":40}}}},"next":{"block":{"type":"gripper","fields":{"STATE":"True"},"next":{"block":{"type":"drive","fields":{"WAY":"-"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":40}}}}}}}}}}}]}}
