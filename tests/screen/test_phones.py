"""The shared screen's side of phone seats, with the real server behind it."""

import asyncio
import socket

import pygame
import pytest

from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.phones.address import Address
from companion.phones.switch import PhoneSwitch
from companion.referee.inputs import Press
from companion.screen import Canvas
from companion.screen.app import Opening
from companion.sensing.signals import Button
from companion.session.commands import Remember, Start
from companion.session.phones import Hotspot
from companion.simulator.simulation import Simulation
from tests.phones.clients import Party
from tests.screen.proof import Proof
from tests.screen.tour import PretendPhones


def with_phones(people):
    held = people.app.frame.lobby.held
    return [(player.name, player.person in held) for player in people.match.players]


def test_guests_take_seats_beside_others_and_the_screen_can_free_them(sit):
    async def evening():
        simulation = Simulation()
        async with Party(simulation.session) as party:
            people = sit(simulation=simulation, phones=party.switch)
            people.click("durian", "join-frog")
            ana, bo, cy = [await party.sit(name=name) for name in ("Ana", "Bo", "Cy")]
            people.wait()
            people.click("player-2", "remove")
            await bo.until(lambda message: message.get("you", "") is None)
            people.click("join-robot", "join-parrot", "play")
            people.wait(4)
            players = with_phones(people)
            assert players == [
                ("Frog", False),
                ("Ana", True),
                ("Cy", True),
                ("Robo Butterfly", False),
                ("Parrot", False),
            ]
            assert [name for name in people.controls if "peek" in name] == ["peek-0", "peek-4"]
            assert (await cy.until(lambda message: message.get("match")))["match"]["seat"] == 2

            shown = people.pixels
            await ana.socket.close()
            await cy.until(lambda m: "match" in m and m["match"]["seats"][1]["phone"] == "away")
            people.app.step()
            assert people.pixels != shown
            people.click("pause", "players", "phones", "free-Ana")
            await cy.until(lambda m: "match" in m and m["match"]["seats"][1]["phone"] is None)
            people.click("switch")
            assert await cy.is_shown_the_door()

    asyncio.run(evening())


def test_the_group_stays_as_it_was_and_a_latecomer_is_seated_for_the_next_match(sit):
    async def evening():
        simulation = Simulation()
        async with Party(simulation.session) as party:
            people = sit(simulation=simulation, phones=party.switch)
            people.click("durian", "join-frog")
            await party.sit(name="Ana")
            people.wait()
            people.click("player-1")
            people.type("bel")
            people.click("done", "same", "play")
            await party.sit(name="Zed")
            for command in [Press(Button.BELL, 0), Press(Button.OK)] * 3 + [Press(Button.BELL, 0)]:
                people.wait(3)
                people.link.send(command)
            for _part_of_the_show in range(3):
                people.wait(20)
            people.click("line-up", "play")
            return with_phones(people)

    assert asyncio.run(evening()) == [("Frog", False), ("Anabel", True), ("Zed", True)]


def test_a_touch_on_the_code_shows_the_other_addresses_and_the_hotspot(sit, monkeypatch):
    hotspot, scanned = Hotspot("Jungle", "bananas4all", "127.0.0.1"), []
    draw = Canvas.qr_code
    monkeypatch.setattr(Canvas, "qr_code", lambda *args: scanned.append(args[1]) or draw(*args))
    monkeypatch.setattr(Address, "ways_in", lambda own: ((str(own), "other.invalid:1"), hotspot))

    async def evening():
        simulation = Simulation()
        async with Party(simulation.session) as party:
            await party.watch()
            people = sit(simulation=simulation, phones=party.switch)
            people.click("durian", "connect", "other.invalid:1")
            await party.watch()
            people.wait()
            return party.switch.lobby.code

    code = asyncio.run(evening())
    assert scanned[-2:] == [
        "WIFI:T:WPA;S:Jungle;P:bananas4all;;",
        f"http://other.invalid:1/#{code}",
    ]


def test_phones_that_cannot_come_back_are_a_warning(sit):
    simulation = Simulation()
    players = [Player("Ana", person="ana"), Player("Bo")]
    simulation.session.send(Start(make_header(GAMES["durian"], players)))
    simulation.session.send(Remember("phone-holders", {"ana": "her browser"}))
    simulation.wait(0)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        switch = PhoneSwitch(simulation.session, Address(*taken.getsockname()))
        people = sit(simulation=simulation, phones=switch, opening=Opening("match"))
        untroubled = people.controls["bell"].box
        switch.switch(True)
    people.app.step()
    assert people.controls["bell"].box.y < untroubled.y  # The red strip has taken room.


def test_the_big_screen_is_asked_before_a_seat_changes_hands(sit):
    async def evening():
        simulation = Simulation()
        async with Party(simulation.session) as party:
            people = sit(
                "durian", players=["Ana", "Bo"], simulation=simulation, phones=party.switch
            )
            people.click("pause", "players", "phones", "done", "back", "resume")
            phone = await party.watch()
            for presses, name in ((["ok"], None), (["right", "ok"], "Bo")):
                await phone.say("sit", name="Bo")
                number = (await phone.until(lambda message: message.get("request")))["request"][
                    "phone"
                ]
                people.wait()
                assert people.app.frame.lines == [f"May phone {number} play as Bo?"]
                for button in presses:
                    people.press(button)
                await phone.until(lambda message: message.get("request", "") is None)
                assert phone.state["you"] == name
                people.wait(30)
            assert [name for name in people.controls if "peek" in name] == ["peek-0"]

    asyncio.run(evening())


@pytest.mark.parametrize("by", ["touch", "button"])
def test_a_double_yes_gives_away_one_seat(sit, by):
    async def evening():
        simulation = Simulation()
        async with Party(simulation.session) as party:
            people = sit(
                "durian", players=["Ana", "Bo"], simulation=simulation, phones=party.switch
            )
            phones = {name: await party.watch() for name in ("Ana", "Bo")}
            for name, phone in phones.items():
                await phone.say("sit", name=name)
                await phone.until(lambda message: message.get("request"))
            people.wait()
            people.press("right")
            for _twice in range(2):
                if by == "button":
                    people.press("ok")
                else:
                    people.mouse(pygame.MOUSEBUTTONDOWN, "yes")
                    people.app.step()
                    people.mouse(pygame.MOUSEBUTTONUP, "yes")
                    people.app.step()
                await party.watch()  # By now the server has heard the answer.
                people.wait(0.2)
            assert [guest.person.name for guest in party.switch.lobby.guests] == ["Ana"]

    asyncio.run(evening())


def test_a_phone_is_told_when_the_line_up_has_no_room_and_gets_the_next_free_seat(sit):
    async def evening():
        simulation = Simulation()
        async with Party(simulation.session) as party:
            people = sit(simulation=simulation, phones=party.switch)
            people.click("durian", *["join-robot"] * 7)
            ana = await party.sit(name="Ana")
            people.wait()
            await ana.until(lambda message: "guests" in message and message["guests"][0]["no_room"])
            people.click("player-0", "remove")
            await ana.until(
                lambda message: "guests" in message and not message["guests"][0]["no_room"]
            )
            people.click("play")
            assert (await ana.until(lambda message: message.get("match")))["match"]["seat"] == 6

    asyncio.run(evening())


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
@pytest.mark.parametrize("count", [6, 7])
def test_names_stay_whole_beside_the_code(sit, monkeypatch, count, size):
    names = ["Maximiliane", "Александра", "Κωνσταντίνος", "Bartholomew", "Wolfgang", "Zoë", "Mia"]
    people = sit(phones=PretendPhones(*names[:count]))
    people.window.size = size
    people.wait()
    people.click("durian")
    people.wait()
    monkeypatch.setattr("companion.screen.app.Canvas", Proof)
    people.click("swap-0")
    assert f"player-{count - 1}" in people.controls
    assert not [*people.app.frame.canvas.faults()]
