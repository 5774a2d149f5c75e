"""For scripts/tools-study.sh: `requests` prints BFCL's cases, and `check SHOTCLOCK RUN` compares the grades."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import Mock

import bfcl_eval

Json = dict[str, Any]
CASES = 150
SCHEMA_TYPES = {"dict": "object", "float": "number", "tuple": "array", "any": "string"}


def read(name: str) -> list[Json]:
    with (Path(bfcl_eval.__file__).parent / "data" / name).open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def single_answer_cases() -> Iterator[Json]:
    """Each has its category, its functions, its messages and its one acceptable call."""
    for category in ["simple_python", "multiple"]:
        name = f"BFCL_v4_{category}.json"
        for case, answer in zip(read(name), read(f"possible_answer/{name}"), strict=True):
            ((_, arguments),) = answer["ground_truth"][0].items()
            if all(len(it) == 1 and it != [""] and "{" not in json.dumps(it) for it in arguments.values()):
                yield case | answer | {"category": category}


def as_schema(value: Any) -> Any:
    """BFCL names types as Python does."""
    if not isinstance(value, dict):
        return value
    is_type = isinstance(value.get("type"), str)
    schema = {key: as_schema(member) for key, member in value.items()}
    return schema | {"type": SCHEMA_TYPES.get(value["type"], value["type"])} if is_type else schema


def as_request(case: Json) -> Json:
    ((name, arguments),) = case["ground_truth"][0].items()
    return {
        "messages": case["question"][0],
        "tools": [{"type": "function", "function": as_schema(function)} for function in case["function"]],
        "tool_choice": "required",
        "parallel_tool_calls": False,
        "temperature": 0,
        "max_tokens": 120,
        "expected": {"name": name, "arguments": {key: values[0] for key, values in arguments.items()}},
    }


def check(cases: list[Json], shotclock: str, run: str) -> None:
    # The checker imports every provider's SDK only to learn whether a model's tool names may have dots.
    settings = Mock(MODEL_CONFIG_MAPPING={"model": Mock(underscore_to_dot=False)})
    sys.modules["bfcl_eval.constants.model_config"] = settings
    from bfcl_eval.constants.enums import Language
    from bfcl_eval.eval_checker.ast_eval.ast_checker import ast_checker

    report = json.loads(subprocess.check_output([shotclock, "report", run, "--json"]))
    our_grades = {match["id"]: match["scores"] == [1] for match in report["matches"]}
    by_request = {json.dumps([as_request(case)[key] for key in ("messages", "tools")]): case for case in cases}
    counts = Counter[str]()
    for decision in map(json.loads, subprocess.check_output([shotclock, "export", run]).splitlines()):
        if decision["role"] != "model":
            continue
        case = by_request[json.dumps([decision["ask"]["state"][key] for key in ("messages", "tools")])]
        answer = (decision["answer"] or {}).get("answer")
        given = answer if isinstance(answer, list) else [answer]
        calls = [{it["name"]: it["arguments"]} for it in given if isinstance(it, dict) and "arguments" in it]
        theirs = ast_checker(case["function"], calls, case["ground_truth"], Language.PYTHON, case["category"], "model")
        ours = our_grades[decision["match"]]
        counts[f"Shotclock says {ours}, and BFCL says {theirs['valid']}"] += 1
        if ours != theirs["valid"]:
            print(f"{case['id']}: {json.dumps(calls)} against {json.dumps(case['ground_truth'])} {theirs['error']}")
    for outcome, count in sorted(counts.items()):
        print(f"{outcome}: {count}")


chosen = list(single_answer_cases())[:CASES]
if sys.argv[1] == "requests":
    print("\n".join(json.dumps(as_request(case)) for case in chosen))
else:
    check(chosen, *sys.argv[2:])
