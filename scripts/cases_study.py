"""Makes or resumes the run of scripts/cases-study.sh, which starts the servers and installs what this needs."""

import argparse
import csv
import json
import urllib.request
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

import shotclock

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
# Cosines are multiplied by this before the softmax. It was fixed beforehand, and not tuned on these cases.
SHARPNESS = 20.0


class NearestOption:
    """A player that favours the option whose words are nearest in meaning to the case's text."""

    def __init__(self, model_folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(model_folder / "tokenizer.json"))
        options = onnxruntime.SessionOptions()
        # One thread needs no pool, which would spin between calls and slow the other models.
        options.intra_op_num_threads = 1
        self.model = onnxruntime.InferenceSession(model_folder / "onnx/model.onnx", options)
        self.option_vectors: dict[str, NDArray[np.float64]] = {}

    def answer(self, ask: shotclock.Ask) -> shotclock.Answer:
        (question,) = ask["questions"]
        options = [option["id"] for option in question["options"]]
        for option in options:
            if option not in self.option_vectors:
                self.option_vectors[option] = self.embed(option.replace("_", " "))
        cosines = np.stack([self.option_vectors[option] for option in options]) @ self.embed(ask["state"]["text"])
        weights = np.exp(SHARPNESS * cosines)
        probabilities = dict(zip(options, (weights / weights.sum()).tolist(), strict=True))
        return {question["id"]: {"choice": options[int(cosines.argmax())], "probabilities": probabilities}}

    def embed(self, text: str) -> NDArray[np.float64]:
        """The mean of the tokens' vectors, scaled to a length of 1."""
        padded = self.tokenizer.encode(text)
        ids = np.array([padded.ids[: sum(padded.attention_mask)]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self.model.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), dtype=np.float64)


def download_cases(path: Path) -> Path:
    """Writes the banking queries of CLINC150's test set as a CSV file."""
    with urllib.request.urlopen(CLINC_URL, timeout=60) as reply:
        rows = [(text, intent) for text, intent in json.load(reply)["test"] if intent in BANKING_INTENTS]
    if len(rows) != CASES:
        raise SystemExit(f"{CLINC_URL} has {len(rows)} banking queries in its test set, where {CASES} were expected")
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "intent"), *rows])
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("embedding_model", type=Path)
    parser.add_argument("players", nargs="+", metavar="NAME=SPEC")
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--limit", type=int, default=CASES)
    arguments = parser.parse_args()

    functions = {"all-MiniLM-L6-v2": NearestOption(arguments.embedding_model).answer}
    if arguments.run.exists():
        print(shotclock.resume(arguments.run, functions, limit=arguments.limit))
        return
    players: dict[str, str | Callable[[shotclock.Ask], shotclock.Answer]] = {**functions}
    players.update(player.split("=", 1) for player in arguments.players)
    cases = arguments.cases or download_cases(arguments.run.with_name("clinc-banking.csv"))
    print(shotclock.run(cases, players, label="intent", limit=arguments.limit, out=arguments.run))


if __name__ == "__main__":
    main()
