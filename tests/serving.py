"""`cramsolver serve` as a real process on a port of its own."""

import http.client
import json
import re
import signal
import subprocess
import sys

import pytest


class Server:
    def __init__(self, *options):
        pytest.importorskip("starlette", reason="needs the web extra")
        pytest.importorskip("uvicorn", reason="needs the web extra")
        self.options, self.port = options, 0
        self.start()

    def start(self):
        """Start, on the same port as before if this is a restart."""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "cramsolver", "serve", "--port", str(self.port), *self.options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A job started in the background inherits an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, self.process.stderr.read()
        self.url, self.port = address[0], int(address[1])

    def stop(self):
        """Press Ctrl-C. The server must have had nothing to complain of."""
        self.process.send_signal(signal.SIGINT)
        try:
            complaints = self.process.communicate(timeout=30)[1]
        finally:
            self.process.kill()
        assert (self.process.returncode, complaints) == (130, "Interrupted.\n")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def send(self, path, body=None, method="POST", headers=None):
        """Make a request, and return its connection without waiting for the answer."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request(
            method, path, body, {"Content-Type": "application/json"} | (headers or {})
        )
        return connection

    def request(self, *arguments, **options):
        """The response, with its body as `text`."""
        connection = self.send(*arguments, **options)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def post(self, route, **fields):
        response = self.request(f"/api/v1/{route}", fields)
        assert response.status == 200, response.text
        return json.loads(response.text)
