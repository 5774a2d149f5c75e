"""Calls `shotclock answer` through the official SDKs, with only their base URLs changed."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

import openai
import typesafe_sdk as typesafe

PROGRAMS = Path(sys.argv[1]).resolve()
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@contextmanager
def server(program: str, *arguments: str) -> Iterator[str]:
    with subprocess.Popen([PROGRAMS / program, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def run(*arguments: str) -> None:
    subprocess.run([PROGRAMS / "shotclock", "run", *arguments], check=True, capture_output=True)


def check_system_one() -> None:
    questions = {
        "team": {"type": "choice", "criteria": {"billing": None, "shipping": None}},
        "urgent": {"type": "noul"},
        "anger": {"type": "score", "criteria": ["calm", "furious"]},
    }
    with open("cases.jsonl", "w") as file:
        for letter in "abcdefghijklmnopqrst":
            for text, team, level in [("refund my charge", "billing", 1), ("parcel is lost", "shipping", 0)]:
                labels = {"team": team, "urgent": bool(level), "anger": level}
                print(json.dumps({"state": f"{text} {letter}", "questions": questions, "labels": labels}), file=file)
    run("cases.jsonl", "--out", "cases.db")
    with server("shotclock", "answer", "cases.db", "--port", "0") as url:
        client = typesafe.TypeSafeClient(base_url=url, api_key="unused")
        reply = client.system_one(
            "refund my charge",
            {
                "team": typesafe.Choice(instructions="Which team?", criteria={"billing": None, "shipping": None}),
                "urgent": typesafe.Noul(instructions="Is it urgent?"),
                "anger": typesafe.Score(instructions="How angry?", criteria=["calm", "furious"]),
            },
        )
    assert reply.choices["team"].choice == "billing"
    assert reply.nouls["urgent"].noul > 0.5
    assert reply.scores["anger"].score > 0.5


def check_chat() -> None:
    row = json.loads((EXAMPLES / "orders.jsonl").read_text().splitlines()[0])
    request = row.get("request", row)
    with server("shotclock-mock") as mock:
        run(str(EXAMPLES / "orders.jsonl"), f"m=openai:m,url={mock}/v1", "--out", "chat.db")
        with server("shotclock", "answer", "chat.db", "--player", "m", "--port", "0") as url:
            completions = openai.OpenAI(base_url=f"{url}/v1", api_key="unused").chat.completions
            whole = completions.create(model="any", messages=request["messages"], tools=request["tools"])
            with completions.stream(model="any", messages=request["messages"], tools=request["tools"]) as stream:
                streamed = stream.get_final_completion()
    calls = [reply.model_dump()["choices"][0]["message"]["tool_calls"][0]["function"] for reply in (whole, streamed)]
    assert calls[0]["name"]
    assert calls[0]["arguments"] == calls[1]["arguments"]


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    check_system_one()
    check_chat()
print("The TypeSafe and OpenAI SDKs both work against `shotclock answer`.")
