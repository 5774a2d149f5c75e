"""A player in any language: shotclock run hockey cpu "exec:python3 examples/player.py"."""

import json
import sys

FAVOURITES = {"aim": "BANK_LEFT", "path": "STRAIGHT"}

for line in sys.stdin:
    ask = json.loads(line)  # The rules are in ask["brief"], and the position in ask["state"].
    answer: dict[str, str] = {}
    for question in ask["questions"]:
        ids = [option["id"] for option in question["options"]]
        favourite = FAVOURITES.get(question["id"].split(".")[-1])
        if favourite in ids:
            answer[question["id"]] = str(favourite)
        elif question["kind"] == "score":  # Levels run from lowest to highest.
            answer[question["id"]] = ids[-1]
        else:
            answer[question["id"]] = ids[len(ids) // 2]
    print(json.dumps(answer), flush=True)  # Without the flush, the answer never leaves.
