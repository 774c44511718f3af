"""A family's database with one flipped bit, and what is left of it."""

import io
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import NamedTuple

from companion.cli import classroom, history, tags
from companion.core.errors import CompanionError
from companion.games.sets import Sets
from companion.journal import database, rows
from companion.journal.archive import Archive
from companion.journal.journal import Journal
from companion.simulator.simulation import Simulation
from tests.support.matches import random_match


class Loss(NamedTuple):
    matches: int
    tags: int
    set_aside: bool


def family_database(folder, finished):
    """The bytes of one with every piece enrolled, and an unfinished match last."""
    with Journal(folder) as journal:
        journal.assign({piece: f"04A1B2C3D4E5{n:02X}" for n, piece in enumerate(Sets().all_pieces)})
        journal.remember("players", [{"name": "Ana", "badge": "frog"}])
        journal.remember("volume", 3)
    matches = [random_match(("monkeyland", "durian")[seed % 2], seed) for seed in range(finished)]
    with closing(database.connect(folder)) as db, db:
        for match in [*matches, random_match("durian", 1, most_actions=20)]:
            rows.write(db, rows.Entry(match, "2026-01-01T00:00:00+00:00", True, False))
    return (folder / database.FILE_NAME).read_bytes()


def contents(folder):
    with Archive(folder) as stored:
        matches = {
            (e.id, rows.header_json(e.match.header), *e.match.records) for e in stored.entries()
        }
        return matches, {*stored.tags().items()}


def loss_from_flip(data, bit, folder, before):
    """Use it as a family would. Raises whatever would reach them as a traceback."""
    spoilt = bytearray(data)
    spoilt[bit // 8] ^= 1 << bit % 8
    folder.mkdir()
    (folder / database.FILE_NAME).write_bytes(spoilt)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        history.history(data=folder)
        history.history(data=folder, as_json=True)
        history.history(data=folder, as_csv=True)
        tags.export(data=folder)
        classroom.review(out=folder / "review.html", data=folder)
        for match_id, *_ in before[0]:
            try:
                history.history(match_id, data=folder)
            except CompanionError as error:
                assert f"atch {match_id}" in str(error)
    with closing(Simulation(Journal(folder))) as simulation:
        journal = simulation.session.journal
        simulation.session.reopen_latest()
        journal.remember("volume", 2)
        journal.begin(random_match("durian", 2, most_actions=0).header, simulated=True)
        assert journal.failure is None
    lost = (len(was - now) for was, now in zip(before, contents(folder), strict=True))
    return Loss(*lost, any(folder.glob("companion-damaged-*")))
