"""Times Dash without a display, and the drawing of 720p frames, by CPU time.

Usage: cargo build --release && python3 bench/dash.py
"""

import json
import os
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

SHOTCLOCK = Path(__file__).resolve().parent.parent / "target/release/shotclock"
REPEATS = 3

# Takes the frames and throws them away, so that encoding is left out of the time.
SINK = '#!/bin/sh\n[ "$2" = -encoders ] && echo libx264 && exit\nwc -c > film\n'
FRAME_BYTES = 1280 * 720 * 4

FILMS = [
    ("hockey", "hockey cpu cpu", "1"),
    ("dash", "dash cpu,delay=300ms", "1"),
    (
        "dash, four side by side",
        "dash cpu cpu,delay=300ms cpu,style=walker cpu,noise=0.02",
        "1,2,3,4",
    ),
    (
        "tetris, three side by side",
        "tetris cpu cpu,noise=0.01 cpu,noise=0.02 --set pieces=150",
        "1,2,3",
    ),
]


def timed(line: str, folder: Path) -> tuple[str, float]:
    """A command's output, and the CPU seconds that it and its children took."""
    env = {**os.environ, "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [SHOTCLOCK, *line.split()],
        cwd=folder,
        env=env,
        check=True,
        capture_output=True,
        text=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (
        done.stdout,
        after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
    )


def ticks_per_second(difficulty: int, folder: Path) -> float:
    line = f"run dash cpu --set difficulty={difficulty} --seed 1000000 --seeds 1000 --jobs 1 --json"
    output, seconds = timed(line, folder)
    return float(sum(match["ticks"] for match in json.loads(output)["matches"]) / seconds)


def frames_per_second(run: str, matches: str, folder: Path) -> float:
    timed(f"run {run} --seed 1000000 --seeds 1 --out film.db", folder)
    _, seconds = timed(f"video film.db {matches} --to 15s --out film.mp4", folder)
    frames = int((folder / "film.mp4").read_text()) / FRAME_BYTES
    for made in folder.glob("film.*"):
        made.unlink()
    return frames / seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "ffmpeg").write_text(SINK)
        (folder / "ffmpeg").chmod(0o755)
        for difficulty in (1, 5, 10):
            rate = statistics.median(ticks_per_second(difficulty, folder) for _ in range(REPEATS))
            print(f"cpu at difficulty {difficulty}: {rate:,.0f} ticks per CPU second")
        for label, run, matches in FILMS:
            rate = statistics.median(frames_per_second(run, matches, folder) for _ in range(REPEATS))
            print(f"{label}: {rate:,.0f} frames per CPU second")


if __name__ == "__main__":
    main()
