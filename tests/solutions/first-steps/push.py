from math import radians

from botyard import robot

robot.turn(radians(-90))
robot.drive(0.3)
robot.turn(radians(90))
robot.drive(0.7)
robot.turn(radians(90))
robot.drive(0.7)
robot.drive(-0.4)
robot.turn(radians(90))
robot.drive(0.7)

# blocks d26d82e7 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"turn","fields":{"WAY":"-"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}},"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":30}}}},"next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}},"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":70}}}},"next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}},"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":70}}}},"next":{"block":{"type":"drive","fields":{"WAY":"-"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":40}}}},"next":{"block":{"type":"turn","fields":{"WAY":"+"},"inputs":{"DEGREES":{"shadow":{"type":"math_number","fields":{"NUM":90}}}},"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":70}}}}}}}}}}}}}}}}}}}}}}}]}}
