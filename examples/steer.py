"""A player for robot.py. It pushes against where the robot will be in half a second."""

import json
import sys

for line in sys.stdin:
    state = json.loads(line)["state"]
    ahead = state["x"] + state["speed"] / 2
    push = "NONE" if abs(ahead) < 0.05 else "LEFT" if ahead > 0 else "RIGHT"
    print(json.dumps({"push": push}), flush=True)
