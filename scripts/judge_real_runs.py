"""Judges the reports that real-servers.sh saved in a folder, and prints their figures."""

import json
import sqlite3
import sys
from pathlib import Path
from typing import Any

# How far a model's median latency beside another may be from its median latency alone.
TOLERANCE = 0.2


def players_in(report: Path) -> dict[str, Any]:
    return {player["name"]: player for player in json.loads(report.read_text())["players"]}


def latencies_agree(folder: Path) -> bool:
    """Compares each model's latency in a shared run with its latency in a run of its own."""
    results = []
    for kind in ("drill", "match"):
        for name, together in players_in(folder / f"{kind}-together.json").items():
            alone = players_in(folder / f"{kind}-alone-{name}.json")[name]
            ratio = together["latency_ms"]["p50"] / alone["latency_ms"]["p50"]
            print(f"{kind} {name}: {describe(alone)} alone; {describe(together)} together; {ratio - 1:+.0%}")
            results.append(abs(ratio - 1) <= TOLERANCE)
    return bool(results) and all(results)


def answers_are_usable(folder: Path) -> bool:
    """Checks that every player gave some usable answers, and that its tokens were counted."""
    results = []
    for kind in ("drill", "match"):
        for name, player in players_in(folder / f"{kind}.json").items():
            print(f"{kind} {name}: {describe(player)}; failures: {player['failures']}")
            results.append(player["decisions"] > sum(player["failures"].values()) and player["input_tokens"] > 0)
    return bool(results) and all(results)


def longest_prompt(folder: Path) -> int:
    return int(sqlite3.connect(folder / "context.db").execute("SELECT max(input_tokens) FROM calls").fetchone()[0])


def describe(player: dict[str, Any]) -> str:
    return f"median {player['latency_ms']['p50']:.0f} ms over {player['decisions']} decisions"


if __name__ == "__main__":
    if sys.argv[1] == "tokens":
        print(longest_prompt(Path(sys.argv[2])))
        sys.exit()
    judge = {"latency": latencies_agree, "answers": answers_are_usable}[sys.argv[1]]
    passed = judge(Path(sys.argv[2]))
    print("PASS" if passed else "FAIL")
    sys.exit(0 if passed else 1)
