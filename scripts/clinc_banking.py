"""Prints the banking queries of CLINC150's test set as CSV."""

import csv
import json
import sys
import urllib.request

CLINC_URL = "https://raw.githubusercontent.com/clinc/oos-eval/master/data/data_full.json"
BANKING_INTENTS = {
    "account_blocked",
    "balance",
    "bill_balance",
    "bill_due",
    "freeze_account",
    "interest_rate",
    "min_payment",
    "order_checks",
    "pay_bill",
    "pin_change",
    "report_fraud",
    "routing",
    "spending_history",
    "transactions",
    "transfer",
}
CASES = 450

with urllib.request.urlopen(CLINC_URL, timeout=60) as reply:
    rows = [(text, intent) for text, intent in json.load(reply)["test"] if intent in BANKING_INTENTS]
if len(rows) != CASES:
    raise SystemExit(f"{CLINC_URL} has {len(rows)} banking queries in its test set, where {CASES} were expected")
csv.writer(sys.stdout).writerows([("text", "intent"), *rows])
