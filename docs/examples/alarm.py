import json
import sys

from gpiozero import LED

lamp = LED(18)

for line in sys.stdin:
    event = json.loads(line)
    if event["event"] == "verdict" and event["exceeded"]:
        lamp.on()
    elif event["event"] in ("turn", "undo"):
        lamp.off()
