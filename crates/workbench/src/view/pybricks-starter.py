#! A Pybricks program. It runs here and, unchanged, on a LEGO hub.
from pybricks.hubs import PrimeHub
from pybricks.parameters import Color, Direction, Icon, Port
from pybricks.pupdevices import Motor, UltrasonicSensor
from pybricks.robotics import DriveBase
from pybricks.tools import wait

hub = PrimeHub()
left = Motor(Port.A, Direction.COUNTERCLOCKWISE)
right = Motor(Port.B)
eyes = UltrasonicSensor(Port.C)
base = DriveBase(left, right, wheel_diameter=56, axle_track=112)

for _ in range(4):
    hub.light.on(Color.GREEN)
    hub.display.icon(Icon.ARROW_UP)
    base.straight(600, wait=False)
    while not base.done() and eyes.distance() > 150:
        wait(10)
    base.stop()

    print("Turning after", base.distance(), "mm")
    hub.light.on(Color.ORANGE)
    hub.display.icon(Icon.ARROW_LEFT)
    base.turn(-90)

hub.display.icon(Icon.HAPPY)
hub.speaker.beep()
