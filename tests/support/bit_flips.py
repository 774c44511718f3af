"""A family's data folder with one flipped bit, and what the family gets from it."""

import io
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from typing import NamedTuple

from companion.cli import classroom, history, tags
from companion.core.errors import CompanionError
from companion.core.match import Match
from companion.core.sets import Sets
from companion.journal import database
from companion.journal.archive import Archive
from companion.journal.journal import Journal
from companion.simulator.simulation import Simulation
from tests.support.matches import random_match, store_matches

FINISHED = 4


class Harm(NamedTuple):
    # To a finished match or a tag.
    lasting: bool
    # To the match that was being played.
    to_the_last_match: bool
    # Something changed, and nobody was told.
    silent: bool
    noticed: bool


def family_files(folder, *, power_cut):
    """Their bytes by name: every piece enrolled, some finished matches, and an unfinished one.

    After a power cut, the second copy lacks the unfinished match.
    """
    with Journal(folder) as journal:
        journal.assign({piece: f"04A1B2C3D4E5{n:02X}" for n, piece in enumerate(Sets().all_pieces)})
        journal.remember("players", [{"badge": "frog"}])
        journal.remember("volume", 3)
        store_matches(journal, FINISHED)
    copy_at_match_end = (folder / database.COPY_NAME).read_bytes()
    with Journal(folder) as journal:
        match = random_match("durian", 1, most_actions=20)
        entry = journal.begin(match.header, simulated=True)
        entry.match = Match(entry.match.header, match.records)
        journal.save(entry)
    if power_cut:
        (folder / database.COPY_NAME).write_bytes(copy_at_match_end)
    return {path.name: path.read_bytes() for path in folder.glob("*.sqlite3")}


def put_files(files, folder):
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def flipped(data, bit):
    spoilt = bytearray(data)
    spoilt[bit // 8] ^= 1 << bit % 8
    return bytes(spoilt)


def contents(folder):
    """The matches by id, the tags and the settings."""
    with Archive(folder) as stored:
        matches = {
            e.id: (e.started, e.simulated, e.rematch, e.match.header, e.match.records)
            for e in stored.entries()
        }
        return matches, stored.tags(), stored.settings()


class Answer(NamedTuple):
    # What it says of the tags and the finished matches, and of all else.
    lasting: object
    passing: object
    warned: bool


def _printed(command, lines=None):
    """`lines` is how many of them are about what lasts."""
    out, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors), suppress(CompanionError):
        command()
    printed = out.getvalue().splitlines()
    return Answer(printed[:lines], printed, bool(errors.getvalue()))


def use(folder):
    """As a family would. Raises whatever would reach them as a traceback."""
    show, page = partial(history.history, data=folder), folder / "review.html"

    def review():
        with redirect_stdout(io.StringIO()):
            classroom.review(FINISHED, out=page, data=folder)
        print(page.read_text(encoding="utf-8"))

    answers = [
        _printed(show, FINISHED),
        _printed(partial(show, as_json=True), 0),
        _printed(partial(show, FINISHED + 1), 0),
        *(_printed(partial(show, number + 1)) for number in range(FINISHED)),
        _printed(partial(tags.export, data=folder)),
        _printed(review),
    ]
    with closing(Simulation(Journal(folder))) as simulation:
        session, journal = simulation.session, simulation.session.journal
        session.reopen_latest()
        resumed = session.referee and (session.referee.match.header, session.referee.match.records)
        unfinished = journal.unfinished()
        answers.append(Answer({**journal.tags}, (resumed, unfinished), bool(journal.warnings)))
        journal.remember("volume", 2)
        store_matches(journal, 1)
        assert journal.failure is None
        warned = bool(journal.warnings)
    with Journal(folder) as next_start:
        warned |= bool(next_start.warnings)
    matches, enrolled, settings = contents(folder)
    *earlier, newest = matches.values()
    lasting = earlier[:FINISHED], newest[1:], enrolled
    return [*answers, Answer(lasting, (earlier, settings), warned)]


def harm_from_flip(files, name, bit, folder, sound):
    """`sound` is what `use` gives with no bit flipped."""
    answers = use(put_files(files | {name: flipped(files[name], bit)}, folder))
    changed = [(got, due) for got, due in zip(answers, sound, strict=True) if got[:2] != due[:2]]
    return Harm(
        lasting=any(got.lasting != due.lasting for got, due in changed),
        to_the_last_match=any(got.passing != due.passing for got, due in changed),
        silent=any(not got.warned for got, _due in changed),
        noticed=any(got.warned for got in answers),
    )
