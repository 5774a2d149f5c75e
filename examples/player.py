"""Try it: shotclock run hockey cpu "exec:python3 examples/player.py"."""

import json
import sys

FAVOURITES = ["BANK_LEFT", "STRAIGHT"]

for line in sys.stdin:
    ask = json.loads(line)  # The rules are in ask["brief"], the table in ask["state"].
    answer: dict[str, str] = {}
    for question in ask["questions"]:
        ids = [option["id"] for option in question["options"]]
        liked = [option for option in ids if option in FAVOURITES]
        if liked:
            answer[question["id"]] = liked[0]
        elif question["kind"] == "score":  # Levels run from lowest to highest.
            answer[question["id"]] = ids[-1]
        else:
            answer[question["id"]] = ids[len(ids) // 2]
    print(json.dumps(answer), flush=True)  # Unflushed, the answer never leaves.
