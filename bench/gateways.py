"""`answer` beside two gateways, each in front of a mock that answers at once."""

import contextlib
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from endpoint import endpoint, megabytes
from measure import ROOT, mock, shotclock

SECONDS = 6
LITELLM_KEY = f"sk-{secrets.token_hex(24)}"
REQUEST = {"model": "m", "messages": [{"role": "user", "content": "Which team handles a refund?"}]}


def run() -> None:
    """Portkey listens on every address, so all of this runs on a network of its own."""
    script = 'ip link set lo up && exec "$0" "$1"'
    subprocess.check_call(["unshare", "--net", "--map-root-user", "sh", "-c", script, sys.executable, __file__])


def load(url: str, body: object, connections: int, headers: dict[str, str]) -> tuple[float, float, float]:
    """Returns p50 and p99 in milliseconds, and the requests a second."""
    done = 'done = function(s, l) io.write(("= %d %d %f\\n"):format(l:percentile(50), l:percentile(99), s.requests / s.duration)) end'
    Path("post.lua").write_text(f'wrk.method = "POST"\nwrk.body = [==[{json.dumps(body)}]==]\n{done}')
    flags = [f"--header={name}: {value}" for name, value in {"content-type": "application/json", **headers}.items()]
    command = ["wrk", "--threads=1", f"--connections={connections}", "--script=post.lua", *flags, url]
    subprocess.check_output([*command, "--duration=2s"])
    said = subprocess.check_output([*command, f"--duration={SECONDS}s"], text=True)
    assert "Non-2xx" not in said, said
    p50, p99, rate = map(float, re.findall(r"^= (.*)", said, re.MULTILINE)[0].split())
    return p50 / 1e3, p99 / 1e3, rate * 1e6


def row(name: str, url: str, pid: int | None, body: object = REQUEST, headers: dict[str, str] | None = None) -> None:
    p50, p99, _ = load(url, body, 1, headers or {})
    rate = load(url, body, 32, headers or {})[2]
    print(
        f"| {name} | {p50:.2f} ms | {p99:.2f} ms | {rate:,.0f} | {f'{megabytes(pid):.0f} MB' if pid else ''} |",
        flush=True,
    )


@contextlib.contextmanager
def gateway(port: int, *command: object) -> Iterator[int]:
    env = {**os.environ, "LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MASTER_KEY": LITELLM_KEY}
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env
    ) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield server.pid
        finally:
            server.kill()


def main() -> None:
    tools, route = Path(os.environ["PEER_TOOLS"]), "/v1/chat/completions"
    print("| In front of the mock | p50 | p99 | Requests a second | Memory |\n|---|--:|--:|--:|--:|")
    with mock("--text billing") as url:
        row("Nothing", url + route, None)
        Path("log.jsonl").write_text(json.dumps({**REQUEST, "expected": "billing"}))
        shotclock(f"run log.jsonl m=openai:m,url={url}/v1,price_in=1,price_out=1 --out chat.db")
        with endpoint("chat.db --player m --deadline 1s --max-cost-per-hour 1000") as (own, pid):
            row("Shotclock", own + route, pid)
        portkey = tools / "portkey/node_modules/@portkey-ai/gateway/build/start-server.js"
        with gateway(8787, "node", portkey, "--headless") as pid:
            headers = {
                "x-portkey-provider": "openai",
                "x-portkey-custom-host": f"{url}/v1",
                "authorization": "Bearer x",
            }
            row("Portkey", f"http://127.0.0.1:8787{route}", pid, headers=headers)
        model = {"model_name": "m", "litellm_params": {"model": "openai/m", "api_base": f"{url}/v1", "api_key": "x"}}
        Path("litellm.yaml").write_text(json.dumps({"model_list": [model]}))
        flags = ["--config", "litellm.yaml", "--host", "127.0.0.1", "--port", "4000"]
        with gateway(4000, tools / "litellm/bin/litellm", *flags) as pid:
            row("LiteLLM", f"http://127.0.0.1:4000{route}", pid, headers={"authorization": f"Bearer {LITELLM_KEY}"})
    for name, cases, label in [
        ("240 cases", ROOT / "examples/inbox.csv", "team"),
        ("Banking77", os.environ["BANKING77"], "category"),
    ]:
        if cases:
            shotclock(f"run {cases} learned --label {label} --input text --out {label}.db")
            with endpoint(f"{label}.db") as (own, pid):
                row(f"`learned` alone, from {name}", f"{own}/decide", pid, {"text": "I was charged twice for my card"})


if __name__ == "__main__":
    main()
