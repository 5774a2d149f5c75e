import asyncio
import threading
import time

import numpy as np
import pytest
from support import command, first

import shotclock
from shotclock import Player

SHORT = {"seeds": 2, "set": {"pieces": 3}}


@pytest.mark.parametrize(("game", "settings"), [("hockey", {"goals": 1}), ("tetris", {"pieces": 20}), ("dash", {})])
def test_a_function_plays_a_rated_run(game, settings):
    result = shotclock.run(game, {"mine": first, "reference": "cpu"}, seeds=3, set=settings)
    mine = next(player for player in result.players if player["name"] == "mine")
    assert result.complete and mine["rating"] is not None and mine["decisions"] > 0
    assert not any(count for key, count in mine.items() if key.startswith("failures_") and key != "failures_late")
    assert command("verify", str(result.path)).returncode == 0


def test_an_async_player_works_inside_a_running_loop():
    async def player(ask):
        await asyncio.sleep(0)
        return first(ask)

    async def notebook():
        return shotclock.run("tetris", Player(player, "first", concurrency=2), **SHORT)

    assert asyncio.run(notebook()).matches == shotclock.run("tetris", first, **SHORT).matches


def test_functions_are_never_timed_beside_each_other():
    inside, seen = [], set()

    def player(ask):
        inside.append(ask)
        time.sleep(0.005)
        seen.add(len(inside))
        inside.pop()
        return first(ask)

    result = shotclock.run("tetris", [player, player], **SHORT)
    assert seen == {1} and {row["name"] for row in result.players} == {"player", "player#2"}
    assert all(call["latency_us"] >= 5000 for call in result.calls)


def test_failures_are_typed():
    release = threading.Event()
    players = {
        "crashed": lambda ask: 1 / 0,
        "off_menu": lambda ask: {"move": "r9x9"},
        "unparsable": lambda ask: None,
        "timeout": Player(lambda ask: release.wait(), timeout="20ms"),
    }
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"), pytest.warns(RuntimeWarning, match="not a dict"):
        result = shotclock.run("tetris", players, **SHORT)
    release.set()
    assert [row[f"failures_{row['name']}"] for row in result.players] == [6] * 4


def test_numpy_numbers_are_numbers():
    def player(ask):
        return {"action": {"choice": "JUMP", "probabilities": {"JUMP": np.float32(1)}}}

    assert not shotclock.run("dash", player, seeds=1, clock="paused").report["players"][0]["failures"]


def test_a_key_in_an_exception_is_not_stored(monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "canary-0123456789")

    def player(ask):
        raise PermissionError("bad key canary-0123456789")

    with pytest.warns(RuntimeWarning):
        result = shotclock.run("tetris", player, **SHORT)
    assert "bad key" in result.calls[0]["reply"] and b"canary-0123456789" not in result.path.read_bytes()


def test_a_bare_answer_is_told_the_form():
    with pytest.warns(RuntimeWarning, match="returned 'JUMP', not a dict"):
        result = shotclock.run("dash", lambda ask: "JUMP", seeds=1)
    assert result.players[0]["failures_unparsable"] == result.players[0]["decisions"]


def test_a_function_that_timed_out_is_waited_for_before_another_is_timed():
    working, overlaps = threading.Event(), []

    def slow(ask):
        working.set()
        time.sleep(0.06)
        working.clear()
        return first(ask)

    def quick(ask):
        overlaps.append(working.is_set())
        return first(ask)

    shotclock.run("tetris", [Player(slow, timeout="20ms"), quick], **SHORT)
    assert overlaps and not any(overlaps)
