import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, precision_recall_fscore_support

import shotclock

TEAMS = ["a", "b", "c", "rare"]
ROWS = [
    {"text": f"case {number}", "team": team}
    for number, team in enumerate(random.Random(1).choices(TEAMS, [8, 4, 2, 1], k=200))
]
LABELS = {row["text"]: row["team"] for row in ROWS}


def router(ask):
    """It is often right, never says "rare", and sometimes gives an answer that is not an option."""
    text = ask["state"]["text"]
    answer = random.Random(text).choices([LABELS[text], "a", "c", "nonsense"], [6, 2, 1, 1])[0]
    return {"team": answer.replace("rare", "b")}


def test_the_figures_equal_scikit_learns():
    result = shotclock.run(ROWS, router, label="team")
    truth = [row["team"] for row in ROWS]
    answers = [router({"state": row})["team"] for row in ROWS]
    ours = next(row for row in result.players if row["name"] == "router")
    assert ours["accuracy"] == pytest.approx(accuracy_score(truth, answers), abs=1e-12)
    assert ours["macro_f1"] == pytest.approx(f1_score(truth, answers, labels=TEAMS, average="macro"), abs=1e-12)
    counts = {(row["label"], row["answer"]): row["count"] for row in result.report["cases"]["confusions"]}
    table = [[counts.get((label, answer), 0) for answer in TEAMS] for label in TEAMS]
    assert table == confusion_matrix(truth, answers, labels=TEAMS).tolist()
    listed = pd.DataFrame(result.answers).query("player == 'router'")
    assert Counter(zip(listed.label, listed.answer.fillna("nonsense"), strict=True)) == Counter(
        zip(truth, answers, strict=True)
    )


def test_a_frame_a_list_and_a_file_are_the_same_cases():
    rows = [*ROWS, {"text": "no label", "team": np.nan}]
    frame = pd.DataFrame(rows)
    frame.to_csv("t.csv")
    sets = [shotclock.estimate(cases, label="team")["cases"] for cases in (rows, frame, "t.csv")]
    assert len({(found["hash"], found["count"], found["unlabelled"]) for found in sets}) == 1
    with pytest.raises(TypeError, match="a case is a dict"):
        shotclock.run(["text"])


def test_stored_answers_are_graded_against_another_deadline():
    result = shotclock.run(ROWS, router, label="team", limit=160, out="run.db")
    assert result.pick["player"] == "router" and result.pick["score"]["value"] > 0.4
    assert shotclock.load("run.db", deadline="1us").pick is None
    assert shotclock.resume("run.db", router, limit=180).report["seeds"] == 180


def test_workers_need_no_copy_of_the_file():
    pd.DataFrame(ROWS).to_csv("t.csv", index=False)
    alone = shotclock.run("t.csv", router, label="team")

    class Elsewhere(ThreadPoolExecutor):
        def submit(self, shard):
            Path("t.csv").unlink(missing_ok=True)
            return super().submit(shard)

    assert shotclock.run("t.csv", router, label="team", executor=Elsewhere(), shards=3).matches == alone.matches


def test_copies_are_one_case_unless_they_are_kept():
    counts = [
        shotclock.estimate(ROWS * 2, label="team", keep_copies=keeps)["cases"]["count"] for keeps in (False, True)
    ]
    assert counts == [200, 400]


def test_a_file_is_read_as_the_command_line_reads_it():
    files = Path(__file__).parents[2] / "crates/shotclock/tests/fixtures"

    def counts(name, **options):
        return shotclock.estimate(files / name, "random", **options)["cases"]["label_counts"]

    assert counts("files/csv-shift-jis/cases.csv", encoding="shift_jis") == [[2, 2]]
    assert counts("files/no-header/cases.csv", columns=["text", "a", "b", "label"], input="text") == [[3, 2]]
    assert counts("sheets.xlsx", sheet="April") == [[1, 1]]
    rows = [{"data": {"n": 10**25 + number, "why": "a"}, "label": number} for number in range(2)]
    with pytest.raises(ValueError, match=r"`data\.n` \(10000000000000000000000000\)"):
        shotclock.estimate(rows, "random")
    assert shotclock.estimate(rows, "random", input="data.n")["cases"]["count"] == 2


def test_an_objective_is_remembered_and_can_be_changed_for_free():
    result = shotclock.run(ROWS, router, label="team", weight={"b": 3}, current="router")
    truth = [row["team"] for row in ROWS]
    answers = [router({"state": row})["team"] for row in ROWS]
    weights = [3 if label == "b" else 1 for label in truth]
    assert result.pick["score"]["value"] == pytest.approx(accuracy_score(truth, answers, sample_weight=weights))
    ours = pd.DataFrame(result.by_label).query("player == 'router'").set_index("label")
    precision, recall, *_ = precision_recall_fscore_support(truth, answers, labels=TEAMS[:3], sample_weight=weights)
    assert list(ours.precision[TEAMS[:3]]) == pytest.approx(precision)
    assert list(ours.recall[TEAMS[:3]]) == pytest.approx(recall)
    demanding = shotclock.load(result.path, require=["recall(rare)>=50%"], full=True)
    assert demanding.pick is None
    assert "Commonest confusions" in str(demanding)
    assert "Commonest confusions" not in str(result)


def test_a_data_frame_with_no_players_is_answered_by_learned():
    inbox = pd.read_csv(Path(__file__).parents[2] / "examples/inbox.csv")
    assert shotclock.run(inbox, label="team").pick["player"] == "learned"


def test_a_list_of_chat_requests_is_answered_by_a_function():
    def doubler(ask):
        return {"answer": {"name": "pay", "arguments": {"amount": 2 * int(ask["state"]["messages"][0]["content"])}}}

    logged = [
        {"messages": [{"role": "user", "content": str(n)}], "response": {"name": "pay", "arguments": {"amount": n * n}}}
        for n in range(4)
    ]
    result = shotclock.run(logged, doubler)
    assert result.report["cases"]["graded_by"] == "agreement"
    assert result.players[0]["agreement"] == 0.5
    assert sorted(row["answer"]["arguments"]["amount"] for row in result.answers) == [0, 2, 4, 6]


def test_two_runs_are_compared():
    cases = [{"text": f"case {number}", "team": "ab"[number % 2]} for number in range(200)]

    def right(ask):
        return {"team": "ab"[int(ask["state"]["text"].split()[1]) % 2]}

    old = shotclock.run(cases, {"m": right}, label="team").path
    new = shotclock.run(cases, {"m": lambda ask: {"team": "a"}}, label="team").path
    assert shotclock.compare(old, old).result == "holds"
    comparison = shotclock.compare(old, new, margin="5%")
    assert (comparison.result, len(comparison.report["players"][0]["broken"])) == ("worse", 100)
    assert "m is worse" in str(comparison)
    assert "| m | 200 | 100% | 50.0% |" in comparison.markdown
