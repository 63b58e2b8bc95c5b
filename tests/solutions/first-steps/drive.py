from botyard import robot

robot.drive(0.9)

# blocks c7e62dc3 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":90}}}}}}}]}}
