"""Large files of labelled cases: the run with a mock model, and its report."""

import csv
import random
from functools import partial
from pathlib import Path

from measure import SHOTCLOCK, mock, shotclock, size_table, timed

USUAL_SIZE = 100_000
TEAMS = ["accounts", "billing", "cards", "fraud", "loans", "payments", "savings", "technical"]
WORDS = ["my", "card", "was", "charged", "twice", "please", "help", "with", "the", "transfer", "today", "account"]


def write_cases(path: Path, size: int) -> None:
    """Each text is different, and about as long as a short support message."""
    chance = random.Random(size)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "team"])
        for number in range(size):
            writer.writerow([f"Ticket {number}: {' '.join(chance.choices(WORDS, k=12))}", chance.choice(TEAMS)])


def play(size: int) -> tuple[float, float]:
    write_cases(Path(f"cases{size}.csv"), size)
    with mock() as url:
        ran = shotclock(f"run cases{size}.csv m=openai:m,url={url}/v1,concurrency=64 --label team --out cases{size}.db")
    return ran.wall, ran.peak_mb


def report(flags: str, size: int) -> tuple[float, float]:
    ran = shotclock(f"report cases{size}.db {flags.format(size=size)}")
    return ran.wall, ran.peak_mb


def export(flags: str, size: int) -> tuple[float, float]:
    ran = timed("sh", "-c", f'exec "$0" export cases{size}.db --player m {flags} >/dev/null', SHOTCLOCK)
    return ran.wall, ran.peak_mb


def run() -> None:
    size_table(
        [
            ("`run` with a mock model, cases", USUAL_SIZE, play),
            ("`report`", USUAL_SIZE, partial(report, "")),
            ("`report --json`", USUAL_SIZE, partial(report, "--json")),
            ("`report --deadline`", USUAL_SIZE, partial(report, "--deadline 5ms")),
            ("`report --html`", USUAL_SIZE, partial(report, "--html report{size}.html")),
            ("`export`, decisions", USUAL_SIZE, partial(export, "")),
            ("`export --format chat`", USUAL_SIZE, partial(export, "--format chat")),
        ]
    )
