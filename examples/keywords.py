"""Routes the tickets in tickets.csv by their words. It stands in for the rules that a model might replace.

shotclock run examples/tickets.csv --label team 'exec:python3 examples/keywords.py'
"""

import json
import sys

KEYWORDS = {
    "billing": ["charge", "invoice", "pay", "price", "bill", "receipt", "請求"],
    "shipping": ["parcel", "package", "deliver", "ship", "track", "courier", "配達"],
    "returns": ["return", "refund", "exchange", "broken", "warranty", "返品"],
    "account": ["password", "account", "login", "sign", "email", "ログイン"],
}

for line in sys.stdin.buffer:
    text = json.loads(line)["state"]["text"].lower()
    # Every team starts with a little weight, so that a ticket with no keyword gets an unsure answer.
    weights = {team: 0.1 + sum(word in text for word in words) for team, words in KEYWORDS.items()}
    probabilities = {team: weight / sum(weights.values()) for team, weight in weights.items()}
    choice = max(weights, key=weights.__getitem__)
    print(json.dumps({"team": {"choice": choice, "probabilities": probabilities}}), flush=True)
