#! needs: floor
from botyard import robot

robot.drive(0.15)
while True:
    if 100 * robot.reflectance()[0] < 100 * robot.reflectance()[-1]:
        robot.wheels(0.03, 0.11)
    else:
        robot.wheels(0.11, 0.03)
    robot.wait()

# blocks f5fa0e80 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"forever","inputs":{"DO":{"block":{"type":"controls_ifelse","inputs":{"IF0":{"block":{"type":"logic_compare","fields":{"OP":"LT"},"inputs":{"A":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"0"}}},"B":{"shadow":{"type":"math_number","fields":{"NUM":0}},"block":{"type":"brightness","fields":{"SIDE":"-1"}}}}}},"DO0":{"block":{"type":"wheels","inputs":{"LEFT":{"shadow":{"type":"math_number","fields":{"NUM":3}}},"RIGHT":{"shadow":{"type":"math_number","fields":{"NUM":11}}}}}},"ELSE":{"block":{"type":"wheels","inputs":{"LEFT":{"shadow":{"type":"math_number","fields":{"NUM":11}}},"RIGHT":{"shadow":{"type":"math_number","fields":{"NUM":3}}}}}}}}}}}}}}}]}}
