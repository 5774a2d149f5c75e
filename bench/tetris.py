"""Tetris: `cpu`, and both engines against bare node. Every bot's every score must agree with bare node's."""

from pathlib import Path

from measure import ROOT, UNSEEN_SEED, Timed, shotclock, timed

BOTS = [ROOT / "crates/shotclock/tests/bots" / name for name in ("dellacherie.txt", "open-well.md", "plain.md")]
JOBS = 2
SEEDS = 100


def against_bare(bot: Path, engine: str) -> tuple[Timed, Timed]:
    bare = timed("node", ROOT / "bench/bare_tetris.js", bot, 1, SEEDS)
    flag = "" if engine == "deno" else f"--engine {engine}"
    ours = shotclock(f"run tetris '{bot}' {flag} --seeds {SEEDS} --jobs {JOBS} --json")
    if ours.json["engine"] != engine:
        raise SystemExit("Deno is not on PATH")
    games = [{"seed": m["seed"], "score": m["scores"][0], "pieces": m["ticks"]} for m in ours.json["matches"]]
    if games != bare.json:
        raise SystemExit(f"{bot.name} on {engine} does not give bare node's scores")
    return bare, ours


def cpu() -> None:
    for player in ("cpu", "cpu,style=dellacherie"):
        ran = shotclock(f"run tetris {player} --seed {UNSEEN_SEED} --seeds 500 --json")
        standing, pieces = ran.json["players"][0], sum(match["ticks"] for match in ran.json["matches"])
        print(
            f"{player}: mean {standing['score_mean']:,.0f}, spread {standing['score_sd']:,.0f},",
            f"survived {standing['stats']['survival_rate']:.1%}, tetris rate {standing['stats']['tetris_rate']:.1%},",
            f"{pieces / ran.cpu:,.0f} pieces a CPU second",
        )


def deno() -> None:
    pairs = [against_bare(bot, "deno") for bot in BOTS]
    for bot, (bare, ours) in zip(BOTS, pairs, strict=True):
        print(f"{bot.name}: bare {bare.wall:.1f} s, deno {ours.wall:.1f} s, {bare.wall / ours.wall:.2f} times as fast")
    print(f"all: {sum(bare.wall for bare, _ in pairs) / sum(ours.wall for _, ours in pairs):.2f} times as fast")


def quickjs() -> None:
    for bot in BOTS:
        _, ours = against_bare(bot, "quickjs")
        standing = ours.json["players"][0]
        inside = standing["bot"]["move_ms"] * standing["decisions"] / 1000
        print(
            f"{bot.name}: quickjs {ours.wall:.1f} s, {standing['bot']['move_ms']:.2f} ms a move,",
            f"{1 - inside / (ours.wall * JOBS):.1%} of {JOBS} cores' time outside the bot's code",
            flush=True,
        )
