"""Dash without a display, and the drawing of 720p frames, by CPU time."""

import os
import statistics
from pathlib import Path

from measure import UNSEEN_SEED, shotclock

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


def ticks_per_second(difficulty: int) -> float:
    ran = shotclock(f"run dash cpu --set difficulty={difficulty} --seed {UNSEEN_SEED} --seeds 1000 --jobs 1 --json")
    return float(sum(match["ticks"] for match in ran.json["matches"]) / ran.cpu)


def frames_per_second(run: str, matches: str) -> float:
    shotclock(f"run {run} --seed {UNSEEN_SEED} --seeds 1 --out film.db")
    env = {**os.environ, "PATH": f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}"}
    seconds = shotclock(f"video film.db {matches} --to 15s --out film.mp4", env=env).cpu
    frames = int(Path("film.mp4").read_text()) / FRAME_BYTES
    for made in Path().glob("film.*"):
        made.unlink()
    return frames / seconds


def run() -> None:
    Path("ffmpeg").write_text(SINK)
    Path("ffmpeg").chmod(0o755)
    for difficulty in (1, 5, 10):
        rate = statistics.median(ticks_per_second(difficulty) for _ in range(REPEATS))
        print(f"cpu at difficulty {difficulty}: {rate:,.0f} ticks per CPU second")
    for label, line, matches in FILMS:
        rate = statistics.median(frames_per_second(line, matches) for _ in range(REPEATS))
        print(f"{label}: {rate:,.0f} frames per CPU second")
