"""A player that reads the label from the end of the text, and is more often right the higher its argument is."""

import json
import random
import sys

skill = int(sys.argv[1])
chance = random.Random(skill)
for line in sys.stdin:
    label = int(json.loads(line)["state"]["text"][-1])
    sureness = chance.uniform(0.5 + skill / 25, 1)
    choice, other = (label, (label + 1) % 8) if chance.random() < sureness else ((label + 1) % 8, label)
    answer = {"choice": str(choice), "probabilities": {str(choice): sureness, str(other): 1 - sureness}}
    print(json.dumps({"team": answer}), flush=True)
