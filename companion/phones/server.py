"""The pages for seats and for pupils, their pictures and their WebSockets."""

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
from companion.phones.class_room import ClassRoom
from companion.phones.room import Room, Visitor
from companion.session.phones import CLASS_PATH, Json

_PAGE = Path(__file__).with_name("page")
_CLASS_PAGE = Path(__file__).with_name("class_page")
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


def application(seats: Room, pupils: ClassRoom, clock: Clock, host: str) -> web.Application:
    files = {f"/art/{name}.svg": path for name, path in art_files().items()}
    files["/font.ttf"] = Path(font_files_ttf["SourceSansProBold"])
    files |= _files("/", _PAGE) | _files("/", seats.page.folder)
    files |= _files(f"{CLASS_PATH}/", _CLASS_PAGE)
    app = web.Application(client_max_size=guard.MAX_MESSAGE_BYTES)
    app.add_routes(web.get(route, _serving(path)) for route, path in files.items())
    # As a child would type it, or a keyboard correct it.
    app.router.add_get(f"/{{name:(?i:{CLASS_PATH[1:]})}}", _to_the_class)
    app.add_routes(_Door(seats, guard.SEAT_SOCKETS, clock, host).routes(""))
    app.add_routes(_Door(pupils, guard.CLASS_SOCKETS, clock, host).routes(CLASS_PATH))
    return app


class _Door:
    """One room's words and sockets."""

    def __init__(
        self, room: Room | ClassRoom, sockets: guard.Limit, clock: Clock, host: str
    ) -> None:
        self._room, self._sockets, self._clock, self._host = room, sockets, clock, host

    def routes(self, path: str) -> list[web.RouteDef]:
        return [web.get(f"{path}/words.json", self._words), web.get(f"{path}/socket", self._socket)]

    async def _words(self, request: web.Request) -> web.StreamResponse:
        with speaking(self._room.language):
            words = self._room.words() | {"language": self._room.language}
        return web.json_response(words, headers=_HEADERS | {"Cache-Control": "no-store"})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        address, visitors = request.remote or "", self._room.visitors
        if not guard.is_our_page(request.headers.get("Origin", ""), request.host, self._host):
            raise web.HTTPForbidden(text="Only this companion's own page may connect.")
        if self._sockets.is_reached([visitor.address for visitor in visitors], address):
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
        await socket.send_json(self._room.stamped(message))


async def _to_the_class(request: web.Request) -> web.StreamResponse:
    raise web.HTTPFound(f"{CLASS_PATH}/")


def _files(route: str, folder: Path) -> dict[str, Path]:
    paths = (path for path in folder.iterdir() if path.suffix in _KINDS)
    return {route + path.name.removesuffix("index.html"): path for path in paths}


def _serving(path: Path) -> _Handler:
    async def serve(request: web.Request) -> web.StreamResponse:
        headers = _HEADERS | {"Content-Type": f"{_KINDS[path.suffix]}; charset=utf-8"}
        lasting = "max-age=3600" if path.suffix in (".svg", ".ttf") else "no-cache"
        return web.FileResponse(path, headers=headers | {"Cache-Control": lasting})

    return serve
