"""From one phone's tap to the last of six others, on loopback, with the journal on disk."""

import asyncio
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from companion.cli.tables import open_table
from companion.core.clock import SECOND
from companion.core.sets import Sets
from companion.devices.table_file import TableFile
from companion.games.durian.referee import DEAF_AFTER_BELL
from companion.journal.journal import Journal
from companion.journal.storage import Storage
from companion.session.commands import SkipShow, Start
from tests.bench.figures import Figure, percentile_95
from tests.phones.clients import Party


class TimedJournal(Journal):
    def __init__(self, folder):
        super().__init__(folder)
        self.commits = []
        self._storage.commit = self._timed_commit

    def _timed_commit(self):
        began = perf_counter()
        Storage.commit(self._storage)
        self.commits.append(1000 * (perf_counter() - began))


def is_playing(message):
    return message.get("match") and not message["match"]["winners"]


def has_offers(message):
    return is_playing(message) and message["match"]["offers"]


async def play(session, taps):
    random, delays = Random(0), defaultdict(list)
    async with Party(session) as party:
        phones = [await party.sit(name=name) for name in "ABCDEFG"]
        while sum(map(len, delays.values())) < taps:
            if not session.view.match or session.view.match.winners:
                session.send(Start(party.header()))
                await asyncio.gather(*(phone.until(is_playing) for phone in phones))
            if session.view.until_reveal(session.clock.now):
                await asyncio.sleep(DEAF_AFTER_BELL / SECOND)
                session.send(SkipShow())
            # Through a deal, a phone that did not listen would miss the server's pings.
            await asyncio.gather(*(phone.until(has_offers) for phone in phones))
            revision = session.view.revision
            await asyncio.sleep(random.uniform(0.3, 0.5))  # As quick as a person can be.
            if session.view.revision != revision:
                continue
            matches = [await phone.revision(revision) for phone in phones]
            seat = matches[0]["turn"] or 0
            offers = matches[seat]["offers"]
            offer = random.choice(offers if random.random() < 0.2 else offers[-1:])
            began = perf_counter()
            await phones[seat].tap(offer)
            await asyncio.gather(*(phone.revision(revision + 1) for phone in phones))
            delays["draw" if offer == "draw" else "other"].append(1000 * (perf_counter() - began))
    return delays


def measure(taps=200):
    with TemporaryDirectory() as folder:
        journal = TimedJournal(Path(folder))
        with open_table(TableFile(), journal, Sets()) as session:
            delays = asyncio.run(play(session, taps))
    for kind, label in (
        ("other", "A bell, side, flip or next deal"),
        ("draw", "A draw, through the simulated slot"),
    ):
        count = len(delays[kind])
        yield Figure(
            f"{label}, 95th percentile of {count}", percentile_95(delays[kind]), "ms", at_most=50
        )
    yield Figure("  of which the disk commit, median", median(journal.commits), "ms")
    yield Figure("  and 95th percentile", percentile_95(journal.commits), "ms")
