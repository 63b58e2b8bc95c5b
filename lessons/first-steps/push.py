from botyard import robot

robot.drive(1.1)

# blocks 6547782 {"blocks":{"languageVersion":0,"blocks":[{"type":"when_run","x":24,"y":40,"next":{"block":{"type":"drive","fields":{"WAY":"+"},"inputs":{"CM":{"shadow":{"type":"math_number","fields":{"NUM":110}}}}}}}]}}
