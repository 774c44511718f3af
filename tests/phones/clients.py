"""Phones without a browser: WebSocket clients of the real server, on loopback."""

import asyncio
import json
from contextlib import AsyncExitStack, closing
from itertools import count

import aiohttp

from companion.core.registry import GAMES
from companion.core.setup import make_header
from companion.phones.address import Address
from companion.phones.switch import PhoneSwitch

PATIENCE = 20


class Phone:
    def __init__(self, socket, token, clock):
        self.socket, self.token, self._clock = socket, token, clock
        self._taps = count()
        self.heard = []
        self.state = None

    async def hello(self, code=""):
        await self.say("hello", token=self.token, code=code)

    async def ping(self):
        """The reply comes only after all that the phone sent before has been heard."""
        await self.say("hello", token="", code="")
        # An earlier refusal may be unread. Taken for the reply, it would put each ping behind.
        await self.until(lambda message: "not the code" in message.get("reason", ""))

    async def say(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def tap(self, offer, revision=None):
        stamps = {"revision": revision or self.state["revision"], "at": self._clock.now // 1000}
        await self.say("tap", id=f"{id(self)}/{next(self._taps)}", offer=offer, **stamps)

    async def until(self, test):
        """Listens for a message that passes. The present state may already."""
        message = self.state
        async with asyncio.timeout(PATIENCE):
            while message is None or not test(message):
                message = json.loads(await self.socket.receive_str())
                self.heard.append(message)
                self.state = message if message["type"] == "state" else self.state
        return message

    async def refusal(self):
        return (await self.until(lambda message: message["type"] == "refused"))["reason"]

    async def revision(self, revision):
        return (await self.until(lambda message: message.get("revision") == revision))["match"]

    async def is_shown_the_door(self):
        async with asyncio.timeout(PATIENCE):
            async for _frame in self.socket:
                pass
        return self.socket.closed


class Party(AsyncExitStack):
    def __init__(self, session, port=0):
        super().__init__()
        self.switch = self.enter_context(closing(PhoneSwitch(session, Address("127.0.0.1", port))))
        self.switch.switch(True)
        self.url = f"http://{self.switch.lobby.address}"
        self._clock = session.clock
        self._browsers = count()
        self.http = aiohttp.ClientSession()
        self.push_async_callback(self.http.close)

    async def connect(self, token=None, device=None, **options):
        """With a token, another tab of that browser. A device is another loopback address."""
        http = self.http
        if device:
            connector = aiohttp.TCPConnector(local_addr=(device, 0))
            http = await self.enter_async_context(aiohttp.ClientSession(connector=connector))
        socket = await http.ws_connect(f"{self.url}/socket", **({"origin": self.url} | options))
        self.push_async_callback(socket.close)
        return Phone(socket, token or f"{next(self._browsers):064}", self._clock)

    async def watch(self, token=None, **options):
        phone = await self.connect(token, **options)
        await phone.hello(self.switch.lobby.code.lower())
        await phone.until(lambda message: message["type"] == "state")
        return phone

    async def sit(self, **wish):
        phone = await self.watch()
        await phone.say("sit", **wish)
        await phone.until(lambda message: message.get("you"))
        return phone

    async def ask(self, phone, name, yes=True):
        """The phone asks, and the big screen answers. Gives the question."""
        await phone.say("sit", name=name)
        await phone.until(lambda message: message.get("request"))
        (request,) = self.switch.lobby.requests
        self.switch.answer(request, yes)
        await phone.until(lambda message: message.get("request", "") is None)
        return request

    def header(self, *others, **options):
        guests = [guest.person.player() for guest in self.switch.lobby.guests]
        return make_header(GAMES["durian"], [*guests, *others], options, seed=5)
