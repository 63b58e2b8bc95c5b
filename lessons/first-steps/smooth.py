#! needs: floor
from math import radians

from botyard import robot

error = 0
while True:
    error = 100 * robot.reflectance()[-1] - 100 * robot.reflectance()[0]
    robot.steer(0.1, radians(0))
    robot.wait()

# blocks 98856c61 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"forever","inputs":{"DO":{"block":{"type":"variables_set","fields":{"VAR":{"id":"error"}},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"MINUS"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"-1"}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"0"}}}}}}},"next":{"block":{"type":"steer","inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":10}}},"TURN":{"shadow":{"type":"math_number","fields":{"NUM":0}}}}}}}}}}}}]},"variables":[{"name":"error","id":"error"}]}
