import pytest

from companion.core.clock import MILLISECOND
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from tests.support.tables import DEALT, actions, durian, played

OVERDRAWN = "tap strawberry1-durian3\npress right\n"
EARLY = "tap grape1-banana2\nput durian1-grape2 on slot\n"

SCENES = {
    "a held card may be lifted and scanned again": """
        tap grape1-banana2
        tap grape1-banana2
        expect notice null
        expect held grape1-banana2
    """,
    "a card that bounces off the slot counts once": """
        put grape1-banana2 on slot
        press left
        wait 30
        pace 0.3
        lift grape1-banana2
        put grape1-banana2 on slot
        wait 1
        expect notice null
    """,
    "an early card that is taken away is not drawn": """
        tap grape1-banana2
        tap durian1-grape2
        expect notice Choose a side of the drawn card first.
        press left
        expect held null
    """,
    "an early card that stays is drawn once the turn is over": f"""
        {EARLY}
        press left
        expect held durian1-grape2
    """,
    "an early card is not drawn from a slot that has gone down": f"""
        {EARLY}
        unplug slot
        press left
        expect held null
    """,
    "an undo does not draw the early card": f"""
        {EARLY}
        press undo
        expect held null
    """,
    "a pause forgets the early card": f"""
        {EARLY}
        pause
        press ok
        press left
        expect held null
    """,
    "a card that is entered early by hand does not wait for its turn": f"""
        {EARLY}
        enter durian1-grape2
        press left
        expect held null
    """,
    "an early card that is somebody's secret is not given away by a notice": """
        tap grape1-banana2
        put banana1-strawberry2 on slot
        expect notice Choose a side of the drawn card first.
        press left
        expect notice null
    """,
    "a gorilla does not guess between two orders that look alike": """
        tap grape1-banana2
        press left
        tap grape1-banana2-b
        press left
        tap do-nothing
        enter grape1-banana2-any
        expect notice Two orders look like that. Pick one on the screen.
        expect orders [["grape", 1], ["grape", 1]]
        tap grape1-banana2-b
        expect orders [["grape", 1], ["banana", 2]]
    """,
    "an order's own card counts before one that was entered by its face": """
        enter grape1-banana2-any
        press left
        tap grape1-banana2-b
        press left
        tap do-nothing
        tap grape1-banana2-b
        expect orders [["grape", 1], ["banana", 2]]
    """,
    "two cards at once change nothing": """
        pace 0
        put grape1-banana2 on slot
        pace 1
        put durian1-grape2 on slot
        expect held null
        expect notice *
        lift grape1-banana2
        expect held durian1-grape2
    """,
    "an order is picked with the buttons, from the newest": """
        tap grape1-banana2
        press left
        tap durian1-grape2
        press left
        tap do-nothing
        press left
        press ok
        expect orders [["banana", 2], ["durian", 1]]
        tap no-triples
        pick 1
        expect waiting_for flip
        pick 2
        expect orders [["banana", 2], ["grape", 2]]
    """,
    "who rang starts from the player on turn": """
        tap grape1-banana2
        press left
        bounce bell 20
        expect turn null
        expect checks []
        press right
        press ok
        expect scores {"Ana": 0, "Bo": 0, "Cy": 1}
    """,
    "a bouncing button is one press": """
        tap grape1-banana2
        press left
        bounce undo 8
        expect held grape1-banana2
    """,
    "the time-out flips the newest order for a gorilla": """
        tap grape1-banana2
        press left
        tap durian1-grape2
        press left
        tap do-nothing
        wait 120
        expect orders [["grape", 1], ["grape", 2]]
    """,
    "the bell works while the top card is awaited": f"""
        {OVERDRAWN}
        wait 500
        expect seconds_left 0
        press bell
        expect checks.0.penalised Ana
    """,
    "a pause stops the clock, and undo and a power cut start it afresh": """
        tap grape1-banana2
        press left
        wait 19
        pause
        expect seconds_left null
        wait 500
        press bell
        press ok
        expect seconds_left 99
        power-cut
        press ok
        expect seconds_left 119
        wait 50
        press undo
        expect seconds_left 119
    """,
    "a card on the slot is spent after an undo": """
        put grape1-banana2 on slot
        press undo
        wait 5
        expect held null
        lift grape1-banana2
        tap grape1-banana2
        expect held grape1-banana2
    """,
    "a card left on the slot is not dealt": f"""
        {OVERDRAWN}
        press bell
        put grape1-banana2 on slot
        press ok
        lift grape1-banana2
        tap banana1-strawberry2
        tap strawberry1-grape2
        expect waiting_for deal
    """,
    "undo reaches past ok, takes the ringer too, and warns": """
        press bell
        choose Cy
        press ok
        press undo
        expect waiting_for draw
        expect scores.Cy 0
        expect notice Careful: everybody has now seen the inventory cards.
    """,
    "the verdict learns of a card in the hand": f"""
        {OVERDRAWN}
        press bell
        was-holding
        expect scores {{"Ana": 0, "Bo": 1, "Cy": 0}}
        expect checks.1 null
        press undo
        expect scores {{"Ana": 1, "Bo": 0, "Cy": 0}}
    """,
    "a card entered by its face is not drawn again when the slot returns": """
        unplug slot
        put grape1-banana2-b on slot
        enter grape1-banana2-any
        plug slot
        expect held grape1-banana2
        press left
        expect waiting_for draw
    """,
    "lianas are none of Durian's business": """
        put grape1-banana2 on liana-1
        put uid:04A1B2C3 on liana-2
        expect held null
        expect notice null
    """,
}


@pytest.mark.parametrize("scene", SCENES)
def test_at_the_table(scene):
    assert played(durian(SCENES[scene])).summary["game"] == "durian"


def test_a_card_that_cannot_be_scanned_is_asked_for_at_the_check():
    table = played(
        "game durian\nplayers Ana, Bo, Cy\ntap banana1-strawberry2\nenter unreadable\n"
        f"tap durian1-banana2\n{OVERDRAWN}press bell\nexpect waiting_for inventory"
    )
    match = table.simulation.session.view.match
    assert match.prompt.text == "Which card did Bo have?"
    assert match.board.game.inventory == (None, None, None)
    table.enter("grape1-durian2-any")
    assert table.summary["waiting_for"] == "ringer"


def test_a_dealt_card_is_refused_in_the_same_words_as_a_played_one():
    notices = {
        played(durian(f"{OVERDRAWN}tap {card}")).summary["notice"]
        for card in ("banana1-strawberry2", "durian1-banana2", "strawberry1-durian3")
    }
    assert notices == {"That card is already in play. Take the pile's top card."}


@pytest.mark.parametrize(("bell_lead", "orders"), [(2, []), (-2, [["durian", 3]])])
def test_presses_count_in_the_order_of_their_own_stamps(bell_lead, orders):
    table = played(durian("tap strawberry1-durian3"))
    session, now = table.simulation.session, table.simulation.clock.now
    session.send(Press(Button.RIGHT), at=now - 5 * MILLISECOND)
    session.send(Press(Button.BELL), at=now - (5 + bell_lead) * MILLISECOND)
    table.wait(1)
    assert table.summary["orders"] == orders


def test_late_input_does_not_reorder_what_is_committed():
    table = played(durian(OVERDRAWN))
    table.simulation.session.send(Press(Button.BELL), at=0)
    table.wait(1)
    assert table.summary["checks"][0]["penalised"] == "Ana"


def test_a_command_for_an_earlier_revision_is_dropped():
    table = played(durian(OVERDRAWN))
    session = table.simulation.session
    for _ in range(2):
        session.send(Press(Button.UNDO), revision=session.view.revision)
    table.wait(1)
    assert table.summary["held"] == "strawberry1-durian3"


def test_undo_reaches_back_past_the_end_of_the_match():
    alarm = "press bell\nchoose Ana\npress ok\n"
    table = played(durian(f"{alarm}{DEALT}" * 3 + "press bell\nchoose Ana"))
    assert (table.summary["waiting_for"], table.summary["winners"]) == ("nothing", ["Bo", "Cy"])
    table.press("ok")
    assert (table.summary["scores"]["Ana"], actions(table)) == (0, [])
    table.press("undo")
    assert (table.summary["scores"]["Ana"], table.summary["waiting_for"]) == (6, "draw")


def test_left_steps_back_through_the_seats():
    played(durian("press bell\npress left\npress ok\nexpect scores.Cy 1"))


def test_a_seats_offers_are_taken_by_buttons_that_name_it():
    view = played(durian("tap grape1-banana2")).simulation.session.seat_view(0)
    buttons = [Button.BELL, Button.LEFT, Button.RIGHT]
    assert list(view.offers.values()) == [Press(button, 0) for button in buttons]


def test_the_cursor_goes_round_the_orders_and_not_the_seats():
    steps = "tap grape1-banana2\npress left\ntap do-nothing\npress right\npress ok"
    assert played(durian(steps)).summary["orders"] == [["banana", 2]]


def test_a_seats_own_bell_says_who_rang():
    table = played(durian("tap grape1-banana2-b\nexpect held grape1-banana2-b"))
    table.simulation.session.send(Press(Button.BELL, 2))
    table.wait(1)
    assert table.summary["scores"] == {"Ana": 0, "Bo": 0, "Cy": 1}
