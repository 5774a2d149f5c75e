"""Which AI model should make a decision that has a deadline? docs/python.md is the guide."""

import sys
from pathlib import Path

from . import _native
from ._commands import drill, estimate, merge, resume, run, sweep
from ._players import Answer, Ask, Player
from ._result import Records, Result, StoppedEarly, load

__all__ = [
    "Answer",
    "Ask",
    "Player",
    "Records",
    "Result",
    "StoppedEarly",
    "drill",
    "estimate",
    "load",
    "merge",
    "resume",
    "run",
    "sweep",
]
__version__ = _native.VERSION

# A Tetris bot's sandbox is a process. It loads the native module alone, whatever the folder or the environment holds.
_HOST = "import sys; sys.path.append(sys.argv.pop(1)); import _native; sys.exit(_native.main(sys.argv))"
_native.launch_with(sys.executable, ["-I", "-S", "-c", _HOST, str(Path(_native.__file__).parent)])
