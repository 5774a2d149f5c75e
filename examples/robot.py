"""A simulator: keep a robot in the middle of a corridor while gusts push it sideways."""

import json
import random
import sys
from typing import Any

PUSH = {"LEFT": -3.0, "NONE": 0.0, "RIGHT": 3.0}
TICK_SECONDS = 0.05
DESCRIPTION = {
    "name": "corridor",
    "brief": "Keep a robot near x=0 while gusts push it. Walls at x=-1 and x=1 end the run. Right is positive.",
    "tick_ms": 1000 * TICK_SECONDS,
    "max_ticks": 200,
    "questions": [{"id": "push", "text": "Which way do you push?", "options": list(PUSH)}],
    "idle": {"push": "NONE"},
    "score_range": [0, 200],
}


class Corridor:
    def __init__(self, seed: int) -> None:
        self.gusts = random.Random(seed)
        self.x = self.gusts.uniform(-0.3, 0.3)
        self.speed = 0.0

    def state(self) -> dict[str, float]:
        return {"x": round(self.x, 2), "speed": round(self.speed, 2)}

    def step(self, push: str, ticks: int) -> dict[str, Any]:
        reward, taken = 0.0, 0
        while taken < ticks and abs(self.x) < 1:
            self.speed += (PUSH[push] + self.gusts.gauss(0, 3)) * TICK_SECONDS
            self.x += self.speed * TICK_SECONDS
            reward += max(0, 1 - abs(self.x))
            taken += 1
        return {"state": self.state(), "reward": reward, "done": abs(self.x) >= 1, "ticks": taken}


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "describe":
        answer = DESCRIPTION
    elif request["op"] == "reset":
        corridor = Corridor(request["seed"])
        answer = {"state": corridor.state()}
    else:
        answer = corridor.step(request["action"]["push"], request["ticks"])
    print(json.dumps(answer), flush=True)
