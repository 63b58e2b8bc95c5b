#! needs: floor
from botyard import robot

robot.steer(0.15, 0)
while not (robot.floor_colours()[0] == "blue"):
    robot.wait()
robot.stop()

# blocks 10322bb5 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"start_driving","fields":{"WAY":"+"},"inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"wait_until","inputs":{"UNTIL":{"block":{"type":"floor_is","fields":{"SIDE":"0","COLOUR":"blue"}}}},"next":{"block":{"type":"stop"}}}}}}}]}}
