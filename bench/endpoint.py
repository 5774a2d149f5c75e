"""`answer`: whether it keeps the pick's promise, and how it stands up to ten bad minutes."""

import contextlib
import json
import os
import random
import re
import shlex
import socket
import subprocess
import time
import urllib.request
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import SHOTCLOCK, shotclock
from provider import TEAMS, TOKENS_A_CALL, provider

KEY = "sk-made-up-0123456789abcdefghij"
SOAK_SECONDS = 600
SOAK_CAP_USD = 3


@contextlib.contextmanager
def endpoint(flags: str) -> Iterator[tuple[str, int]]:
    """The URL and the process id of `shotclock answer`. What it says goes to answer.txt."""
    command = [str(SHOTCLOCK), "answer", "--port", "0", *shlex.split(flags)]
    with (
        open("answer.txt", "w") as said,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=said, text=True) as server,
    ):
        try:
            assert server.stdout
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.terminate()


def megabytes(pid: int, field: str = "VmHWM") -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def write_cases(count: int) -> None:
    """Each number is also spelt in letters, since `learned` takes texts that differ only in digits for one."""
    letters = str.maketrans("0123456789", "abcdefghij")
    rows = [f"case {n} {str(n).translate(letters)},{TEAMS[n % len(TEAMS)]}\n" for n in range(count)]
    Path("cases.csv").write_text("text,team\n" + "".join(rows))


def promise() -> None:
    """The slow half hangs at random, both when it is measured and when it is served."""
    write_cases(4000)
    for hanging_share in [0, 0.25]:
        with provider() as server:
            server.hanging_share = hanging_share
            options = f"url={server.url},local=off,concurrency=64,timeout=400ms,price_out=0"
            players = f"fast=jev:fast,{options},price_in=0.1 slow=jev:slow,{options},price_in=1"
            flags = "--label team --deadline 300ms --json"
            pick = shotclock(f"run cases.csv {players} {flags} --out {hanging_share}.db").json["pick"]
            with endpoint(f"{hanging_share}.db") as (url, _):
                own = shotclock(f"run cases.csv own=jev:own,url={url} --rate 150 {flags}").json["pick"]
        print(f"With {hanging_share:.0%} hanging, {pick['player']} promised {pick['score_on_all_cases']:.2%}", end=" ")
        print(f"({pick['score']['value']:.2%} held out), and its endpoint scored {own['score_on_all_cases']:.2%}.")
        print(f"{own['late']:.2%} of its replies were late.", flush=True)


def bad_client(port: int, until: float) -> Counter[str]:
    """Counts the statuses of its replies."""
    seen: Counter[str] = Counter()
    while time.monotonic() < until:
        good = json.dumps({"text": f"case {random.randrange(10**6)}"}).encode()
        kind = random.choices(["good", "malformed", "huge", "hangs up", "half sent"], [80, 8, 1, 8, 3])[0]
        body = {"malformed": random.randbytes(200), "huge": b" " * (2 << 20)}.get(kind, good)
        request = b"POST /decide HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        with socket.create_connection(("127.0.0.1", port)) as client, contextlib.suppress(OSError):
            client.sendall(request[:-5] if kind == "half sent" else request)
            reply = b"" if kind in ("hangs up", "half sent") else client.recv(65536)
            assert KEY.encode() not in reply
            seen[reply[9:12].decode() or kind] += 1
        time.sleep(0.1)
    return seen


def soak() -> None:
    """In each minute, the provider fails for ten seconds and is silent for ten. It repeats the key in its errors."""
    write_cases(100)
    os.environ["SOAK_KEY"] = KEY
    with provider() as server:
        model = f"slow=jev:slow,url={server.url},local=off,key_env=SOAK_KEY,price_in=1,price_out=0"
        shotclock(f"run cases.csv learned {model} --label team --deadline 300ms --out soak.db")
        server.calls_billed, server.hanging_share = 0, 0.02
        flags = f"--player cascade:learned+slow,below=1 --max-cost-per-hour {SOAK_CAP_USD} --log log.jsonl --trust"
        with endpoint(f"soak.db {flags}") as (url, pid), ThreadPoolExecutor(16) as pool:
            until = time.monotonic() + SOAK_SECONDS
            clients = [pool.submit(bad_client, int(url.split(":")[-1]), until) for _ in range(16)]
            for minute in range(SOAK_SECONDS // 60):
                for server.outage, seconds in [("", 20), ("errors", 10), ("", 20), ("silence", 10)]:
                    time.sleep(seconds)
                files = len(os.listdir(f"/proc/{pid}/fd"))
                print(f"Minute {minute + 1}: {megabytes(pid, 'VmRSS'):.0f} MB, {files} open files", flush=True)
            print(sum((client.result() for client in clients), Counter[str]()))
            with urllib.request.urlopen(f"{url}/metrics") as reply:
                figures = reply.read().decode()
    outputs = [figures, Path("answer.txt").read_text(), Path("log.jsonl").read_text()]
    print(*re.findall(r"^shotclock_(?:answers|late|spend|capped).*", figures, re.MULTILINE), sep="\n")
    print(f"The provider billed ${server.calls_billed * TOKENS_A_CALL / 1e6:.2f} under a cap of ${SOAK_CAP_USD}.")
    print(f"The key is in {sum(KEY in output for output in outputs)} outputs.")
