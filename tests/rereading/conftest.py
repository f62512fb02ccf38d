import json
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture(autouse=True)
def store(tmp_path_factory, monkeypatch):
    """A cache folder of the test's own, and an environment without keys."""
    home = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("ocrfix.rereading.store.user_cache_path", lambda *_, **__: home)
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "OCRFIX_LLM")):
            monkeypatch.delenv(name)
    return home / "readings"


class Server(ThreadingHTTPServer):
    """A chat server on this machine. ``answer`` gets the passage, and the handler for odd cases.

    It returns the reply, or a status with its body and headers, or ``None`` if it has answered.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = lambda passage, handler: passage
        self.requests, self.closing = [], threading.Event()

    @property
    def passages(self):
        return [request["messages"][-1]["content"] for request, _ in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.body, self.headers))
        with suppress(ConnectionError):
            answer = self.server.answer(self.body["messages"][-1]["content"], self)
            if isinstance(answer, str):
                answer = 200, {"choices": [{"message": {"content": answer}}]}, {}
            if answer:
                status, body, headers = answer
                self.send_response(status)
                for item in ({"Content-Type": "application/json"} | headers).items():
                    self.send_header(*item)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def servers():
    """Start any number of servers."""
    started = []

    def start():
        started.append(server := Server())
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield start
    for server in started:
        server.closing.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(servers):
    return servers()
