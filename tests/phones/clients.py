"""Phones without a browser: WebSocket clients of the real server, on loopback."""

import asyncio
import json
from contextlib import AsyncExitStack, closing

import aiohttp

from companion.core.game import Player
from companion.core.setup import make_header
from companion.games.catalogue import GAMES
from companion.phones.address import Address
from companion.phones.switch import PhoneSwitch

PATIENCE = 20


class Phone:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.state = self.token = None

    async def say(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def tap(self, offer, revision=None):
        await self.say("tap", offer=offer, revision=revision or self.state["revision"])

    async def until(self, test):
        """Listens for a message that passes. The present state may already."""
        message = self.state
        async with asyncio.timeout(PATIENCE):
            while message is None or not test(message):
                message = json.loads(await self.socket.receive_str())
                self.heard.append(message)
                self.state = message if message["type"] == "state" else self.state
                self.token = message.get("token", self.token)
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
        self.http = aiohttp.ClientSession()
        self.push_async_callback(self.http.close)

    async def connect(self, **options):
        socket = await self.http.ws_connect(
            f"{self.url}/socket", **({"origin": self.url} | options)
        )
        self.push_async_callback(socket.close)
        return Phone(socket)

    async def watch(self):
        phone = await self.connect()
        await phone.say("join", code=self.switch.lobby.code.lower())
        await phone.until(lambda message: message["type"] == "state")
        return phone

    async def sit(self, **wish):
        phone = await self.watch()
        await phone.say("sit", **wish)
        await phone.until(lambda message: message.get("you") and phone.token)
        return phone

    def header(self, *others, **options):
        guests = [Player(guest.name, phone=guest.ticket) for guest in self.switch.lobby.guests]
        return make_header(GAMES["durian"], [*guests, *others], options, seed=5)
