from botyard import robot

robot.steer(0.15, 0)
robot.wait(3)
robot.stop()

# blocks cb0ae4eb {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"start_driving","fields":{"WAY":"+"},"inputs":{"SPEED":{"shadow":{"type":"math_number","fields":{"NUM":15}}}},"next":{"block":{"type":"wait","inputs":{"SECONDS":{"shadow":{"type":"math_number","fields":{"NUM":3}}}},"next":{"block":{"type":"stop"}}}}}}}]}}
