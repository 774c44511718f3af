"""The server, in a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from companion.core.clock import SECOND, MonotonicClock
from companion.core.errors import CompanionError
from companion.core.words import _
from companion.phones.address import Address
from companion.phones.class_room import ClassRoom, Roll
from companion.phones.guard import CLASS_GUESSES, MAX_CONNECTIONS, JoinCode
from companion.phones.guest_book import GuestBook
from companion.phones.room import Room, Snapshot
from companion.phones.server import application
from companion.session.view import Link

# In seconds. At boot, the Wi-Fi may come up after the game.
_NETWORK_CHECKED_EVERY = 5

# aiohttp would print a traceback for each malformed request.
_log = logging.getLogger(__name__)
_log.addFilter(lambda record: not str(record.msg).startswith("Error handling request from"))


class _RefusedConnection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Service:
    def __init__(self, link: Link, book: GuestBook, roll: Roll, address: Address) -> None:
        """Raises CompanionError if it cannot listen there."""
        listener = _listen(address)
        self._address = address._replace(port=listener.getsockname()[1])
        self.room = Room(link, book, JoinCode(MonotonicClock()), self._address.as_phones_see_it())
        self.class_room = ClassRoom(link, roll, JoinCode(MonotonicClock(), CLASS_GUESSES))
        self._clock = link.clock
        self._loop = asyncio.new_event_loop()
        self._reveal: asyncio.TimerHandle | None = None
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(
            target=self._run, args=[listener], name="phones", daemon=True
        )
        self._thread.start()

    def soon(self, work: Callable[[Room], None]) -> None:
        """Run `work` in the server's thread. After `close` this does nothing."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(work, self.room)

    def show(self, snapshot: Snapshot) -> None:
        # First, or the reveal could come between the state and the setting of its timer.
        self.soon(lambda room: self._await_reveal(snapshot))
        self.soon(lambda room: room.show(snapshot))
        self.soon(lambda room: self.class_room.show(snapshot.view))

    def close(self) -> None:
        self.soon(lambda room: self._stopping.set())
        self._thread.join()

    def _await_reveal(self, snapshot: Snapshot) -> None:
        """It brings no new view, so the phones must be told when it has come."""
        left = snapshot.view.until_reveal(self._clock.now)
        if self._reveal:
            self._reveal.cancel()
        if left:
            self._reveal = self._loop.call_later(left / SECOND, self._refresh, snapshot)

    def _refresh(self, snapshot: Snapshot) -> None:
        self._await_reveal(snapshot)
        self.room.refresh()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        runner = web.AppRunner(
            application(self.room, self.class_room, MonotonicClock(), self._address.host),
            access_log=None,
            logger=_log,
            keepalive_timeout=15,
            shutdown_timeout=0.1,
        )
        await runner.setup()

        def connect() -> asyncio.BaseProtocol:
            assert runner.server
            full = len(runner.server.connections) >= MAX_CONNECTIONS
            return _RefusedConnection() if full else runner.server()

        server = await self._loop.create_server(connect, sock=listener)
        while not self._stopping.is_set():
            self.room.follow_the_network(*self._address.ways_in())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _NETWORK_CHECKED_EVERY)
        server.close()
        await runner.cleanup()


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        words = _("Phones cannot connect at {address}: {cause}. Choose another with --listen.")
        raise CompanionError(words.format(address=address, cause=cause)) from error
