"""Gymnasium's own environments, and another package's, as simulators."""

import json
import statistics
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.box2d.lunar_lander import heuristic
from gymnasium.envs.classic_control import CartPoleEnv
from gymnasium.wrappers import MaxAndSkipObservation, TimeLimit
from support import command, first

import shotclock
from shotclock._adapter import Adapter

LANDER_ACTIONS = ["NOTHING", "TURN_LEFT", "MAIN", "TURN_RIGHT"]


def balance(ask):
    x, velocity, angle, angular_velocity = ask["state"].values()
    return {"action": "RIGHT" if 10 * angle + 2 * angular_velocity + 0.3 * x + 0.7 * velocity > 0 else "LEFT"}


def land(observation):
    return int(heuristic(SimpleNamespace(unwrapped=SimpleNamespace(continuous=False)), observation))


@pytest.mark.parametrize(("delay", "mean"), [(0, 500), (20, 500), (40, 500), (60, 50.18), (100, 15.76)])
def test_the_cartpole_rule_gets_its_known_return_at_each_delay(delay, mean):
    # Every seed must reach 500 for the mean to, so a few of those are enough here.
    seeds = 3 if mean == 500 else 50
    result = shotclock.run("gym:CartPole-v1", balance, clock="paused", think_time=f"{delay}ms", seeds=seeds)
    assert statistics.mean(match["score"] for match in result.matches) == pytest.approx(mean, abs=1e-9)


def plain_loop(env, seed, delay):
    observation, _ = env.reset(seed=seed)
    action, total, tick, pending = 0, 0.0, 0, None
    while True:
        if pending and pending[0] == tick:
            action, pending = pending[1], None
        if pending is None and delay:
            pending = (tick + delay, land(observation.tolist()))
        elif not delay:
            action = land(observation.tolist())
        observation, reward, terminated, truncated, _ = env.step(action)
        total += reward
        tick += 1
        if terminated or truncated:
            return total


def test_every_lunar_lander_episode_equals_a_plain_loop():
    def pilot(ask):
        return {"action": LANDER_ACTIONS[land(list(ask["state"].values()))]}

    result = shotclock.sweep("gym:LunarLander-v3", pilot, delays=["0ms", "60ms", "200ms"], seeds=3)
    env = gymnasium.make("LunarLander-v3")
    expected = [plain_loop(env, seed, delay) for seed in (1, 2, 3) for delay in (0, 3, 10)]
    assert [match["score"] for match in result.matches if match["player"] == "pilot"] == pytest.approx(expected, 1e-12)
    assert max(expected) > 200


@pytest.mark.parametrize("name", ["MountainCar-v0", "Acrobot-v1", "Taxi-v4", "minigrid:MiniGrid-Empty-5x5-v0"])
def test_the_command_checks_plays_and_films_an_environment(name):
    checked = command("check", f"gym:{name}", "--json")
    assert json.loads(checked.stdout)["players"][0]["repeatable"], checked.stdout
    assert command("run", f"gym:{name}", "random", "--seeds=2", "--out=r.db").returncode == 0
    assert "pass --trust" in command("verify", "r.db").stderr
    assert command("video", "r.db", "1", "--trust", "--out=end.png").returncode == 0
    assert Path("end.png").stat().st_size > 10_000


def test_a_function_makes_an_environment_in_the_users_own_words():
    def make():
        print("what an environment prints breaks nothing")
        pendulum = gymnasium.make("Pendulum-v1", max_episode_steps=20)
        return gymnasium.wrappers.DiscretizeAction(pendulum, bins=3, multidiscrete=True)

    environment = shotclock.Environment(
        make,
        brief="Swing it up.",
        actions={"torque": {"BACK": "twist back", "NONE": "", "FORTH": "twist forth"}},
        state=lambda observation: {"height": observation[0]},
        tick_ms=25,
        idle=[1],
    )
    result = shotclock.run(environment, first, clock="paused", think_time="50ms", seeds=1, out="r.db")
    ask = json.loads(result.calls[-1]["request"])
    assert (ask["brief"], list(ask["state"]), ask["answer_delay_ticks"]) == ("Swing it up.", ["height"], 2)
    assert ask["questions"][0]["options"][0] == {"id": "BACK", "text": "twist back"}

    with pytest.raises(RuntimeError, match="pass it as `environment=`"):
        shotclock.resume("r.db", first, seeds=2)
    assert shotclock.resume("r.db", first, environment=environment, seeds=2).complete
    assert shotclock.verify("r.db", environment=environment) == 2


def described(make):
    return Adapter(shotclock.Environment(make)).describe()


def cartpole_with(**attributes):
    env = CartPoleEnv()
    vars(env).update(attributes)
    return env


@pytest.mark.parametrize(
    ("make", "tick_ms"),
    [
        (lambda: MaxAndSkipObservation(MaxAndSkipObservation(CartPoleEnv(), 2), 3), 120),
        (lambda: cartpole_with(dt=np.float32(0.05)), 50),
        # The attributes of ALE/Pong-v5 and of Pong-v4.
        (lambda: cartpole_with(ale=None, _frameskip=4), 4000 / 60),
        (lambda: cartpole_with(ale=None, _frameskip=(2, 5)), 3000 / 60),
    ],
)
def test_a_tick_lasts_as_long_as_all_the_frames_of_a_step(make, tick_ms):
    assert described(make)["tick_ms"] == pytest.approx(tick_ms)


@pytest.mark.parametrize(
    ("make", "max_ticks"),
    [
        (lambda: TimeLimit(CartPoleEnv(), 20_000), 20_000),
        (lambda: TimeLimit(gymnasium.make("CartPole-v1"), 900), 500),
        (lambda: MaxAndSkipObservation(gymnasium.make("CartPole-v1"), 3), 167),
        (lambda: TimeLimit(MaxAndSkipObservation(CartPoleEnv(), 3), 30), 30),
    ],
)
def test_an_episode_lasts_as_long_as_its_time_limits_allow(make, max_ticks):
    assert described(make)["max_ticks"] == max_ticks


@pytest.mark.parametrize("use_action_mask", [True, False])
def test_taxi_offers_the_actions_that_its_mask_allows(use_action_mask):
    taxi = shotclock.Environment("Taxi-v4", max_ticks=20, use_action_mask=use_action_mask)
    result = shotclock.run(taxi, first, clock="paused", think_time="0ms", seeds=2)
    mask_of = gymnasium.make("Taxi-v4").unwrapped.action_mask
    assert len(result.calls) >= 40
    for ask in (json.loads(call["request"]) for call in result.calls):
        allowed = np.flatnonzero(mask_of(ask["state"])) if use_action_mask else range(6)
        assert [int(option["id"]) for option in ask["questions"][0]["options"]] == list(allowed)


def test_a_mask_covers_each_part_of_an_action_and_may_leave_nothing_to_decide():
    class Masked(gymnasium.Env):
        action_space = gymnasium.spaces.MultiDiscrete([2, 3])

        def reset(self, seed=None):
            self.masks = [[1, 1, 0, 0, 0], None]
            return {"action_mask": ([0, 1], [1, 0, 1])}, {}

        def step(self, action):
            return 0, 0, False, False, {"action_mask": self.masks.pop()}

    def offered(answer):
        return [[option["id"] for option in question["options"]] for question in answer["questions"]]

    adapter = Adapter(shotclock.Environment(Masked))
    assert offered(adapter.reset(1)) == [["1"], ["0", "2"]]
    assert offered(adapter.step(adapter.idle, 1)) == [["0", "1"], ["0", "1", "2"]]
    assert offered(adapter.step(adapter.idle, 1)) == []


def test_a_script_serves_an_environment_to_the_command():
    Path("served.py").write_text("import shotclock\nshotclock.serve(shotclock.Environment('CartPole-v1', name='mine'))")
    assert "mine: charged clock" in command("run", "sim:python3 served.py", "--seeds=1").stdout


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ("gym:Pendulum-v1", "Divide a continuous action into options"),
        ("gym:CartPol-v1", "Did you mean: `CartPole`"),
        (shotclock.Environment("CartPole-v1", actions=["ONLY"]), "must give 2 different names"),
        (shotclock.Environment("CartPole-v1", idle=5), "not an action of Discrete"),
        (lambda: None, "must return a Gymnasium environment"),
        (lambda: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_an_environment_that_cannot_be_played_is_refused_with_the_cause(environment, cause):
    with pytest.raises(ValueError, match=cause):
        shotclock.run(environment)


def test_an_environment_that_is_made_already_is_refused():
    with pytest.raises(TypeError, match="give a function that makes an environment"):
        shotclock.run(gymnasium.make("CartPole-v1"))
