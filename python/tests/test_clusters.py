import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client, LocalCluster
from support import first

import shotclock
from shotclock._relay import Keeper, Sender

GAME = {"seeds": 6, "set": {"pieces": 5}}


@pytest.fixture
def client(tmp_path_factory):
    """A new cluster for each test, so that none waits for a killed worker to be replaced."""
    where = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    scratch = str(tmp_path_factory.mktemp("dask"))
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, local_directory=scratch, **where) as cluster,
        Client(cluster) as client,
    ):
        yield client


def counted(folder, fatal_call=None):
    """A player that logs each call in a file. Once, on a worker's `fatal_call`, it kills that worker."""

    def player(ask):
        with open(folder / f"{os.getpid()}.log", "a") as log:
            log.write(".")
            is_fatal = log.tell() == fatal_call
        if is_fatal:
            try:
                (folder / "killed").touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)
            except FileExistsError:
                pass
        return {"move": min(option["id"] for option in ask["questions"][0]["options"])}

    return {"first": player, "cpu": "cpu"}


def calls_made(folder):
    return [log.stat().st_size for log in folder.glob("*.log")]


def alone():
    return shotclock.run("tetris", [first, "cpu"], **GAME)


def hide_folder(executor):
    """As if its workers were on other machines, which see nothing of the caller's folder."""
    submit = executor.submit

    def submit_far_away(shard):
        nowhere = shard.path.parent / "nowhere"
        return submit(replace(shard, permit=nowhere / shard.permit.name, path=nowhere / shard.path.name))

    executor.submit = submit_far_away
    return executor


with_and_without_a_shared_folder = pytest.mark.parametrize("view", [lambda client: client, hide_folder])


@with_and_without_a_shared_folder
def test_two_workers_give_the_matches_of_one_process(client, view, tmp_path):
    result = shotclock.run("tetris", counted(tmp_path), executor=view(client), out="run.db", **GAME)
    assert result.matches == alone().matches and len(calls_made(tmp_path)) == 2
    assert len(result.report["players"][0]["latency_by_shard_ms"]) == 2 and not Path("run.db.shards").exists()


@with_and_without_a_shared_folder
def test_a_killed_worker_costs_only_the_call_in_flight(client, view, tmp_path):
    result = shotclock.run("tetris", counted(tmp_path, fatal_call=9), executor=view(client), shards=2, **GAME)
    assert Path("killed").exists() and result.matches == alone().matches
    undisturbed = shotclock.run("tetris", [first, "cpu"], executor=ThreadPoolExecutor(), shards=2, **GAME)
    assert sum(calls_made(tmp_path)) == len(undisturbed.calls) + 1 <= len(result.calls)


def test_a_shard_goes_on_from_a_worker_with_the_folder_to_one_without(client, tmp_path):
    players = counted(tmp_path, fatal_call=9)
    answer = players["first"]

    def unsharing(ask):
        if not (tmp_path / "killed").exists() and [log.stat().st_size for log in tmp_path.glob("*.log")] == [8]:
            next(file for file in (tmp_path / "run.db.shards").iterdir() if not file.suffix).unlink()
        return answer(ask)

    result = shotclock.run("tetris", players | {"first": unsharing}, executor=client, shards=1, out="run.db", **GAME)
    assert result.matches == alone().matches and sum(calls_made(tmp_path)) == len(alone().calls) + 1


def test_ctrl_c_waits_for_the_calls_of_workers_with_no_shared_folder(client, tmp_path):
    caller, players = os.getpid(), counted(tmp_path)
    answer = players["first"]

    def interrupting(ask):
        if sum(log.stat().st_size for log in tmp_path.glob("*.log")) == 8 and not (tmp_path / "interrupted").exists():
            (tmp_path / "interrupted").touch()
            os.kill(caller, signal.SIGINT)
            time.sleep(0.5)
        return answer(ask)

    arguments = {"players": players | {"first": interrupting}, "executor": hide_folder(client), "out": "run.db", **GAME}
    with pytest.raises(KeyboardInterrupt):
        shotclock.run("tetris", shards=1, **arguments)
    stored = shotclock.load("run.db.shards/1-of-1.db")
    assert not stored.complete and sum("reply" in call for call in stored.calls) == sum(calls_made(tmp_path)) >= 9
    with pytest.raises(ValueError, match="other settings"):
        shotclock.run("tetris", **arguments | {"seed": 50})
    result = shotclock.run("tetris", **arguments)
    assert result.matches == alone().matches and sum(calls_made(tmp_path)) == len(result.calls)


def test_a_worker_that_was_given_up_on_can_store_nothing(client):
    applied = []
    Path("shard.db").write_bytes(b"so far")
    keeper = Keeper(client, lambda index: (Path("shard.db"), SimpleNamespace(apply=applied.append)))
    given_up, successor = Sender(keeper.address, 0), Sender(keeper.address, 0)
    assert given_up.send(None) == successor.send(None) == b"so far"
    with pytest.raises(RuntimeError, match="taken this shard over"):
        given_up.send("stale")
    successor.send("fresh")
    keeper.close()
    assert applied == ["fresh"]


def test_any_other_executor_needs_a_shared_folder_before_it_calls(tmp_path):
    with pytest.raises(RuntimeError, match="folder that the workers share"):
        shotclock.run("tetris", counted(tmp_path), executor=hide_folder(ThreadPoolExecutor()), **GAME)
    assert calls_made(tmp_path) == []


def test_shards_share_the_cap_and_hold_no_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "canary-0123456789")

    class Watched(ThreadPoolExecutor):
        def submit(self, shard):
            assert b"canary" not in pickle.dumps(shard)
            return super().submit(shard)

    with pytest.raises(shotclock.StoppedEarly) as stopped:
        shotclock.run("tetris", [first, "cpu"], executor=Watched(), shards=2, max_calls=24, **GAME)
    assert 0 < len(stopped.value.result.calls) <= 24
    assert shotclock.resume(stopped.value.result.path, first, max_calls=100).matches == alone().matches


def test_three_shards_merge():
    shards = [shotclock.run("tetris", [first, "cpu"], shard=f"{index}/3", **GAME).path for index in (1, 2, 3)]
    assert shotclock.merge(shards, "whole.db").matches == alone().matches


def test_ctrl_c_stops_the_workers_and_the_same_call_goes_on():
    asked, caller = [], threading.get_ident()

    def player(ask):
        asked.append(ask)
        if len(asked) == 9:
            signal.pthread_kill(caller, signal.SIGINT)
            time.sleep(0.5)
        return first(ask)

    arguments = {"players": {"first": player, "cpu": "cpu"}, "shards": 2, "out": "run.db", **GAME}
    with ThreadPoolExecutor(1) as executor, pytest.raises(KeyboardInterrupt):
        shotclock.run("tetris", executor=executor, **arguments)
    assert len(asked) == 9
    result = shotclock.run("tetris", executor=ThreadPoolExecutor(), **arguments)
    assert result.matches == alone().matches and len(result.calls) == len(asked)


def test_a_users_file_in_the_shards_folder_is_left_alone(tmp_path):
    notes = tmp_path / "run.db.shards" / "notes.txt"
    notes.parent.mkdir()
    notes.write_text("mine")
    assert shotclock.run("tetris", "cpu", executor=ThreadPoolExecutor(), shards=2, out="run.db", **GAME).complete
    assert list(notes.parent.iterdir()) == [notes]
