"""The task that the part `peers` gives to Inspect. It runs in Inspect's own environment."""

from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import exact
from inspect_ai.solver import generate, system_message


@task  # type: ignore[untyped-decorator, unused-ignore]
def classify(folder: str) -> Task:
    return Task(
        dataset=json_dataset(f"{folder}/samples.json"),
        solver=[system_message(Path(folder, "instructions.txt").read_text()), generate()],
        scorer=exact(),
    )
