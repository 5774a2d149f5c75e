import subprocess
import sys


def first(ask):
    """Plays the same in every process: the option whose id sorts first."""
    return {question["id"]: min(option["id"] for option in question["options"]) for question in ask["questions"]}


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "shotclock", *arguments], check=False, capture_output=True, text=True)
