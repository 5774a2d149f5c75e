import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

import shotclock
from shotclock.gym import DASH_ACTIONS
from shotclock.zoo import OPTIONS, HockeyEnv

IDS = ["shotclock/Dash-v1", "shotclock/Tetris-v1"]


@pytest.mark.parametrize("name", IDS)
def test_gymnasium_accepts_it(name):
    check_env(gymnasium.make(name).unwrapped)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_accepts_it():
    api_test(HockeyEnv(), num_cycles=200)
    seed_test(HockeyEnv, num_cycles=50)


@pytest.mark.parametrize("name", IDS)
def test_the_native_batch_is_many_single_games(name):
    native = gymnasium.make_vec(name, 3)
    looped = gymnasium.make_vec(name, 3, vectorization_mode="sync")
    assert data_equivalence(native.reset(seed=5), looped.reset(seed=5))
    native.action_space.seed(1)
    ends = 0
    for _ in range(200):
        actions = native.action_space.sample()
        stepped = native.step(actions)
        assert data_equivalence(stepped, looped.step(actions)) and stepped[0] in native.observation_space
        ends += stepped[2].sum()
    assert ends > 3


def hurdler(ask):
    ahead = [thing for thing in ask["state"]["upcoming_obstacles"] if 0 < thing["distance"] < 70]
    return {"action": "JUMP" if ahead else "SPRINT"}


def episodes(env, policy, seeds):
    """Yields each observation with its ask, and then None with the score."""
    for seed in seeds:
        (observation, _), over, score = env.reset(seed=seed), False, 0
        while not over:
            ask = env.unwrapped.ask()
            yield observation, ask
            observation, reward, over, _, _ = env.step(policy(ask))
            score += reward
        yield None, score


@pytest.mark.parametrize("delay", ["0ms", "90ms", "300ms"])
def test_dash_is_the_game_that_a_run_plays_and_shows_only_the_ask(delay):
    env, scores, asks = gymnasium.make(IDS[0], delay=delay), [], []
    for observation, ask in episodes(env, lambda ask: DASH_ACTIONS.index(hurdler(ask)["action"]), range(1, 7)):
        if observation is None:
            scores.append(ask)
            continue
        asks.append(ask)
        state = ask["state"]
        told = [*state["player"].values(), *(state[key] for key in ("can_jump", "jump_distance", "goal_distance"))]
        told += [state["ticks_left"], DASH_ACTIONS.index(state["current_action"]), state["answer_delay_ticks"]]
        for thing in state["upcoming_obstacles"]:
            told += [1 + ["gap", "wall", "stairs", "platform", "enemy"].index(thing["type"])]
            told += [thing.get(key, 0) for key in ("distance", "width", "height", "y", "vx")]
            told += thing.get("turns_at", [0, 0])
        np.testing.assert_allclose(observation, told + [0] * (len(observation) - len(told)), atol=0.006)
    run = shotclock.run("dash", hurdler, seeds=6, clock="paused", think_time=delay)
    assert [match["score"] for match in run.matches] == pytest.approx(scores)
    assert len(asks) == sum(call["match"] > 0 for call in run.calls)


def test_tetris_is_the_game_that_a_run_plays():
    def choose(ask):
        return {"move": min(ask["questions"][0]["options"], key=lambda o: (o["text"][9:], o["id"]))["id"]}

    def action(ask):
        return int(choose(ask)["move"][1::2])

    *seen, (_, score) = episodes(gymnasium.make(IDS[1], set={"pieces": 60}), action, [1])
    for observation, ask in seen:
        rows = ["".join(".#"[cell] for cell in row) for row in observation["board"] if row.any()]
        assert (rows, "IJLOSTZ"[observation["piece"]]) == (ask["state"]["board"], ask["state"]["piece"])
        assert observation["action_mask"][action(ask)]
    assert 0 < score == shotclock.run("tetris", choose, seeds=1, set={"pieces": 60}).matches[0]["score"]


def test_hockey_rewards_are_goals_and_observations_are_the_ask():
    env, totals = HockeyEnv(), {"player_0": 0, "player_1": 0}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, reward, over, _, _ = env.last()
        totals[agent] += reward
        if not over:
            ask = env.ask()
            state = ask["state"]
            told = [n for key in ("puck", "your_mallet", "opponent_mallet") for xy in state[key].values() for n in xy]
            assert list(observation[:15]) == [*told, *state["score"].values(), state["answer_takes_effect_in_ms"]]
            contact = "in {} ms at [{},{}], velocity [{},{}]".format(*observation[15:20].astype(int))
            assert ask["questions"][0]["options"][0] == {"id": OPTIONS[0][0], "text": contact}
            assert totals[agent] == state["score"]["you"] - state["score"]["opponent"]
        env.step(None if over else [5, 6, 0, 4, 3] if agent == "player_0" else [0, 5, 1, 0, 0])
    assert totals["player_0"] == -totals["player_1"] > 0


def test_bad_actions_are_refused():
    env = gymnasium.make_vec(IDS[0], 2)
    env.reset()
    for actions, cause in [([0, 4], "from 0 to 3"), ([0], "1 actions")]:
        with pytest.raises(ValueError, match=cause):
            env.step(actions)
