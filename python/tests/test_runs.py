import json
import os
import signal
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

import pandas as pd
import pytest
from support import command, first

import shotclock


def test_a_run_is_the_command_lines():
    printed = command(
        "run", "hockey", "cpu", "random", "--seeds", "2", "--deadline", "400ms", "--set", "goals=1", "--json"
    )
    result = shotclock.run("hockey", ["cpu", "random"], seeds=2, deadline=timedelta(seconds=0.4), set={"goals": 1})
    assert result.report | {"run": ""} == json.loads(printed.stdout) | {"run": ""}
    assert result.complete and "cpu" in repr(result) and result.verdict
    assert shotclock.load(result.path).matches == result.matches


def test_records_go_straight_into_pandas():
    result = shotclock.run("hockey", ["cpu", "silent", first], seeds=1, set={"goals": 1})
    players, matches, calls = map(pd.DataFrame, (result.players, result.matches, result.calls))
    players = players.set_index("name")
    assert (players.rating_low <= players.rating).all() and "save_rate" in players
    assert players.failures_empty["cpu"] == 0 < players.failures_empty["silent"]
    assert matches.groupby("player").score.sum().to_dict() == players.score_total.to_dict()
    assert len(calls) == players.calls["first"] and set(calls.player) == {"first"}
    assert json.loads(calls.reply[0]) == first(json.loads(calls.request[0]))


def test_bots_play_in_their_sandboxes():
    (player,) = shotclock.run("tetris", "example:tidy", seeds=1, set={"pieces": 20}).players
    assert player["pieces_mean"] == 20


def test_drill_and_sweep():
    assert shotclock.drill("dash", ["cpu", first], seeds=3).report["drill"]
    assert shotclock.sweep("dash", delays=["0ms", timedelta(seconds=1)], seeds=1).report["sweep"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: shotclock.run("hokey"), "did you mean `hockey`"),
        (lambda: shotclock.run("dash", sedes=3), "sedes"),
        (lambda: shotclock.run("dash", deadline=0.4), "with a unit"),
        (lambda: shotclock.run("dash", shards=2), "executor"),
        (lambda: shotclock.load("none.db"), "none.db"),
        (lambda: shotclock.resume("none.db", clock="live"), "cannot change"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
    assert not os.listdir()


def test_a_file_starts_no_program_without_trust():
    Path("run.toml").write_text('game = "dash"\nplayers = ["exec:cat"]')
    with pytest.raises(ValueError, match="trust=True"):
        shotclock.run("run.toml")
    assert shotclock.estimate("run.toml")["calls"] > 0


def test_a_capped_run_raises_and_resumes_only_with_its_function():
    with pytest.raises(shotclock.StoppedEarly, match="`max_calls` must be higher") as stopped:
        shotclock.run("tetris", first, seeds=9, set={"pieces": 4}, max_calls=20, out="run.db")
    assert not stopped.value.result.complete
    with pytest.raises(ValueError, match="cannot store a Python function"):
        shotclock.resume("run.db", max_calls=100)
    assert "cannot store a Python function" in command("resume", "run.db").stderr
    assert shotclock.resume("run.db", first, max_calls=100).complete


def test_ctrl_c_stores_the_call_in_flight():
    asked, handled = [], threading.Event()

    def player(ask):
        asked.append(ask)
        if len(asked) == 5:
            os.kill(os.getpid(), signal.SIGINT)
            assert handled.wait(30)
        return first(ask)

    def handler(*_):
        threading.Timer(0.2, handled.set).start()
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            shotclock.run("tetris", player, seeds=3, set={"pieces": 4}, out="run.db")
    finally:
        signal.signal(signal.SIGINT, usual)
    assert [bool(call["reply"]) for call in shotclock.load("run.db").calls] == [True] * 5
    assert len(shotclock.resume("run.db", player).calls) == len(asked)
    assert len(asked) == len(shotclock.run("tetris", first, seeds=3, set={"pieces": 4}).calls)


def test_the_command_completes_in_a_shell():
    assert "--max-cost" in command("completions", "bash").stdout
    assert command("run", "hokey").returncode == 2


def test_a_result_is_a_frame_of_its_players_and_home_is_expanded(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    result = shotclock.run("dash", ["random", "cpu"], seeds=2, out="~/run.db")
    assert result.path == tmp_path / "run.db"
    assert list(pd.DataFrame(shotclock.load("~/run.db"))["name"]) == ["cpu", "random"]


def test_arguments_in_the_command_line_s_form_are_told_the_python_one():
    with pytest.raises(TypeError, match="`set` is a dict"):
        shotclock.run("hockey", set="goals=2")
    with pytest.raises(ValueError, match="shotclock.estimate"):
        shotclock.run("hockey", dry_run=True)
    with pytest.raises(TypeError, match="list of paths"):
        shotclock.merge("part-*.db", "whole.db")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_that_ends_the_process_waits_for_the_call_in_flight(name):
    script = f"""
import os, signal, time, shotclock
signal.signal(signal.{name}, signal.SIG_DFL)
def player(ask):
    os.kill(os.getpid(), signal.{name})
    time.sleep(0.3)
    return {{"move": ask["questions"][0]["options"][0]["id"]}}
shotclock.run("tetris", player, out="run.db")
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -getattr(signal, name)
    assert {bool(call["reply"]) for call in shotclock.load("run.db").calls} == {True}


def test_a_function_is_added_to_a_finished_run_and_its_decisions_are_exported():
    whole = shotclock.run("tetris", ["cpu", first], seeds=2, set={"pieces": 5})
    shotclock.run("tetris", "cpu", seeds=2, set={"pieces": 5}, out="r.db")
    grown = shotclock.resume("r.db", add=first)
    assert sorted(match["hash"] for match in grown.matches) == sorted(match["hash"] for match in whole.matches)
    assert shotclock.export("r.db", "chat.jsonl", format="chat", players="first") == 10
    with pytest.raises(FileExistsError):
        shotclock.export("r.db", "chat.jsonl")


def test_a_player_that_holds_a_run_up_is_dropped():
    shotclock.run("tetris", "cpu", seeds=8, set={"pieces": 5}, out="r.db")
    with pytest.raises(shotclock.StoppedEarly):
        shotclock.resume("r.db", add=first, max_calls=25)
    assert shotclock.resume("r.db", drop="first").complete


def test_lang_translates_the_report(monkeypatch):
    result = shotclock.run("dash", ["cpu", "random"], seeds=8, lang="ja")
    assert result.verdict == "cpu は random を上回っています。"
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    loaded = shotclock.load(result.path)
    assert loaded.verdict == "cpu is ahead of random."
    assert "順位表" in str(loaded)
    with pytest.raises(ValueError, match="`lang`"):
        shotclock.run("dash", lang="fr")
