"""Pupils' sockets: who gets in, and what they are sent."""

import json
from itertools import permutations

import aiohttp
import pytest

from companion.classroom.votes import MOST_PUPILS
from companion.core.ballots import CloseVote
from companion.core.clock import SECOND
from companion.games.durian.rules.actions import Deal, DrawAndPlace
from companion.games.monkeyland.rules.actions import Begin, Jump
from companion.journal.journal import Journal
from companion.phones import guard
from companion.phones.switch import PhoneSwitch
from companion.referee.inputs import Pause, Press
from companion.sensing.signals import Button
from companion.session.commands import Start
from companion.simulator.simulation import Simulation
from tests.phones.evening import in_a_loop
from tests.phones.pupils import Pupils, at_the_first_vote
from tests.support.lessons import lesson


async def counted(simulation, *pupils):
    for pupil in pupils:
        await pupil.ping()
    simulation.wait(0)


@in_a_loop
async def test_forty_behind_one_address_all_vote_though_many_mistype_the_code():
    simulation = at_the_first_vote(lesson("monkeyland"))
    revision = simulation.session.view.revision
    async with Pupils(simulation.session) as school:
        for _typo in range(MOST_PUPILS):
            assert "code" in await (await school.knock("AAAAA")).refusal()
        pupils = [await school.join() for _pupil in range(MOST_PUPILS)]
        assert len({pupil.state["nickname"] for pupil in pupils}) == MOST_PUPILS
        assert "places are taken" in await (await school.knock()).refusal()
        for n, pupil in enumerate(pupils):
            await pupil.vote(n % 3, 20)
        await counted(simulation, *pupils)
        assert simulation.session.view.revision == revision  # So the teacher's tap still counts.
        simulation.session.send(CloseVote(), revision=revision)
        simulation.wait(0)
        assert simulation.session.view.vote.result.counts == (14, 13, 13, 0, 0, 0)


@in_a_loop
async def test_one_address_cannot_take_every_socket_and_each_page_has_its_own_code():
    async with Pupils(Simulation().session) as school:
        assert "code" in await (await school.knock(school.switch.lobby.code)).refusal()
        seat = await school.connect()
        await seat.hello(school.switch.lobby.class_code)
        assert "code" in await seat.refusal()
        for _socket in range(guard.CLASS_SOCKETS.an_address - 1):
            await school.knock("")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await school.knock()


@in_a_loop
async def test_a_newcomer_gets_the_place_only_of_somebody_who_is_gone_and_never_answered():
    simulation = at_the_first_vote(lesson("monkeyland"))
    async with Pupils(simulation.session) as school:
        voter, idler, *_others = [await school.join() for _pupil in range(MOST_PUPILS)]
        await voter.vote(0, 20)
        await counted(simulation, voter)
        for pupil in (voter, idler):
            await pupil.socket.close()
        assert (await school.join()).state["nickname"] == idler.state["nickname"]
        assert "places are taken" in await (await school.knock()).refusal()
        assert (await school.join("", voter.token)).question["answer"]


@in_a_loop
async def test_the_next_class_gets_in_while_the_last_ones_match_is_put_aside():
    simulation = at_the_first_vote(lesson("monkeyland"))
    async with Pupils(simulation.session) as school:
        earlier = [await school.join() for _pupil in range(28)]
        for pupil in earlier:
            await pupil.vote(0, 20)
        await counted(simulation, *earlier)
        for pupil in earlier:
            await pupil.socket.close()
        simulation.session.send(Pause())
        simulation.wait(0)
        later = [await school.join() for _pupil in range(28)]
        assert len({pupil.state["nickname"] for pupil in later}) == 28


@in_a_loop
async def test_the_bell_closes_the_vote_and_pupils_get_their_points_but_not_the_verdict():
    simulation = at_the_first_vote(lesson("durian", first=1))
    async with Pupils(simulation.session) as school:
        pupil = await school.join()
        before = pupil.state
        await pupil.vote(1, 30)
        await counted(simulation, pupil)
        simulation.session.send(Press(Button.BELL))
        simulation.wait(0)
        await pupil.until(lambda message: message.get("points"))
        assert pupil.state == before | {"points": 91, "latest": 91, "question": None}


@in_a_loop
async def test_a_late_second_or_senseless_answer_counts_for_nothing():
    simulation = at_the_first_vote(lesson("monkeyland"))
    session = simulation.session
    async with Pupils(session) as school:
        pupil, stranger = await school.join(), await school.knock("")
        first = pupil.question["id"]
        await stranger.refusal()
        await stranger.vote(0, 20, first)
        await stranger.ping()
        session.send(Jump(next(filter(None, session.referee.state.seating))))
        simulation.wait(0)
        await pupil.until_question(lambda question: question["id"] != first)
        await pupil.vote(0, 20, first)
        for choice, percent in ((99, 20), (0, 25), ("0", 20), (0, 10**40), (1, 30), (2, 40)):
            await pupil.vote(choice, percent)
        await counted(simulation, pupil)
        assert [(b.pupil, b.choice, b.percent) for b in session.view.vote.ballots] == [(0, 1, 30)]


async def heard_by_a_pupil(header, actions, monkeypatch):
    """What it is sent until the vote closes, and its question after that."""
    monkeypatch.setattr("companion.phones.class_room.ClassRoom._question_id", "the first")
    simulation = Simulation()
    for command in (Start(header), *actions):
        simulation.session.send(command)
    simulation.wait(0)
    async with Pupils(simulation.session) as school:
        pupil = await school.join()
        await pupil.vote(1, 50)
        await counted(simulation, pupil)
        await pupil.until_question(lambda question: question["answer"])
        before = json.dumps([message for message in pupil.heard if message["type"] == "state"])
        simulation.session.send(CloseVote())
        simulation.wait(0)
        await pupil.until_question(lambda question: question["marked"])
        return before, pupil.state


@in_a_loop
async def test_durians_cards_and_odds_change_nothing_that_is_sent_before_the_close(monkeypatch):
    async def heard(own, robots):
        deal = map(Deal, (own, robots, "strawberry1-grape2"))
        actions = *deal, DrawAndPlace("durian1-banana2", 1)
        return await heard_by_a_pupil(lesson("durian", first=2), actions, monkeypatch)

    first = await heard("no-bananas", "banana1-grape2")
    assert await heard("do-nothing", "banana1-grape2") == first
    before, after = await heard("no-bananas", "grape1-banana2")
    assert before == first[0]
    assert after["question"]["marked"]["percent"] == 0 < first[1]["question"]["marked"]["percent"]


@in_a_loop
async def test_where_the_monkeys_sit_changes_nothing_that_is_sent(monkeypatch):
    monkeys = [f"monkey-{fruit}" for fruit in ("banana", "grape", "mango", "orange")]
    heard = [
        await heard_by_a_pupil(
            lesson("monkeyland", monkeys="4"), [Begin((*row, None))], monkeypatch
        )
        for row in [*permutations(monkeys)][::5]
    ]
    assert all(each == heard[0] for each in heard)


@in_a_loop
async def test_nicknames_points_and_an_open_vote_outlast_a_power_cut(tmp_path):
    simulation = at_the_first_vote(lesson("monkeyland"), journal=Journal(tmp_path))
    async with Pupils(simulation.session) as school:
        _first, pupil = await school.join(), await school.join()
        await pupil.vote(0, 20)
        await counted(simulation, pupil)
        simulation.session.send(Jump(next(filter(None, simulation.session.referee.state.seating))))
        simulation.wait(SECOND)
        await pupil.until(lambda message: message.get("points"))
        await pupil.vote(2, 70)
        await counted(simulation, pupil)
        await pupil.until_question(lambda question: question["answer"])
    simulation.power_cut()
    unasked = PhoneSwitch(simulation.session)
    assert unasked.lobby.address
    unasked.close()
    async with Pupils(simulation.session) as school:
        assert (await school.join("", pupil.token)).state == pupil.state
        school.switch.switch(False)
        simulation.wait(0)
    assert not simulation.session.view.settings.get("class-roll")
    simulation.close()
