from math import radians

from botyard import robot

robot.drive(0.6)
robot.turn(radians(90))

# blocks e8f5714f {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":60}}}},"next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}}}}}}}]}}
