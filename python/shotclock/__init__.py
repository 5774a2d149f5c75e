"""Which AI model should make a decision that has a deadline? docs/reference/python.md is the guide."""

import importlib
import os
import sys

from . import _native

# Not `typing`'s, which takes longer to import than the command takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._commands import drill, estimate, export, merge, resume, run, sweep, verify
    from ._comparison import Comparison, compare
    from ._environment import Environment
    from ._players import Answer, Ask, Player
    from ._result import Records, Result, StoppedEarly, load
    from ._simulator import serve
else:

    def __getattr__(name: str) -> object:
        """The `shotclock` command imports this package too, and needs none of these."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        names = ("._commands", "._comparison", "._environment", "._players", "._result", "._simulator")
        modules = [importlib.import_module(module, __name__) for module in names]
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "Answer",
    "Ask",
    "Comparison",
    "Environment",
    "Player",
    "Records",
    "Result",
    "StoppedEarly",
    "compare",
    "drill",
    "estimate",
    "export",
    "load",
    "merge",
    "resume",
    "run",
    "serve",
    "sweep",
    "verify",
]
__version__ = _native.VERSION

# A Tetris bot's sandbox is a process. It loads the native module alone, whatever the folder or the environment holds.
_HOST = "import sys; sys.path.append(sys.argv.pop(1)); import _native; sys.exit(_native.main(sys.argv))"
_native.launch_with(sys.executable, ["-I", "-S", "-c", _HOST, os.path.dirname(_native.__file__)])
