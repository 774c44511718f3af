"""No seat without a yes: the big screen and the real server, as a family would try them."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from companion.core.corrections import EndMatch, HandOver, Join, Leave
from companion.core.people import Person
from companion.journal.database import FILE_NAME
from companion.journal.journal import Journal
from companion.phones.switch import PhoneSwitch
from companion.referee.inputs import Press
from companion.screen import app
from companion.sensing.signals import Button
from companion.session.album.pages import Forget, Keep
from companion.session.commands import Remember, SkipShow
from companion.simulator.simulation import Simulation
from tests.phones.clients import Party
from tests.phones.evening import in_a_loop
from tests.screen.proof import Proof


class Family:
    def __init__(self, party, people):
        self.party, self.people = party, people

    @property
    def names(self):
        match = self.people.match
        return [match.players[seat].name for seat in match.roster.present]

    async def settle(self, phone):
        for _round in range(2):
            await phone.ping()
            self.people.wait()

    async def types(self, name, phone=None):
        phone = phone or await self.party.watch()
        await phone.say("sit", name=name)
        await self.settle(phone)
        return phone

    async def answers(self, word, phone):
        self.people.click(word)
        await self.settle(phone)

    def end_the_match(self):
        self.people.link.send(EndMatch())
        for _part_of_the_show in range(3):
            self.people.wait(20)

    def line_up(self):
        self.people.click("pause", "home", "durian")


@asynccontextmanager
async def at_the_table(sit, journal=None):
    """Ana and Bo are playing, with no phones yet."""
    with closing(Simulation(journal)) as simulation:
        async with Party(simulation.session) as party:
            players = ["Ana", "Bo"]
            people = sit("durian", players=players, simulation=simulation, phones=party.switch)
            yield Family(party, people)


@in_a_loop
async def test_in_the_line_up_a_known_name_needs_a_yes_which_warns_of_a_seen_card(sit, monkeypatch):
    monkeypatch.setattr(app, "Canvas", Proof)
    async with at_the_table(sit) as family:
        phone = await family.types("Ana")
        await family.answers("yes", phone)
        family.line_up()
        await family.settle(phone)
        await family.types("BO\u200b", phone)
        (request,) = family.party.switch.lobby.requests
        assert request.person.name == "Bo"
        shown = " ".join(text for text, *_place in family.people.app.frame.canvas.texts)
        assert "It has shown Bo's card, so Bo will get a new one." in shown
        assert [guest.person.name for guest in family.party.switch.lobby.guests] == ["Ana"]


@in_a_loop
async def test_a_name_that_got_a_no_is_not_dealt_into_the_next_match(sit):
    async with at_the_table(sit) as family:
        phone = await family.types("Zed", await family.types("Zed"))
        await family.answers("no", phone)
        await phone.say("sit", name="Zed")
        assert "Wait half a minute" in await phone.refusal()
        family.people.link.send(EndMatch())
        family.people.wait(20)
        assert "line-up" not in family.people.controls
        assert family.people.link.view.people.called("Zed") is None


@in_a_loop
async def test_a_no_holds_for_a_private_window_but_not_for_another_device(sit):
    async with at_the_table(sit) as family:
        await family.answers("no", await family.types("Ana"))
        private_window = await family.party.watch()
        for name in ("Ana", "Bo"):
            await private_window.say("sit", name=name)
            assert "Wait half a minute" in await private_window.refusal()
        assert "yes" not in family.people.controls
        anas_own = await family.types("Ana", await family.party.watch(device="127.0.0.2"))
        await family.answers("yes", anas_own)
        assert anas_own.state["you"] == "Ana"
        family.people.wait(30)
        await family.types("Bo", private_window)
        assert "yes" in family.people.controls


@in_a_loop
async def test_a_name_that_got_a_no_needs_a_yes_from_then_on(sit):
    async with at_the_table(sit) as family:
        await family.answers("no", await family.types("Zed", await family.types("Zed")))
        family.people.wait(30)
        family.line_up()
        private_window = await family.types("zed")
        assert family.party.switch.lobby.guests == ()
        await family.answers("yes", private_window)
        family.people.click("known-Ana", "play")
        assert family.names == ["Zed", "Ana"]


@in_a_loop
async def test_a_phone_that_has_played_since_is_not_still_told_no(sit):
    async with at_the_table(sit) as family:
        family.line_up()
        phone = await family.types("Bo", await family.types("Zed"))
        await family.answers("no", phone)
        assert phone.state["answer"] == "no"
        family.people.click("known-Ana", "play")
        await family.settle(phone)
        assert (phone.state["match"]["seat"], phone.state["answer"]) == (0, None)


@in_a_loop
async def test_whoever_sat_a_match_out_is_offered_a_seat_only_while_their_phone_is_here(sit):
    async with at_the_table(sit) as family:
        family.people.link.send(Keep(Person.new("Mia")))
        family.end_the_match()
        phone = await family.types("Mia")
        await family.answers("yes", phone)
        assert "line-up" in family.people.controls
        await phone.socket.close()
        watcher = await family.party.watch()
        await watcher.until(lambda message: not message["guests"][0]["connected"])
        family.people.wait()
        assert "line-up" not in family.people.controls


@in_a_loop
async def test_whoever_comes_without_their_phone_can_look_at_the_big_screen(sit):
    async with at_the_table(sit) as family:
        await family.answers("yes", await family.types("Ana"))
        assert "peek-0" not in family.people.controls
        for on in (False, True):
            family.party.switch.switch(on)
        family.people.wait()
        assert family.party.switch.lobby.state_of(family.people.match.players[0].person) == "away"
        assert "peek-0" in family.people.controls


@in_a_loop
async def test_seating_newcomers_keeps_a_latecomer_and_takes_a_seat_back_from_a_robot(sit):
    async with at_the_table(sit) as family:
        people = family.people
        await family.types("Zed")
        for command in (Join("Oma"), HandOver(1, "beginner")):
            people.link.send(command)
        family.end_the_match()
        people.click("line-up", "play")
        assert family.names == ["Ana", "Bo", "Oma", "Zed"]
        assert not any(player.robot for player in people.match.players)


@pytest.mark.parametrize("way", ["ok", "home again", "home durian play"])
@in_a_loop
async def test_whoever_has_left_is_no_newcomer_though_their_phone_is_still_here(sit, way):
    async with at_the_table(sit) as family:
        phone = await family.types("Zed")
        await family.types("Zed", phone)
        await family.answers("yes", phone)
        assert family.names == ["Ana", "Bo", "Zed"]
        family.people.link.send(Leave(2))
        family.people.link.send(Remember("game", "durian"))
        for _match in range(2):
            family.end_the_match()
            await phone.ping()
            family.people.click(*way.split())
            await phone.ping()
            assert (family.names, family.people.match.over) == (["Ana", "Bo"], False)
        assert family.party.switch.lobby.held == set()

        family.line_up()
        await family.types("Zed", phone)
        await family.answers("yes", phone)
        family.people.click("play")
        assert family.names == ["Ana", "Bo", "Zed"]


@in_a_loop
async def test_whoever_joins_in_mid_match_gets_a_badge_to_keep(sit):
    async with at_the_table(sit) as family:
        family.people.link.send(Keep(Person.new("Mia", "frog")))
        for name in ("Oma", "Pip"):
            phone = await family.types(name)
            await family.types(name, phone)
            await family.answers("yes", phone)
        known = family.people.link.view.people
        assert [known.called(name).badge for name in ("Oma", "Pip")] == ["elephant", "parrot"]


@in_a_loop
async def test_a_latecomers_points_do_not_give_the_verdict_away(sit):
    def scores():
        return [seat["score"] for seat in phone.state["match"]["seats"][:3]]

    async with at_the_table(sit) as family:
        phone = await family.types("Ana")
        await family.answers("yes", phone)
        family.people.wait(5)
        for command in (Join("Oma"), Press(Button.BELL, 1)):
            family.people.link.send(command)
        await family.settle(phone)
        assert (phone.state["match"]["checking"], scores()) == (True, [0, 0, 0])
        family.people.link.send(SkipShow())
        await family.settle(phone)
        assert scores() == [0, 1, 1]


@in_a_loop
async def test_a_renamed_player_comes_back_by_the_new_name_and_the_robot_makes_way(sit):
    async with at_the_table(sit) as family:
        link = family.people.link
        link.send(Keep(link.view.people.called("Bo")._replace(name="Bodo")))
        link.send(HandOver(1, "beginner"))
        family.people.wait()
        phone = await family.types("bodo")
        await family.answers("yes", phone)
        assert (phone.state["you"], phone.state["match"]["seat"]) == ("Bodo", 1)
        assert (family.names, family.people.match.players[1].robot) == (["Ana", "Bodo"], "")


@in_a_loop
async def test_the_turns_clock_waits_behind_the_question(sit):
    async with at_the_table(sit) as family:
        people = family.people

        def time_used():
            return people.match.turn_time.read(people.link.clock.now)

        phone = await family.types("Bo")
        before = time_used()
        people.wait(200)
        assert (time_used(), people.game.turns) == (before, ())
        await family.answers("no", phone)
        assert time_used() > before


@in_a_loop
async def test_a_forgotten_person_loses_their_phone_and_leaves_no_trace(sit, tmp_path):
    async with at_the_table(sit, Journal(tmp_path)) as family:
        phone = await family.types("Zedekiah", await family.types("Zedekiah"))
        await family.answers("yes", phone)
        assert b"Zedekiah" in (tmp_path / FILE_NAME).read_bytes()
        family.people.link.send(Forget("Zedekiah"))
        await family.settle(phone)
        await phone.until(lambda message: message.get("you", "") is None)
        assert family.party.switch.lobby.held == frozenset()
        for stored in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
            assert b"Zedekiah" not in stored.read_bytes()


@pytest.mark.parametrize("way_out", ["cancel", "stand", None])
def test_a_phone_may_change_its_mind_once_but_cannot_pester_the_table(sit, way_out):
    async def evening():
        async with at_the_table(sit) as family:
            phone = await family.party.watch()
            for name in ("Ana", "Bo"):
                await family.types(name, phone)
                assert "yes" in family.people.controls
                if way_out:
                    await phone.say(way_out)
            await family.types("Ana", phone)
            assert "yes" not in family.people.controls
            private_window = await family.party.watch()
            await private_window.say("sit", name="Ana")
            assert "Wait half a minute" in await private_window.refusal()
            family.people.wait(30)
            await family.answers("yes", await family.types("Ana", phone))
            assert phone.state["you"] == "Ana"

    asyncio.run(evening())


@in_a_loop
async def test_a_restart_opens_no_port_for_a_match_that_was_played_with_phones_off(sit):
    def restart():
        simulation.wait(0)
        simulation.power_cut()
        with closing(PhoneSwitch(simulation.session)) as switch:
            return switch.lobby.address

    async with at_the_table(sit) as family:
        simulation = family.people.simulation
        await family.answers("yes", await family.types("Ana"))
        family.end_the_match()
        family.party.switch.close()
        assert not restart()
        sit("durian", players=["Ana", "Bo"], simulation=simulation)
        assert not restart()
