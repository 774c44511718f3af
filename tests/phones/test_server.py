"""What each phone is sent and may do, seat by seat, on the real server."""

import asyncio
import threading
from contextlib import closing

import pytest
from aiohttp import web

from companion.games.durian.phones.messages import describe, offers
from companion.phones.switch import PhoneSwitch
from companion.session.commands import SkipShow, Start
from companion.session.phones import Lobby, OpenLineup, Viewpoint
from companion.simulator.autoplay import Hands
from tests.phones.clients import PATIENCE
from tests.phones.evening import Evening, in_a_loop
from tests.support.tables import durian, played

STEPS = "tap grape1-banana2; press right; tap no-triples; press ok; press undo; pause; press ok"


async def all_that_is_sent_to_ana(her_card, her_new_card):
    """Her browser opens a second tab, and later moves into Bo's freed seat. It hears every view."""
    async with Evening() as evening:

        def wait_for_the_server(view=None):
            for _turn in range(5):
                done = threading.Event()
                evening.switch._service.soon(lambda room, done=done: done.set())
                assert done.wait(PATIENCE)

        evening.session.on_view(wait_for_the_server)
        await evening.deal(her_card)
        ana, tab = evening.ana, await evening.watch(evening.ana.token)
        for name in ("Bo", "Cy", "Di"):
            await tab.say("sit", name=name)
            assert await tab.refusal() == "This phone already has a seat, as Ana."
        wait_for_the_server()  # Or it would read the clock in the middle of the next step.
        for step in [*STEPS.split("; "), "wait 200", "tap durian1-grape2", "tap uid:DEADBEEF"]:
            await evening.step(*step.split())
        for guest in evening.switch.lobby.guests:
            evening.switch.free(guest.person.id)
        await ana.until(lambda message: message.get("you", "") is None)
        assert (await evening.ask(ana, "Bo")).has_seen_the_card
        await evening.catch_up()
        await evening.step("tap", "durian1-strawberry3")  # Her phone has shown Bo's card.
        await evening.step("new_inventory", "Ana")
        await evening.step("tap", her_new_card)
        await evening.step("press", "bell")
        evening.session.send(SkipShow())
        await evening.step("wait", 1)
        await ana.until(lambda message: (message.get("match") or {}).get("check"))
        await tab.revision(evening.session.view.revision)
        assert {message["type"] for message in ana.heard + tab.heard} <= {
            "state",
            "refused",
            "beat",
        }
        # The number that a phone shows while it asks is random.
        states = [
            [
                m | {"request": bool(m["request"]), "at": 0}
                for m in phone.heard
                if m["type"] == "state"
            ]
            for phone in (ana, tab)
        ]
        secret = [
            [s for s in own if s["match"]["seat"] is not None and not s["match"]["rung"]]
            for own in states
        ]
        return secret, states[0][-1]["match"]


def distinct(states):
    """Two changes that come close together may be sent as one. Each revision's last stays."""
    return list({(state["revision"], state["match"]["seat"]): state for state in states}.values())


@in_a_loop
async def test_two_matches_that_differ_only_in_her_cards_send_her_the_same_until_the_check():
    one, one_check = await all_that_is_sent_to_ana("banana1-strawberry2", "grape1-durian2")
    other, other_check = await all_that_is_sent_to_ana("no-bananas", "do-nothing")
    assert [*map(distinct, one)] == [*map(distinct, other)]
    assert {state["match"]["phase"] for state in one[0]} == {"deal", "draw", "side", "flip"}
    for states in (*one, *other):
        assert not any(state["match"]["seats"][0]["card"] for state in states)
        shown = {
            s["match"]["seat"]: [bool(seat["card"]) for seat in s["match"]["seats"]] for s in states
        }
        assert shown == {0: [False, True, True], 1: [False, False, True]}
    assert one_check["seats"][0]["card"] != other_check["seats"][0]["card"]


@in_a_loop
async def test_a_phone_that_moves_needs_a_new_card_and_its_old_seat_stays_hidden_for_the_deal(
    tmp_path,
):
    async def cards(phone):
        match = await phone.revision(evening.session.view.revision)
        return [bool(seat["card"]) for seat in match["seats"]]

    async with Evening(tmp_path) as evening:
        await evening.deal()
        evening.switch.free(evening.switch.lobby.guests[0].person.id)
        await evening.ask(evening.ana, "Cy")
        await evening.catch_up()
        assert evening.table.summary["waiting_for"] == "deal"
        await evening.step("tap", "durian1-grape2")
        evening.switch.close()
        evening.table.power_cut()
        with closing(PhoneSwitch(evening.session)) as restarted:
            evening.url = f"http://{restarted.lobby.address}"
            evening.ana = await evening.connect(evening.ana.token)
            await evening.ana.hello()
            assert await cards(evening.ana) == [False, True, False]
            for step in ["press ok", "press bell", "choose Bo", "press ok", "tap no-bananas"]:
                await evening.step(*step.split())
            assert await cards(evening.ana) == [True, False, False]
            for _step in range(2):
                await evening.step("press", "undo")
            assert evening.table.summary["waiting_for"] == "draw"
            assert await cards(evening.ana) == [False, True, False]


@in_a_loop
async def test_an_onlooker_sees_no_inventory_and_gets_no_seat_without_a_yes():
    async with Evening() as evening:
        await evening.deal()
        stranger, onlooker = await evening.connect(), await evening.watch()
        await evening.ask(onlooker, "Ana", yes=False)
        assert onlooker.state["answer"] == "no"
        await onlooker.say("sit", name="Cy")
        assert "Wait half a minute" in await onlooker.refusal()
        await evening.step("wait", 30)
        await onlooker.say("sit", name="Cy")
        await onlooker.until(lambda message: message.get("request"))
        latecomer = await evening.sit(name="Di")
        await stranger.hello()
        await stranger.say("sit", name="Ed")
        for phone in (stranger, onlooker, latecomer):
            await phone.tap("bell", evening.session.view.revision)
        await stranger.refusal()
        await evening.settle(stranger, onlooker, latecomer)
        assert {message["type"] for message in stranger.heard} <= {"refused", "beat"}
        for match in (onlooker.state["match"], latecomer.state["match"]):
            assert (match["offers"], [seat["card"] for seat in match["seats"]]) == ([], [None] * 3)
        assert evening.table.summary["checks"] == []


@in_a_loop
async def test_a_yes_is_for_the_question_that_was_on_the_screen():
    async with Evening() as evening:
        await evening.deal()
        phone = await evening.watch()
        await phone.say("sit", name="Cy")
        await phone.ping()
        (shown,) = evening.switch.lobby.requests
        await phone.say("sit", name="Ana")
        await phone.ping()
        evening.switch.answer(shown, True)
        await phone.ping()
        assert [request.person.name for request in evening.switch.lobby.requests] == ["Ana"]
        assert [guest.person.name for guest in evening.switch.lobby.guests] == ["Ana", "Bo"]


@in_a_loop
async def test_stale_repeated_and_out_of_turn_taps_do_nothing_and_the_first_bell_counts():
    async with Evening() as evening:
        await evening.deal()
        ana, bo, stale = evening.ana, evening.bo, evening.session.view.revision
        await evening.step("tap", "grape1-strawberry2")
        await bo.tap("left", stale + 1)
        await ana.tap("left", stale)
        await ana.tap("right")
        await ana.tap("left")
        await evening.settle(bo, ana)
        assert evening.table.summary["orders"] == [["strawberry", 2]]
        await bo.tap("bell", ana.state["revision"])
        await bo.ping()
        await ana.tap("bell")
        await evening.settle(ana)
        assert evening.table.summary["scores"] == {"Ana": 0, "Bo": 1, "Cy": 0}


@in_a_loop
async def test_a_seat_goes_to_another_phone_and_the_old_token_is_void():
    async with Evening() as evening:
        await evening.deal()
        spare = await evening.watch()
        assert not (await evening.ask(spare, "bo")).has_seen_the_card
        # The match must have the new phone on record before that phone is sent a card.
        assert [seat["card"] for seat in spare.state["match"]["seats"]] == [None] * 3
        await evening.settle(spare)
        match = await spare.revision(evening.session.view.revision)
        assert (spare.state["you"], match["offers"]) == ("Bo", ["bell"])
        lost = await evening.bo.until(lambda message: message.get("you", "") is None)
        assert [seat["card"] for seat in lost["match"]["seats"]] == [None] * 3
        again = await evening.connect(evening.bo.token)
        await again.hello()
        assert await again.refusal() == "This phone no longer has a seat."


@in_a_loop
async def test_a_phone_gets_its_seat_back_after_a_restart_and_no_token_is_stored(tmp_path):
    async with Evening(tmp_path) as evening:
        await evening.deal()
        await evening.bo.socket.close()
        await evening.ana.until(
            lambda m: "match" in m and m["match"]["seats"][1]["phone"] == "away"
        )
        evening.switch.close()
        evening.table.power_cut()
        assert evening.bo.token.encode() not in (tmp_path / "companion.sqlite3").read_bytes()
        with closing(PhoneSwitch(evening.session)) as restarted:
            evening.url = f"http://{restarted.lobby.address}"
            bo = await evening.connect(evening.bo.token)
            await bo.hello()
            state = await bo.until(lambda message: message["type"] == "state")
    assert (state["you"], state["match"]["seat"], state["match"]["paused"]) == ("Bo", 1, True)


@in_a_loop
async def test_after_a_restart_an_absent_phones_name_needs_a_yes_and_stays_one_person(tmp_path):
    async with Evening(tmp_path) as evening:
        await evening.deal()
        evening.switch.close()
        evening.table.power_cut()
        with closing(PhoneSwitch(evening.session)) as evening.switch:
            evening.url = f"http://{evening.switch.lobby.address}"
            evening.switch.show_lineup(OpenLineup((), {}))
            stranger = await evening.watch()
            await evening.ask(stranger, "Bo", yes=False)
            bo = await evening.watch(evening.bo.token)
            assert (stranger.state["you"], bo.state["you"]) == (None, "Bo")
            assert [guest["name"] for guest in bo.state["guests"]] == ["Bo"]


@in_a_loop
async def test_a_phone_that_takes_nothing_in_delays_nobody(monkeypatch):
    send = web.WebSocketResponse.send_json

    async def never_gets_through_to_bo(socket, message):
        if message.get("you") == "Bo" and message["match"]["seat"] is not None:
            await asyncio.Event().wait()
        await send(socket, message)

    monkeypatch.setattr(web.WebSocketResponse, "send_json", never_gets_through_to_bo)
    async with Evening() as evening:
        await evening.deal()
        await evening.step("tap", "grape1-strawberry2")
        assert evening.ana.state["match"]["offers"] == ["bell", "left", "right"]


@in_a_loop
async def test_names_and_the_number_of_seats():
    async with Evening() as evening:
        await evening.sit(name=" <b>Zoë</b> ")
        phone = await evening.watch()
        for name, reason in [
            ("\u200b", "empty"),
            ("\ud800", "control"),
        ]:
            await phone.say("sit", name=name)
            assert reason in await phone.refusal()
        assert (await evening.ask(phone, "<B>zo\u200bË</b>", yes=False)).person.name == "<b>Zoë</b>"
        for name in "ABCDEFGHIJKLM":
            last = await evening.sit(name=name)
            if name != "M":
                await last.socket.close()  # One address may have only so many sockets.
        phone = await evening.watch()
        await phone.say("sit", name="N")
        assert await phone.refusal() == "Every seat is taken."
        await last.say("stand")
        state = await phone.until(
            lambda message: (
                len(message.get("guests", "")) == 13 and message["guests"][-1]["name"] == "L"
            )
        )
        assert state["guests"][0] == {"name": "<b>Zoë</b>", "connected": True, "no_room": False}


@pytest.mark.parametrize(
    ("simulated", "at_the_draw"), [(True, ["bell", "draw"]), (False, ["bell"])]
)
def test_on_a_real_table_a_phone_is_a_bell_and_a_side_chooser(simulated, at_the_draw):
    with played(durian()) as table:

        def offered(seat):
            view = table.simulation.session.seat_view(seat)
            return [*offers(Viewpoint(view, seat, simulated, Lobby(), 0))]

        assert offered(0) == at_the_draw
        table.tap("grape1-banana2")
        assert (offered(0), offered(1)) == (["bell", "left", "right"], ["bell"])


@in_a_loop
async def test_no_phone_can_deal_again_while_the_others_are_watching_the_check():
    async with Evening() as evening:
        await evening.deal()
        await evening.ana.tap("bell")
        await evening.settle(evening.ana)
        await evening.ana.tap("next")
        await evening.settle(evening.ana)
        assert evening.table.summary["waiting_for"] == "next-game"
        evening.table.wait(6)
        await evening.ana.tap("next")
        await evening.settle(evening.ana)
        assert evening.table.summary["waiting_for"] == "deal"


@in_a_loop
async def test_on_the_simulated_table_a_turn_that_runs_out_plays_itself():
    async with Evening() as evening:
        Hands(evening.table.simulation)
        evening.ana, evening.bo = [await evening.sit(name=name) for name in ("Ana", "Bo")]
        evening.table._send(Start(evening.header()))
        await evening.ana.until(lambda message: message.get("match"))
        await evening.settle(evening.ana)
        await evening.step("wait", 130)
        match = evening.ana.state["match"]
        assert (match["turn"], match["pile"], match["offers"]) == (1, 27, ["bell"])


def test_a_time_out_on_a_gorilla_is_explained():
    with played(durian("wait 200\ntap no-triples")) as table:
        view = table.simulation.session.seat_view(1)
        assert describe(Viewpoint(view, 1, False, Lobby(), 0))["notice"] == (
            "Time ran out, and Ana drew a gorilla with no order to flip."
        )


@pytest.mark.slow
@in_a_loop
async def test_phones_are_told_the_verdict_when_the_show_ends_though_no_new_view_comes():
    async with Evening() as evening:
        await evening.deal()
        await evening.bo.socket.close()  # If it dropped out later, that would bring a new state.
        await evening.catch_up()
        await evening.ana.tap("bell")
        await evening.ana.ping()
        await evening.step("wait", 0.1)
        view = evening.session.view
        assert (await evening.ana.revision(view.revision))["checking"]
        evening.session.clock.now = view.match.reveal_at
        await evening.ana.until(lambda message: message.get("match", {}).get("check"))
        assert evening.session.view is view
