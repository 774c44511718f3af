"""Each ruling on real hands, at its limits and beyond the cases in `tests/cases/hands`."""

import re

import pytest

from companion.simulator.simulation import VIAS
from companion.testing import Table
from tests.support.human_soak import FAULTS, human_soak
from tests.support.tables import SEATED, SIX, actions, durian, monkeyland, played

SCREEN = "tokens screen\nseed 1"  # The first treat is the grape, and the second is not.
TAPPED = "".join(f"tap monkey-{fruit}\n" for fruit in SIX)
SINGLE = f"game monkeyland\nplayers Ana, Bo\nreaders single\n{SCREEN}\n{{}}\n{TAPPED}press ok\n"
SETUP = f"game monkeyland\nplayers Ana\n{SEATED}"
TWO_DEALT = "game durian\nplayers Ana, Bo, Cy\ntap banana1-strawberry2; tap strawberry1-grape2;"
ORDERED = "tap grape1-banana2; press left;"
LIFTED = "tap token-mango; lift monkey-mango;"
NOT_DRAWN = "wait 3; expect held null; expect waiting_for draw"
GRAPE_IS_ORDERED = 'tap grape1-banana2; press left; expect orders [["grape", 1]]'

SCENES = {
    "a monkey is carried there and back over the free liana": monkeyland(
        f"{LIFTED} pace 0.14; put monkey-mango on liana-7; lift monkey-mango;"
        "put monkey-mango on liana-7; lift monkey-mango; wait 2; expect moves 0; expect notice null"
    ),
    "a monkey that lands for a quarter of a second has jumped": monkeyland(
        f"{LIFTED} pace 0.25; put monkey-mango on liana-7; lift monkey-mango; expect moves 1"
    ),
    "undo follows a landing in doubt": monkeyland(
        f"{LIFTED} pace 0.05; put monkey-mango on liana-7; press undo; wait 1;"
        "expect treat mango; expect waiting_for repair"
    ),
    "a pause follows a landing in doubt": monkeyland(
        f"{LIFTED} pace 0.05; put monkey-mango on liana-7; pause; wait 1;"
        "expect scores.Ana 1; expect waiting_for resume"
    ),
    "a token is entered while the landing is in doubt": monkeyland(
        f"{LIFTED} pace 0.05; put monkey-mango on liana-7; enter token-grape; expect treat grape"
    ),
    "time runs out while the landing is in doubt": monkeyland(
        f"{LIFTED} wait 6.9; put monkey-mango on liana-7; expect scores.Ana 1", "clock 10"
    ),
    "three monkeys are slid along, one after another": monkeyland(
        "tap token-mango; pace 0.12; put monkey-grape on liana-7; put monkey-banana on liana-3;"
        "put monkey-mango on liana-1; wait 2; expect moves 3; expect scores.Ana 1"
    ),
    "a monkey dawdles on two unused lianas": monkeyland(
        f"{LIFTED} put monkey-mango on liana-9; put monkey-mango on liana-8; lift monkey-mango;"
        "put monkey-mango on liana-7; expect scores.Ana 1; expect notice null"
    ),
    "a dawdler makes no move while another is away": monkeyland(
        f"{LIFTED} put monkey-mango on liana-9; lift monkey-grape; put monkey-mango on liana-7;"
        "expect moves 0; expect waiting_for repair"
    ),
    "an undone move is not made again by way of an unused liana": monkeyland(
        f"{LIFTED} put monkey-mango on liana-7; press undo; put monkey-mango on liana-8;"
        "put monkey-mango on liana-7; expect moves 0; expect waiting_for repair"
    ),
    "nor is a move that was made in a pause": monkeyland(
        f"{LIFTED} pause; put monkey-mango on liana-8; press ok; put monkey-mango on liana-7;"
        "expect moves 0; expect waiting_for repair"
    ),
    "a monkey is back on the slot just in time, and then too late": SINGLE.format("")
    + "put monkey-grape on slot; pace 0.75; lift monkey-grape; put monkey-grape on slot;"
    "expect moves 1; pace 0.85; lift monkey-grape; put monkey-grape on slot; expect moves 2",
    "a quick second tap counts after an undo": durian(
        "pace 0.3; tap grape1-banana2; press undo; tap grape1-banana2; expect held grape1-banana2"
    ),
    "a card that was only glimpsed is not drawn": f"{TWO_DEALT} ghost durian1-banana2 on slot;"
    f"enter unreadable; put durian1-banana2 on slot; {NOT_DRAWN}",
    "a weak card that comes and goes is not drawn": f"{TWO_DEALT} garble slot 100;"
    "put durian1-banana2 on slot; enter unreadable; miss slot 90; garble slot 0; wait 5;"
    f"miss slot 0; {NOT_DRAWN}",
    "a weak card that also fades is not drawn": f"{TWO_DEALT} garble slot 100;"
    "put durian1-banana2 on slot; enter unreadable; pace 0.3; miss slot 100; miss slot 0;"
    f"miss slot 100; garble slot 0; wait 0.35; miss slot 0; {NOT_DRAWN}",
    "a card that was left for later is not drawn even once it is lifted": f"{TWO_DEALT}"
    "garble slot 100; put durian1-banana2 on slot; enter unreadable; garble slot 0;"
    f"lift durian1-banana2; tap durian1-banana2; {NOT_DRAWN}; {ORDERED} press bell;"
    "tap durian1-banana2; expect waiting_for ringer",
    "a weak card that is tapped again and again counts in the end": f"{TWO_DEALT} garble slot 100;"
    "put durian1-banana2 on slot; enter unreadable; garble slot 0; press bell;"
    "lift durian1-banana2; tap durian1-banana2; tap durian1-banana2; expect waiting_for ringer",
    "a card that is silent at the entry, and then garbles, is not drawn": f"{TWO_DEALT}"
    "miss slot 100; garble slot 100; put durian1-banana2 on slot; pace 0.3; enter unreadable;"
    f"miss slot 0; garble slot 0; {NOT_DRAWN}",
    "a card that is found after an entry counts once it is lifted": f"{TWO_DEALT} unplug slot;"
    f"enter unreadable; put grape1-banana2 on slot; plug slot; {NOT_DRAWN};"
    f"lift grape1-banana2; expect notice null; {GRAPE_IS_ORDERED}",
    "a slot that comes back empty takes the next card": f"{TWO_DEALT} unplug slot;"
    f"enter unreadable; plug slot; {GRAPE_IS_ORDERED}",
    "a card on a dead slot is not drawn after a power cut": f"{TWO_DEALT} unplug slot;"
    "put durian1-banana2 on slot; enter unreadable; power-cut; press ok; plug slot;"
    f"{NOT_DRAWN}; lift durian1-banana2; {GRAPE_IS_ORDERED}",
    "a garbled card is not drawn after a power cut": f"{TWO_DEALT} garble slot 100;"
    "put durian1-banana2 on slot; enter unreadable; power-cut; press ok; garble slot 0;"
    f"{NOT_DRAWN}",
    "a card that was laid on a dead slot in a pause must be lifted": durian(
        f"pause; unplug slot; put grape1-banana2 on slot; press ok; plug slot; {NOT_DRAWN};"
        "lift grape1-banana2; tap grape1-banana2; expect held grape1-banana2"
    ),
    "a card counts straight after a pause": durian(
        "pause; pace 0.1; press ok; put grape1-banana2 on slot; wait 1; expect held grape1-banana2"
    ),
    "a monkey entered by hand is put right by another": f"{SETUP} unplug liana-3;"
    "enter monkey-watermelon; enter monkey-strawberry; press ok; tap token-strawberry;"
    "enter liana-3; expect scores.Ana 1",
    "with two dead readers the players say which": f"{SETUP} unplug liana-3; unplug liana-5;"
    "enter monkey-strawberry; enter liana-1; expect notice *; enter liana-5; press ok;"
    "tap token-strawberry; enter liana-5; expect scores.Ana 1",
    "presses count again half a second after the bell": durian(
        f"{ORDERED} pace 0.2; press bell; press right; press left; press ok; expect scores.Bo 1"
    ),
    "a spike does not swallow the ring that follows it": durian(
        f"{ORDERED} pace 0.01; pulse bell 0.00009; expect waiting_for draw;"
        "pulse bell 0.001; wait 1; expect waiting_for ringer"
    ),
    "a contact breaks for 60 ms": durian(
        f"{ORDERED} pace 0.06; pulse undo 0.3; pulse undo 0.3; wait 1; expect waiting_for side"
    ),
    "two quick presses are two": durian(
        f"{ORDERED} pace 0.1; pulse undo 0.05; pulse undo 0.05; wait 1; expect held null"
    ),
    "a monkey that is put back is sent forward again": monkeyland(
        "put monkey-grape on liana-7; put monkey-grape on liana-3; expect waiting_for repair;"
        "put monkey-grape on liana-7; expect waiting_for move; expect moves 1",
        f"{SCREEN}\nforgive on",
    ),
    "once its fruit is hidden, it is a move": monkeyland(
        "put monkey-grape on liana-7; wait 3; put monkey-grape on liana-3; expect turn Bo",
        f"{SCREEN}\nforgive on",
    ),
    "a monkey is put back before the next token": monkeyland(
        f"{LIFTED} put monkey-mango on liana-7; put monkey-mango on liana-4; wait 5;"
        "tap token-grape; expect turn Ana; expect waiting_for repair",
        "forgive on",
    ),
    "a second hit needs no forgiving": monkeyland(
        f"{LIFTED} put monkey-mango on liana-7; put monkey-mango on liana-4; tap token-mango-b;"
        "expect scores.Ana 2",
        "forgive on",
    ),
    "a second tap is forgiven with one reader": SINGLE.format("forgive on")
    + "tap monkey-grape; tap monkey-grape; expect moves 1; expect turn Ana; expect notice *",
}


@pytest.mark.parametrize("scene", SCENES)
def test_scene(scene):
    assert actions(played(SCENES[scene].replace(";", "\n")))


@pytest.mark.parametrize("via", [via for via in VIAS if via != "mock"])
@pytest.mark.parametrize("scene", [s for s in SCENES if re.search("spike|60 ms|carried", s)])
def test_the_limits_hold_on_the_chip_model(scene, via):
    with Table(via=via) as table:
        assert actions(played(SCENES[scene].replace(";", "\n"), table))


def test_a_landing_shows_at_once_and_a_fly_over_shows_no_fruit():
    table = played(monkeyland(LIFTED.replace(";", "\n")))
    boards = []
    table.simulation.session.on_view(lambda view: boards.append(view.match.board))
    table.pace(0.1)
    table.put("monkey-mango", "liana-7")
    table.lift("monkey-mango")
    assert [(board.landing, board.shown_fruit) for board in boards] == [(7, None), (None, None)]


@pytest.mark.parametrize("seed", range(16))
def test_children_and_a_bad_radio_cause_no_wrong_verdict(seed):
    counts = human_soak(seed)
    assert counts["actions"]
    assert [fault for fault in FAULTS if counts[fault]] == []
