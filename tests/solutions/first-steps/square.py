from math import radians

from botyard import robot

for _ in range(4):
    robot.drive(0.6)
    robot.turn(radians(90))

# blocks 1395e9c {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"repeat","inputs":{"TIMES":{"shadow":{"type":"math_number","fields":{"NUM":4}}},"DO":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":60}}}},"next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}}}}}}}}}}]}}
