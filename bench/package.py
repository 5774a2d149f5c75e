"""The Python package. Each job is a script in a new interpreter, so that it has a peak memory of its own."""

import statistics
import sys
from functools import partial
from pathlib import Path

from measure import UNSEEN_SEED, mock, shotclock, size_table, timed

REPEATS = 5

FIRST = "def first(ask): return {q['id']: q['options'][0]['id'] for q in ask['questions']}"
DASK = "from distributed import Client; client = Client(n_workers=2, host='127.0.0.1', dashboard_address=None)"
SHARDS = "shards = [run('hockey', **seeds, shard=f'{index}/2').path for index in (1, 2)]"
SINGLE = "import gymnasium, shotclock.gym; env = gymnasium.make('shotclock/{game}-v1'); env.reset(seed=1)"
SINGLE_STEPS = """for _ in range(n):
    if env.step(env.action_space.sample())[2]: env.reset()"""
DUELS = """for _ in range(n):
    env.reset()
    for agent in env.agent_iter(): env.step(None if env.last()[2] else env.action_space(agent).sample())"""

# A label, the usual size, what is set up, and what is timed. Later jobs read the runs that earlier ones wrote.
JOBS = [
    ("`run` hockey, seeds of 20 matches", 20, "", "run('hockey', **seeds, out=f'hockey{n}.db')"),
    ("`run` Tetris with `cpu`, seeds", 20, "", "run('tetris', 'cpu', **seeds)"),
    ("`run` Tetris with a bot on QuickJS, seeds", 2, "", "run('tetris', 'example:tidy', engine='quickjs', **seeds)"),
    ("`run` dash, seeds of 5 matches", 100, "", "run('dash', **seeds)"),
    ("`run` hockey with a mock model, seeds", 20, "", "run('hockey', ['cpu', model], **seeds, out=f'model{n}.db')"),
    ("`run` hockey with a function, seeds", 20, FIRST, "run('hockey', ['cpu', first], **seeds)"),
    ("The same, `async`", 20, f"async {FIRST}", "run('hockey', ['cpu', first], **seeds)"),
    ("`run` hockey on two Dask workers, seeds of 20", 20, DASK, "run('hockey', **seeds, executor=client, jobs=1)"),
    ("`drill` hockey, positions for 5 players", 50, "", "drill('hockey', **seeds)"),
    ("`drill` Tetris with `cpu` and `random`, positions", 50, "", "drill('tetris', ['cpu', 'random'], **seeds)"),
    ("`drill` dash, positions for 5 players", 200, "", "drill('dash', **seeds)"),
    ("`sweep` dash, seeds of 12 matches", 20, "", "sweep('dash', 'cpu,noise=0.1', **seeds)"),
    ("`sweep` hockey, seeds of 24 matches", 20, "", "sweep('hockey', 'cpu,noise=0.1', **seeds)"),
    ("`resume` the mock's run to twice the length", 20, "", "resume(f'model{n}.db', seeds=2 * n)"),
    ("`merge` two shards of hockey, seeds of 20 matches", 20, SHARDS, "merge(shards, f'merged{n}.db')"),
    ("`load`, and `matches` into pandas", 20, "import pandas", "pandas.DataFrame(load(f'hockey{n}.db').matches)"),
    ("`load` the mock's run, and its `calls`", 20, "import pandas", "pandas.DataFrame(load(f'model{n}.db').calls)"),
    ("One Gymnasium dash, random steps", 10_000, SINGLE.format(game="Dash"), SINGLE_STEPS),
    ("One Gymnasium Tetris, random steps", 10_000, SINGLE.format(game="Tetris"), SINGLE_STEPS),
    ("PettingZoo hockey, random matches", 100, "from shotclock.zoo import HockeyEnv; env = HockeyEnv()", DUELS),
]

# 256 games with random actions, which end episodes soonest. Steps that only restart a game are timed but not counted.
VECTOR = """
import gymnasium, numpy, shotclock.gym, time
actions = numpy.random.default_rng(1).integers({actions}, size=(4000, 256))
began = time.perf_counter()
envs = gymnasium.make_vec("shotclock/{game}-v1", 256, seeds={seeds})
envs.reset()
ends = sum(numpy.count_nonzero(envs.step(row)[2]) for row in actions)
print((actions.size - ends) / (time.perf_counter() - began))
"""


def script(setup: str, job: str, n: int, model: str = "") -> tuple[float, float]:
    """The seconds that `job` takes, and the interpreter's peak memory."""
    lines = [
        "import time; from shotclock import drill, load, merge, resume, run, sweep",
        f"n, model, seeds = {n}, {model!r}, dict(seed={UNSEEN_SEED}, seeds={n})",
        setup,
        "began = time.perf_counter()",
        job,
        "print(time.perf_counter() - began)",
    ]
    ran = timed(sys.executable, "-c", "\n".join(lines))
    return float(ran.stdout), ran.peak_mb


def jobs() -> None:
    with mock() as url:
        model = f"openai:mock,url={url}/v1,concurrency=16"
        size_table((label, size, partial(script, setup, job, model=model)) for label, size, setup, job in JOBS)


def environments() -> None:
    for game, actions, seeds in (("Dash", 4, None), ("Dash", 4, range(2**32, 2**53)), ("Tetris", 40, None)):
        code = VECTOR.format(game=game, actions=actions, seeds=seeds)
        rates = [timed("taskset", "--cpu-list", 0, sys.executable, "-c", code).json for _ in range(REPEATS)]
        print(f"vectorised {game}, seeds={seeds}: {statistics.median(rates):,.0f} steps a second on one core")


def against_the_command() -> None:
    for game, seeds in (("hockey", 20), ("tetris", 2), ("dash", 100)):
        for n in (seeds, 10 * seeds):
            line = f"run {game} --seed {UNSEEN_SEED} --seeds {n}"
            turns = [(script("", f"run({game!r}, **seeds)", n)[0], shotclock(line).wall) for _ in range(REPEATS)]
            python, command = map(statistics.median, zip(*turns, strict=True))
            print(f"{game}, {n} seeds: Python {python:.2f} s, the command {command:.2f} s ({python / command:.2f})")
    loading = "import shotclock, time; began = time.perf_counter(); shotclock.run; print(time.perf_counter() - began)"
    loads = [timed(sys.executable, "-c", loading).json for _ in range(REPEATS)]
    print(f"the first use of any function imports the rest: {1000 * statistics.median(loads):.0f} ms")
    helps = [timed(Path(sys.executable).with_name("shotclock"), "--help").wall for _ in range(20)]
    print(f"the wheel's `shotclock --help`: {1000 * statistics.median(helps):.0f} ms")


def run() -> None:
    jobs()
    environments()
    against_the_command()
