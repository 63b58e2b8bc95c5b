from botyard import robot

robot.drive(0.3)

# blocks 33d7cd3d {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":30}}}}}}}]}}
