"""A link on loopback that can be held up, as bad Wi-Fi is. Nothing is lost: it all comes late."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from companion.phones.address import Address


class StallingLink(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, table):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.table, self.address = Address.parse(table), str(Address(*self.server_address))
        self.flowing = {"up": threading.Event(), "down": threading.Event()}
        self.recover()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *exception):
        self.recover()
        self.shutdown()
        self.server_close()

    def stall(self, *ways):
        for way in ways:
            self.flowing[way].clear()

    def recover(self):
        for flowing in self.flowing.values():
            flowing.set()


class _Relay(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.table) as table:
            threading.Thread(target=self._pass_on, args=[table, self.request, "down"]).start()
            self._pass_on(self.request, table, "up")

    def _pass_on(self, source, sink, way):
        with suppress(OSError):
            while data := source.recv(65_536):
                self.server.flowing[way].wait()
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
