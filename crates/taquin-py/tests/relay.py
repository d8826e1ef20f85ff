"""A relay on loopback between a client and the tests' own scheduler, whose connections can be cut."""

import contextlib
import socket
import socketserver
import threading
from urllib.parse import urlsplit


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, scheduler):
        super().__init__(("127.0.0.1", 0), None)
        self.address = f"tcp://127.0.0.1:{self.server_address[1]}"
        self.cuts = self.mends = 0
        self._scheduler = ("127.0.0.1", urlsplit(scheduler).port)
        self._open = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def cut(self):
        """Drops every connection, and each new one until `mend`."""
        self.cuts += 1
        hang_up(*self._open)

    def mend(self):
        self.mends = self.cuts

    def finish_request(self, client, _address):
        self._open.append(client)
        if self.mends == self.cuts:
            with socket.create_connection(self._scheduler) as scheduler:
                threading.Thread(target=forward, args=(scheduler, client), daemon=True).start()
                forward(client, scheduler)


def forward(source, target):
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    hang_up(source, target)


def hang_up(*ends):
    for end in ends:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
