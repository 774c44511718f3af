"""The real server, with the match on a simulated clock that only the test moves."""

import asyncio
import functools

from companion.core.roster import Player
from companion.session.commands import Start
from companion.simulator.scripts.table import Table
from tests.phones.clients import Party

OTHERS = ["strawberry1-grape2", "durian1-banana2"]


def in_a_loop(test):
    return functools.wraps(test)(lambda *args, **kwargs: asyncio.run(test(*args, **kwargs)))


class Evening(Party):
    """Ana and Bo have phones, and Cy has none. The cards are real."""

    def __init__(self, data=None):
        self.table = Table(data=data)
        self.table.start("durian", "Nobody, Yet")
        super().__init__(self.table.simulation.session)
        self.callback(self.table.close)

    @property
    def session(self):
        return self.table.simulation.session

    async def deal(self, anas_card="banana1-strawberry2"):
        self.ana, self.bo = await self.sit(name="Ana"), await self.sit(name="Bo")
        self.table._send(Start(self.header(Player("Cy"))))
        await self.ana.until(lambda message: message.get("match"))
        await self.settle(self.ana)
        for card in (anas_card, *OTHERS):
            await self.step("tap", card)

    async def step(self, method, *arguments):
        getattr(self.table, method)(*arguments)
        await self.ana.revision(self.session.view.revision)

    async def settle(self, *phones):
        for phone in phones:
            await phone.ping()
        await self.step("wait", 1)

    async def catch_up(self):
        """The match records who has which phone. A record that was overtaken is sent again."""
        for _round in range(2):
            await self.settle(self.ana)
