"""Every command at a usual size and at ten times that."""

import statistics
from functools import partial
from pathlib import Path

from measure import UNSEEN_SEED, mock, shotclock, size_table

# A label, the usual size, and a line with {n} for the size. Later lines read the runs that earlier ones wrote.
LINES = [
    ("`run hockey`, seeds of 20 matches", 20, "run hockey {seeds} --out hockey{n}.db"),
    ("`run tetris cpu`, seeds", 20, "run tetris cpu {seeds}"),
    ("`run tetris`, a bot on QuickJS, seeds", 2, "run tetris example:tidy --engine quickjs {seeds}"),
    ("`run tetris`, a bot on Deno, seeds", 20, "run tetris example:tidy --engine deno {seeds}"),
    ("`run dash`, seeds of 5 matches", 100, "run dash {seeds}"),
    ("`run hockey` with a mock model, seeds", 20, "run hockey cpu {model} {seeds} --out model{n}.db"),
    ("`run --until-decided` between equals, seeds", 100, "run hockey a=random b=random --until-decided {seeds}"),
    ("`drill hockey`, positions for 5 players", 50, "drill hockey {seeds}"),
    ("`drill tetris cpu random`, positions", 50, "drill tetris cpu random {seeds}"),
    ("`drill dash`, positions for 5 players", 200, "drill dash {seeds}"),
    ("`sweep hockey`, seeds of 24 matches", 20, "sweep hockey cpu,noise=0.1 {seeds}"),
    ("`sweep dash`, seeds of 12 matches", 20, "sweep dash cpu,noise=0.1 {seeds}"),
    ("`resume` to twice the length, seeds", 20, "resume model{n}.db --seeds {twice}"),
    ("`run --shard 1/2`, seeds", 20, "run hockey {seeds} --shard 1/2 --out first{n}.db"),
    ("`run --shard 2/2`, seeds", 20, "run hockey {seeds} --shard 2/2 --out second{n}.db"),
    ("`merge` of those", 20, "merge first{n}.db second{n}.db --out merged{n}.db"),
    ("`verify`, seeds of 20 matches", 20, "verify hockey{n}.db"),
    ("`report --json`", 20, "report hockey{n}.db --json"),
    ("`report --csv`", 20, "report hockey{n}.db --csv"),
    ("`report --markdown`", 20, "report hockey{n}.db --markdown"),
    ("`report --html`", 20, "report hockey{n}.db --html report{n}.html"),
    ("`write` with a mock model, samples", 5, "write {model} --samples {n} --out bots{n}"),
    ("`video`, seconds at 720p", 1, "video hockey20.db 1 --to {n}s --out video{n}.mp4"),
]


def command(line: str, model: str, n: int) -> tuple[float, float]:
    ran = shotclock(line.format(n=n, twice=2 * n, seeds=f"--seed {UNSEEN_SEED} --seeds {n}", model=model))
    return ran.wall, ran.peak_mb


def run() -> None:
    with mock("--text 'function findBestMove() { return { x: 0, r: 0 } }'") as url:
        model = f"openai:mock,url={url}/v1,concurrency=16"
        size_table((label, size, partial(command, line, model)) for label, size, line in LINES)
        for line in ("--help", f"check {model}", "page --out page.html", "completions bash"):
            times = []
            for _ in range(20):
                times.append(shotclock(line).wall)
                Path("page.html").unlink(missing_ok=True)
            print(f"{line.split()[0]}: {1000 * statistics.median(times):.1f} ms")
