"""A System One server on loopback that knows the right answers, and can hang or fail. It keeps its own bill."""

import contextlib
import json
import random
import re
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TEAMS = "abcd"
TOKENS_A_CALL = 100


class Provider(ThreadingHTTPServer):
    request_queue_size = 1024
    hanging_share = 0.0
    outage = ""
    calls_billed = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Provider

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        case = int(re.findall(r"case (\d+)", json.dumps(request["state"]))[0])
        is_slow = request["model"] == "slow"
        if self.server.outage == "errors":
            self.reply(503, {"detail": f"down for {self.headers['authorization']}"})
            return
        self.server.calls_billed += 1
        if self.server.outage == "silence" or (is_slow and random.random() < self.server.hanging_share):
            self.rfile.read()
            self.close_connection = True
            return
        time.sleep(0.08 if is_slow else 0.01)
        chance = random.Random(f"{request['model']} {case}")
        sureness = 0.97 if is_slow else chance.uniform(0.55, 1)
        team = TEAMS[(case + (chance.random() > sureness)) % len(TEAMS)]
        probabilities = {other: sureness if other == team else (1 - sureness) / 3 for other in TEAMS}
        answers = {"team": {"type": "choice", "choice": team, "probabilities": probabilities}}
        self.reply(200, {"answers": answers, "usage": {"input_tokens": TOKENS_A_CALL, "output_tokens": 0}})

    def reply(self, status: int, content: object) -> None:
        body = json.dumps(content).encode()
        with contextlib.suppress(OSError):
            self.send_response_only(status)
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextlib.contextmanager
def provider() -> Iterator[Provider]:
    server = Provider(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
