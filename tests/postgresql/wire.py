"""A relay between the bot and the test's own PostgreSQL, which can fail as a network does."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Wire(socketserver.ThreadingTCPServer):
    """Give the bot its `url`."""

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port = urlsplit(url).port
        self.url = url.replace(f":{self.port}/", f":{self.server_address[1]}/")
        self.down = False
        self.lose = None
        self.lost = threading.Event()
        self.sockets = []
        self.round_trips = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.shutdown()
        self.cut()
        self.server_close()

    def cut(self):
        while self.sockets:
            with suppress(OSError):
                self.sockets.pop().shutdown(socket.SHUT_RDWR)

    @contextmanager
    def outage(self):
        self.down = True
        self.cut()
        yield
        self.down = False

    def break_commit(self, of, losing, stay_down=False):
        """Cut at the next transaction whose statements hold those bytes, losing its "commit" or its "answer"."""
        self.lose = of, losing, stay_down


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        wire, self.mute, transaction = self.server, False, b""
        if wire.down:
            return
        with socket.create_connection(("127.0.0.1", wire.port)) as far, suppress(OSError):
            wire.sockets += [self.request, far]
            threading.Thread(target=self.answer, args=(far,), daemon=True).start()
            while data := self.request.recv(1 << 16):
                wire.round_trips += 1  # each message is small, and awaits its answer
                transaction = data if b"BEGIN" in data else transaction + data
                if b"COMMIT" in data and wire.lose and wire.lose[0] in transaction:
                    (_of, losing, wire.down), wire.lose, self.mute = wire.lose, None, True
                    if losing == "commit":
                        self.hang_up()
                        return
                far.sendall(data)

    def answer(self, far):
        with suppress(OSError):
            while data := far.recv(1 << 16):
                if self.mute:
                    self.hang_up()
                    return
                self.request.sendall(data)

    def hang_up(self):
        self.server.cut()
        self.server.lost.set()
