"""`learned` beside scikit-learn, fastText and onnxruntime, on Banking77 and one core, and at larger sizes."""

import csv
import json
import os
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from measure import shotclock, size_table

MODEL = "Xenova/all-MiniLM-L6-v2"
PASSED_ON = 0.2
Rows = list[tuple[str, str]]


def read(path: Path) -> Rows:
    with path.open(newline="", encoding="utf-8") as file:
        return [(row["text"], row["category"]) for row in csv.DictReader(file)]


def write(name: str, rows: Rows) -> None:
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "category"), *rows])


def show(name: str, right: float | None, training_s: float | None, mean_ms: float) -> None:
    cells = ["" if right is None else f"{right:.2%}", "" if training_s is None else f"{training_s:.2f} s"]
    print(f"| {name} | {' | '.join(cells)} | {mean_ms:.3f} ms |", flush=True)


def answer_each(answer: Callable[[str], object], test: Rows) -> tuple[float, float]:
    """The share that is right, and the mean milliseconds of one case."""
    started = time.perf_counter()
    right = sum(answer(text) == label for text, label in test)
    return right / len(test), (time.perf_counter() - started) * 1000 / len(test)


def with_scikit_learn(train: Rows, test: Rows) -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    pieces = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    started = time.perf_counter()
    model = make_pipeline(make_union(words, pieces), LinearSVC()).fit(*zip(*train, strict=True))
    training_s = time.perf_counter() - started
    right, mean_ms = answer_each(lambda text: model.predict([text])[0], test)
    show("scikit-learn", right, training_s, mean_ms)


def with_fasttext(train: Rows, test: Rows) -> None:
    import fasttext

    def plain(text: str) -> str:
        return " ".join(text.lower().split())

    lines = [f"__label__{label} {plain(text)}\n" for text, label in random.Random(0).sample(train, len(train))]
    Path("fasttext.txt").write_text("".join(lines), encoding="utf-8")
    started = time.perf_counter()
    model = fasttext.train_supervised("fasttext.txt", epoch=50, lr=1, wordNgrams=2, minn=2, maxn=5, thread=1, verbose=0)
    training_s = time.perf_counter() - started
    right, mean_ms = answer_each(lambda text: model.predict(plain(text))[0][0].removeprefix("__label__"), test)
    show("fastText", right, training_s, mean_ms)


def with_onnxruntime(file: str, test: Rows) -> None:
    """It only embeds each text, and classifies nothing."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, f"onnx/{file}"), options)

    def embed(text: str) -> None:
        tokens = tokenizer.encode(text)
        inputs = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        model.run(None, {name: [values] for name, values in inputs.items()})[0][0].mean(axis=0)

    show(f"onnxruntime, `{file}`", None, None, answer_each(embed, test)[1])


def decisions(run: str, player: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in shotclock(f"export {run} --player {player}").stdout.splitlines()]


def threshold(answered: list[dict[str, Any]]) -> float:
    """The confidence under which a cascade would pass on a fifth of these."""
    return float(sorted(decision["confidence"] for decision in answered)[int(PASSED_ON * len(answered))])


def calibration_error(answered: list[dict[str, Any]]) -> float:
    """The expected calibration error of the likeliest option, in 15 bins of equal width."""
    gaps = [0.0] * 15
    for decision in answered:
        chance = max(decision["probabilities"]["category"].values())
        gaps[min(int(chance * 15), 14)] += chance - (decision["answer"] == decision["best"])
    return sum(map(abs, gaps)) / len(answered)


def with_shotclock() -> None:
    specs = {"words": "learned", "embedding": f"learned:{MODEL}"}
    players = {name: f"{name}={spec},train=train.csv" for name, spec in specs.items()}
    shotclock("run train.csv learned --out folds.db")
    cascade = f"both=cascade:words+embedding,below={threshold(decisions('folds.db', 'learned')):.2f}"
    shotclock(f"run test.csv {' '.join(players.values())} {cascade} --out test.db")
    errors = {}
    for name, spec in [*specs.items(), ("both", cascade)]:
        answered = decisions("test.db", name)
        right = statistics.mean(decision["answer"] == decision["best"] for decision in answered)
        training_s = None
        if name in players:
            training_s = shotclock(f"run test.csv {players[name]} --limit 1 --out {name}.db").wall
            errors[spec] = round(calibration_error(answered), 4)
        show(f"`{spec}`", right, training_s, statistics.mean(decision["latency_ms"] for decision in answered))
    print(f"\nExpected calibration error: {errors}")


def unfamiliar_cases(train: Rows) -> None:
    """A fifth of the labels are left out of training."""
    labels = sorted({label for _, label in train})
    left_out = set(random.Random(0).sample(labels, len(labels) // 5))
    write("fewer.csv", [row for row in train if row[1] not in left_out])
    shotclock(f"run test.csv words=learned,train=fewer.csv embedding=learned:{MODEL},train=fewer.csv --out fewer.db")
    for name in ["words", "embedding"]:
        answered = decisions("fewer.db", name)
        below = threshold([decision for decision in answered if decision["best"]["category"] not in left_out])
        passed = [decision["confidence"] < below for decision in answered if decision["best"]["category"] in left_out]
        print(f"With {name}, {statistics.mean(passed):.1%} of the unfamiliar cases are passed on.", flush=True)


def cross_validate(train: Rows, size: int) -> tuple[float, float]:
    """Each case is a query with a few words of another, so that none is a copy."""
    chance = random.Random(size)
    pairs = zip(chance.choices(train, k=size), chance.choices(train, k=size), strict=True)
    write(f"{size}.csv", [(f"{text} {' '.join(other.split()[-4:])}", label) for (text, label), (other, _) in pairs])
    ran = shotclock(f"run {size}.csv learned --out {size}.db")
    return ran.wall, ran.peak_mb


def run() -> None:
    if not os.environ.get("BANKING77"):
        print("Skipped, since $BANKING77 is not set.")
        return
    test_file = Path(os.environ["BANKING77"])
    train, test = read(test_file.with_name("train.csv")), read(test_file)
    write("train.csv", train)
    write("test.csv", test)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    print("| On one core | Right | Training | One case |\n|---|--:|--:|--:|")
    with_scikit_learn(train, test)
    with_fasttext(train, test)
    with_onnxruntime("model.onnx", test)
    with_onnxruntime("model_quantized.onnx", test)
    with_shotclock()
    os.sched_setaffinity(0, cores)
    unfamiliar_cases(train)
    size_table([("`run` with `learned`, cases", 10_000, partial(cross_validate, train))])
