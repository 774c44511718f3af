"""From a pupil's answer to the frame that counts it, with 40 clients and the journal on disk."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import aiohttp

from companion.classroom.votes import MOST_PUPILS
from companion.cli.tables import open_table
from companion.core.ballots import CloseVote
from companion.core.sets import Sets
from companion.devices.table_file import TableFile
from companion.journal.journal import Journal
from companion.phones.address import Address
from companion.phones.switch import PhoneSwitch
from companion.screen.app import PAUSE_BETWEEN_STEPS, App, Machine, Opening
from companion.screen.display import open_window
from companion.session.commands import Start
from tests.bench.figures import Figure, percentile_95
from tests.phones.pupils import Pupil
from tests.screen.people import Ears
from tests.support.lessons import lesson

SIZE = (1280, 720)
# In seconds, after a question has come: first for the jump to land, then to answer in.
LOOKING, ANSWERING = 1, 2
PATIENCE = 60


async def answer(http, url, code, number, questions, spread):
    """Gives the pupil's number, and when it answered each question."""
    random, sent, answered = Random(number), [], None
    async with http.ws_connect(f"{url}/class/socket", origin=url) as socket:
        pupil = Pupil(socket, f"{number:064}", clock=None)
        await pupil.hello(code)
        while len(sent) < questions:
            await pupil.until_question(lambda question, last=answered: question["id"] != last)
            await asyncio.sleep(LOOKING + random.uniform(0, spread))
            answered = pupil.question["id"]
            sent.append(monotonic())
            await pupil.vote(random.randrange(len(pupil.question["choices"])), 50)
        await pupil.until_question(lambda question: question["answer"])
    return int(pupil.state["nickname"].split()[-1]) - 1, sent


def the_class(url, code, questions, spread):
    """In a process of its own, as real pupils take none of the table's time."""

    async def everybody():
        async with aiohttp.ClientSession() as http:
            pupils = (answer(http, url, code, n, questions, spread) for n in range(MOST_PUPILS))
            return dict(await asyncio.gather(*pupils))

    return asyncio.run(everybody())


def teach(app, session, questions):
    """Gives when each pupil's answer to each question was first on the screen."""
    shown, done_at, moved_at = {}, None, monotonic()
    while len(shown) < questions * MOST_PUPILS:
        app.step(wait=True)
        view, now = app.frame.view, monotonic()
        assert now - moved_at < PATIENCE, "Some answers never came."
        for ballot in view.vote.ballots:
            shown.setdefault((ballot.pupil, view.vote.number), now)
        if view.revision != done_at and (command := next_step(view)):
            session.send(command)
            done_at, moved_at = view.revision, now
        sleep(PAUSE_BETWEEN_STEPS)
    return shown


def next_step(view):
    vote, offers = view.vote, view.match.offers
    if vote.question is None:
        return next(iter(offers.values()), None)
    if vote.result:
        return offers[vote.question.choices[vote.result.chosen].offer]
    return CloseVote() if len(vote.ballots) == MOST_PUPILS else None


def delays(window, questions, spread):
    with (
        TemporaryDirectory() as folder,
        open_table(TableFile(), Journal(Path(folder)), Sets()) as session,
        closing(PhoneSwitch(session, Address("127.0.0.1", 0))) as switch,
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        session.send(Start(lesson("monkeyland", monkeys="8")))
        switch.switch(True)
        while session.view.vote is None:
            sleep(0.5)
        app = App(session, Sets(), window, Ears(), Opening("match"), Machine(phones=switch))
        url = f"http://{switch.lobby.address}"
        pupils = pool.submit(the_class, url, switch.lobby.class_code, questions, spread)
        shown, sent = teach(app, session, questions), pupils.result()
    return [1000 * (at - sent[pupil][number]) for (pupil, number), at in shown.items()]


def measure(questions=20):
    window = open_window(SIZE, fullscreen=False)
    for spread, label in ((ANSWERING, f"within {ANSWERING} s"), (0, "at the same moment")):
        times = delays(window, questions, spread)
        label = f"All answer {label}, 95th percentile of {len(times)}"
        yield Figure(label, percentile_95(times), "ms", at_most=100)
        yield Figure("  the slowest", max(times), "ms")
    window.destroy()
