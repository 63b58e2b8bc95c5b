#! needs: floor
from math import radians

from botyard import robot

error = 0
while True:
    error = 100 * robot.reflectance()[-1] - 100 * robot.reflectance()[0]
    robot.steer(0.27, radians(error * 2))
    robot.wait()

# blocks bd052f3b {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"forever","inputs":{"DO":{"block":{"type":"variables_set","fields":{"VAR":{"id":"error"}},"inputs":{"VALUE":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"MINUS"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"-1"}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"0"}}}}}}},"next":{"block":{"type":"steer","inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":27}}},"TURN":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"math_arithmetic","fields":{"OP":"MULTIPLY"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"variables_get","fields":{"VAR":{"id":"error"}}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":2}}}}}}}}}}}}}}}]},"variables":[{"name":"error","id":"error"}]}
