"""One file of labelled cases through Shotclock, Inspect and promptfoo, against the same mock model."""

import csv
import json
import math
import os
import shlex
import shutil
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, Timed, mock, shotclock, timed

IN_FLIGHT = 256
LATENCY_MS = 100
LABEL = "category"


@dataclass
class Cases:
    path: Path
    rows: list[dict[str, str]]

    @property
    def instructions(self) -> str:
        labels = sorted({row[LABEL] for row in self.rows})
        return f"Classify the customer's message. Reply with one of these labels and nothing else: {', '.join(labels)}"


@dataclass
class Outcome:
    ran: Timed
    answers: int
    p50_ms: float
    p99_ms: float

    @classmethod
    def of(cls, ran: Timed, latencies_ms: list[float]) -> "Outcome":
        percentiles = statistics.quantiles(latencies_ms, n=100, method="inclusive")
        return cls(ran, len(latencies_ms), percentiles[49], percentiles[98])


def with_shotclock(cases: Cases, url: str) -> Outcome:
    player = f"m=openai:m,url={url}/v1,concurrency={IN_FLIGHT}"
    ran = shotclock(f"run {shlex.quote(str(cases.path))} {player} --label {LABEL} --out cases.db --json")
    model = next(player for player in ran.json["players"] if player["name"] == "m")
    return Outcome(ran, model["calls"], model["latency_ms"]["p50"], model["latency_ms"]["p99"])


def with_inspect(cases: Cases, url: str) -> Outcome:
    inspect = Path(os.environ["PEER_TOOLS"], "inspect/bin/inspect")
    Path("samples.json").write_text(json.dumps([{"input": row["text"], "target": row[LABEL]} for row in cases.rows]))
    Path("instructions.txt").write_text(cases.instructions)
    # Inspect takes a task only by a relative path.
    shutil.copy(ROOT / "bench/inspect_task.py", ".")
    flags = f"--model openai-api/mock/m --max-connections {IN_FLIGHT} --display none --log-dir logs"
    env = {**os.environ, "MOCK_BASE_URL": f"{url}/v1", "MOCK_API_KEY": "made-up"}
    ran = timed(inspect, "eval", "inspect_task.py", "-T", f"folder={Path.cwd()}", *flags.split(), env=env)
    (log,) = Path("logs").iterdir()
    samples = json.loads(subprocess.check_output([inspect, "log", "dump", log]))["samples"]
    return Outcome.of(ran, [1000 * sample["output"]["time"] for sample in samples if not sample.get("error")])


def with_promptfoo(cases: Cases, url: str) -> Outcome:
    promptfoo = Path(os.environ["PEER_TOOLS"], "promptfoo/node_modules/.bin/promptfoo")
    messages = [{"role": "system", "content": cases.instructions}, {"role": "user", "content": "{{text}}"}]
    config = {
        "prompts": [json.dumps(messages)],
        "providers": [{"id": "openai:chat:m", "config": {"apiBaseUrl": f"{url}/v1", "apiKey": "made-up"}}],
        "defaultTest": {"assert": [{"type": "equals", "value": "{{" + LABEL + "}}"}]},
        "tests": [{"vars": row} for row in cases.rows],
    }
    Path("promptfooconfig.json").write_text(json.dumps(config))
    env = {
        **os.environ,
        **{f"PROMPTFOO_DISABLE_{it}": "1" for it in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")},
        "PROMPTFOO_CONFIG_DIR": str(Path("promptfoo").resolve()),
        # The mock's answers are wrong, which is no fault of the run.
        "PROMPTFOO_FAILED_TEST_EXIT_CODE": "0",
    }
    flags = f"--max-concurrency {IN_FLIGHT} --no-cache --no-table --no-progress-bar --output results.json"
    ran = timed(promptfoo, "eval", *flags.split(), env=env)
    results = json.loads(Path("results.json").read_text())["results"]["results"]
    return Outcome.of(ran, [result["latencyMs"] for result in results if "output" in (result.get("response") or {})])


def run() -> None:
    if not os.environ.get("BANKING77"):
        print("Skipped: set BANKING77 to the path of Banking77's test.csv.")
        return
    path = Path(os.environ["BANKING77"])
    with path.open(newline="", encoding="utf-8") as file:
        cases = Cases(path, list(csv.DictReader(file)))
    ideal = math.ceil(len(cases.rows) / IN_FLIGHT) * LATENCY_MS / 1000
    print(f"{len(cases.rows):,} cases, {IN_FLIGHT} in flight. The ideal is {ideal:.1f} s and {LATENCY_MS} ms.\n")
    print("| Tool | Start to exit | Reported latency, p50 | p99 | Memory |")
    print("|---|--:|--:|--:|--:|")
    for name, tool in (("Shotclock", with_shotclock), ("Inspect", with_inspect), ("promptfoo", with_promptfoo)):
        with mock(f"--latency {LATENCY_MS}ms") as url:
            outcome = tool(cases, url)
        if outcome.answers < len(cases.rows):
            raise SystemExit(f"{name} got only {outcome.answers} answers")
        latencies = f"{outcome.p50_ms:.1f} ms | {outcome.p99_ms:.1f} ms"
        print(f"| {name} | {outcome.ran.wall:.2f} s | {latencies} | {outcome.ran.peak_mb:.0f} MB |", flush=True)
