"""The page, its pictures and its WebSocket."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from font_source_sans_pro import font_files_ttf

from companion.art import art_files
from companion.core.clock import Clock
from companion.core.words import speaking
from companion.phones import guard
from companion.phones.room import Room, Visitor
from companion.session.phones import Json

_PAGE = Path(__file__).with_name("page")
# Named here, as the system's own table may call JavaScript plain text.
_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# In seconds. A browser cannot see pings, so the page knows a lost link by missed beats.
_BEAT = 2.0
_PING = 5.0
_TIME_TO_JOIN = 15.0

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Site:
    def __init__(self, room: Room, clock: Clock, host: str) -> None:
        self._room, self._clock, self._host = room, clock, host

    def application(self) -> web.Application:
        page = [*_PAGE.iterdir(), *self._room.page.folder.iterdir()]
        files = {f"/{path.name}": path for path in page if path.suffix in _KINDS}
        files |= {f"/art/{name}.svg": path for name, path in art_files().items()}
        files["/font.ttf"] = Path(font_files_ttf["SourceSansProBold"])
        files["/"] = files.pop("/index.html")
        app = web.Application(client_max_size=guard.MAX_MESSAGE_BYTES)
        app.add_routes(web.get(route, _serving(path)) for route, path in files.items())
        app.add_routes([web.get("/words.json", self._words), web.get("/socket", self._socket)])
        return app

    async def _words(self, request: web.Request) -> web.StreamResponse:
        with speaking(self._room.language):
            words = self._room.page.words() | {"language": self._room.language}
        return web.json_response(words, headers=_HEADERS | {"Cache-Control": "no-store"})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        address, visitors = request.remote or "", self._room.visitors
        if not guard.is_our_page(request.headers.get("Origin", ""), request.host, self._host):
            raise web.HTTPForbidden(text="Only this companion's own page may connect.")
        neighbours = sum(visitor.address == address for visitor in visitors)
        if len(visitors) >= guard.MAX_SOCKETS or neighbours >= guard.MAX_SOCKETS_AN_ADDRESS:
            raise web.HTTPServiceUnavailable(text="Too many phones are connected.")
        socket = web.WebSocketResponse(
            heartbeat=_PING, max_msg_size=guard.MAX_MESSAGE_BYTES, compress=False, timeout=1
        )
        changed = asyncio.Event()
        visitor = Visitor(address, changed.set)
        visitors.append(visitor)
        sender = None
        try:
            await socket.prepare(request)
            sender = asyncio.create_task(self._send_states(socket, visitor, changed))
            with suppress(TimeoutError, ConnectionError):
                await self._listen(socket, visitor)
        finally:
            self._room.leave(visitor)
            if sender:
                sender.cancel()
        await socket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)
        return socket

    async def _listen(self, socket: web.WebSocketResponse, visitor: Visitor) -> None:
        """Returns when the phone leaves, or breaks a limit."""
        rate_limit = guard.RateLimit(self._clock)
        async with asyncio.timeout(_TIME_TO_JOIN) as time_to_join:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT or rate_limit.too_fast():
                    return
                try:
                    message = json.loads(frame.data)
                except (ValueError, RecursionError):
                    return
                if reply := self._room.handle(visitor, message):
                    await self._send(socket, reply)
                if visitor.browser:
                    time_to_join.reschedule(None)

    async def _send_states(
        self, socket: web.WebSocketResponse, visitor: Visitor, changed: asyncio.Event
    ) -> None:
        """Only the latest state is ever sent, so nothing piles up behind a stalled phone."""
        sent: Json | None = None

        async def next_state() -> Json:
            while True:
                await changed.wait()
                changed.clear()
                if (state := self._room.state(visitor)) and state != sent:
                    return state

        with suppress(ConnectionError):
            while True:
                try:
                    async with asyncio.timeout(_BEAT):
                        sent = await next_state()
                except TimeoutError:
                    await self._send(socket, {"type": "beat"})
                else:
                    await self._send(socket, sent)

    async def _send(self, socket: web.WebSocketResponse, message: Json) -> None:
        await socket.send_json(message | {"at": self._room.taps.stamp})


def _serving(path: Path) -> _Handler:
    async def serve(request: web.Request) -> web.StreamResponse:
        headers = _HEADERS | {"Content-Type": f"{_KINDS[path.suffix]}; charset=utf-8"}
        lasting = "max-age=3600" if path.suffix in (".svg", ".ttf") else "no-cache"
        return web.FileResponse(path, headers=headers | {"Cache-Control": lasting})

    return serve
