"""The benchmark behind docs/reference/performance.md. Start it with scripts/bench.sh, on a quiet machine."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable

import arena
import cases
import commands
import dash
import endpoint
import gateways
import learned
import package
import peers
import production
import simulators
import tetris
from measure import ROOT

PARTS: dict[str, Callable[[], object]] = {
    "commands": commands.run,
    "hockey": arena.hockey,
    "large": arena.large,
    "calls": arena.calls,
    "cases": cases.run,
    "peers": peers.run,
    "learned": learned.run,
    "pick": production.pick,
    "rate": production.rate,
    "chat-log": production.chat_log,
    "promise": endpoint.promise,
    "soak": endpoint.soak,
    "gateways": gateways.run,
    "simulators": simulators.run,
    "live": arena.live,
    "dash": dash.run,
    "tetris": tetris.cpu,
    "deno": tetris.deno,
    "quickjs": tetris.quickjs,
    "page": lambda: subprocess.check_call(["npm", "--prefix", ROOT / "web", "run", "--silent", "bench"]),
    "python": package.run,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    raise SystemExit(f"no such part: {', '.join(unknown)}; choose from {', '.join(PARTS)}")
for name in sys.argv[1:] or PARTS:
    print(f"\n## {name} (load {os.getloadavg()[0]:.1f})", flush=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        PARTS[name]()
