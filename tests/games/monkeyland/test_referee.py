import pytest

from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.testing import Table
from tests.support.tables import SEATED, SIX, actions, monkeyland, played

SCENES = {
    "a monkey that only touches down elsewhere starts no repair": """
        tap token-mango
        pace 0.25
        put monkey-grape on liana-9
        lift monkey-grape
        pace 1
        put monkey-grape on liana-3
        expect waiting_for move
        expect notice null
    """,
    "a stray monkey that is already leaving gets a second look, and no repair": """
        tap token-mango
        lift monkey-grape
        pace 0.35
        put monkey-grape on liana-9
        lift monkey-grape
        wait 2
        expect waiting_for move
        expect notice null
    """,
    "an early move is not judged from a reader that has gone down": """
        put monkey-grape on liana-7
        unplug liana-7
        tap token-grape
        expect moves 0
    """,
    "a monkey left on a liana that is not in use is sent home": """
        put monkey-grape on liana-9
        expect notice Move the monkey on liana 9 to liana 3.
        lift monkey-grape
        expect waiting_for repair
        put monkey-grape on liana-3
        expect waiting_for token
        expect notice null
    """,
    "an extra monkey goes back in the box": """
        tap token-mango
        put monkey-watermelon on liana-7
        expect waiting_for repair
        press ok
        expect waiting_for repair
        lift monkey-watermelon
        expect waiting_for move
        expect moves 0
    """,
    "ok accepts a swap, and the moves that follow use it": """
        tap token-banana
        lift monkey-banana
        put monkey-coconut on liana-1
        press ok
        expect waiting_for repair
        put monkey-banana on liana-2
        press ok
        put monkey-banana on liana-7
        expect scores.Ana 1
        expect free_liana 2
    """,
    "after a hit the same monkey may jump again": """
        tap token-grape
        put monkey-grape on liana-7
        tap token-grape-b
        put monkey-grape on liana-3
        expect scores.Ana 2
    """,
    "an early move that is taken back is not judged": """
        put monkey-grape on liana-7
        expect notice *
        wait 5
        expect waiting_for token
        put monkey-grape on liana-3
        tap token-grape
        expect moves 0
        expect waiting_for move
    """,
    "two monkeys on one liana change nothing": """
        tap token-mango
        put monkey-grape on liana-1
        expect notice Two tags at once on liana 1. Leave only one there.
        expect waiting_for move
        put monkey-grape on liana-7
        expect moves 1
    """,
    "lianas ignore tokens and cards, and the slot refuses monkeys and cards": """
        put token-grape on liana-7
        put no-bananas on liana-8
        expect notice null
        tap no-triples
        expect notice That is not a Monkeyland piece.
        tap token-mango
        tap monkey-mango
        expect notice Monkeys go on the lianas, not on the slot.
        tap token-banana
        expect treat mango
    """,
    "a move made while paused is repaired, not judged": """
        tap token-grape
        pause
        put monkey-grape on liana-7
        press ok
        expect waiting_for repair
        expect moves 0
    """,
    "a token that lay on the slot during a pause is spent": """
        pause
        put token-grape on slot
        press ok
        expect treat null
        lift token-grape
        tap token-grape
        expect treat grape
    """,
    "an undone move is repaired until that very monkey is back": """
        tap token-mango
        put monkey-grape on liana-7
        press undo
        lift monkey-grape
        lift monkey-banana
        put monkey-banana on liana-1
        expect notice Put the missing monkey back on liana 3.
        put monkey-grape on liana-3
        expect waiting_for move
    """,
    "a jump onto a dead reader is entered by hand, and counts once": """
        tap token-grape
        unplug liana-7
        put monkey-grape on liana-7
        expect moves 0
        enter liana-3
        plug liana-7
        wait 2
        expect waiting_for token
        expect scores.Ana 1
        expect moves 1
        expect notice null
    """,
    "play goes on with every reader dead": """
        unplug all
        enter token-grape-any
        put monkey-grape on liana-7
        enter monkey-grape
        enter token-mango
        put monkey-banana on liana-3
        enter monkey-banana
        press undo
        put monkey-banana on liana-1
        plug all
        wait 2
        expect waiting_for move
        expect moves 1
        expect faults []
    """,
    "a dead reader is not an empty one": """
        tap token-grape
        unplug liana-3
        pause
        press ok
        expect waiting_for move
    """,
    "a repair onto a deaf reader is finished by hand": """
        tap token-mango
        put monkey-grape on liana-7
        press undo
        miss liana-3 100
        put monkey-grape on liana-3
        expect waiting_for repair
        enter liana-3
        expect waiting_for move
    """,
    "a ghost on the free liana is no move": """
        tap token-grape
        lift monkey-grape
        ghost monkey-grape on liana-7
        put monkey-grape on liana-3
        ghost monkey-grape on liana-7
        expect moves 0
    """,
    "a free liana that steadily hears its neighbour invents no move and misses none": """
        tap token-grape
        overhear liana-7 from liana-4
        wait 2
        expect warnings.0 *
        lift monkey-mango
        put monkey-mango on liana-4
        lift monkey-mango
        put monkey-mango on liana-4
        expect moves 0
        expect waiting_for move
        put monkey-mango on liana-7
        expect moves 1
    """,
    "a glimpse of a monkey on its way up does not hold up its jump": """
        tap token-grape
        pace 0.35
        lift monkey-grape
        ghost monkey-grape on liana-3
        put monkey-grape on liana-7
        wait 0.2
        expect moves 1
    """,
    "a garbling reader keeps its monkey": """
        tap token-grape
        garble liana-3 100
        wait 3
        expect warnings.0 *
        pause
        press ok
        expect waiting_for move
        garble liana-3 0
        expect warnings []
    """,
    "a reader that loses its configuration is set up again": """
        tap token-grape
        brown-out liana-7
        put monkey-grape on liana-7
        expect scores.Ana 1
    """,
}


@pytest.mark.parametrize("via", ["mock", "spi"])
@pytest.mark.parametrize("scene", SCENES)
def test_at_the_table(scene, via):
    with Table(via=via) as table:
        assert played(monkeyland(SCENES[scene]), table).summary["game"] == "monkeyland"


def board(table):
    return table.simulation.session.view.match.board


def test_a_fruit_shows_for_under_three_seconds():
    table = played(monkeyland("tap token-mango\nput monkey-grape on liana-7"))
    assert board(table).shown_fruit == "grape"
    table.wait(2.3)
    assert board(table).shown_fruit is None


def test_a_monkey_that_is_up_for_two_seconds_wants_to_jump():
    table = played(monkeyland("tap token-mango\nwait 30\nlift monkey-grape\nwait 0.8"))
    assert board(table).eager == set()
    table.wait(0.4)
    assert board(table).eager == {3}
    table.put("monkey-grape", "liana-3")
    assert board(table).eager == set()


def test_the_tokens_for_the_box_show_only_once_all_are_seated():
    table = played(f"game monkeyland\nplayers Ana\n{SEATED}")
    assert board(table).boxed_fruits == ("strawberry", "watermelon")
    table.lift("monkey-grape")
    assert board(table).boxed_fruits == ()


def test_no_notice_of_a_repair_names_a_fruit():
    table = played(monkeyland("lift monkey-banana\nput monkey-coconut on liana-1"))
    notices = []
    for piece, liana in [("banana", 2), ("banana", 7), ("coconut", 2), ("watermelon", 9)]:
        table.put(f"monkey-{piece}", f"liana-{liana}")
        notices.append(table.summary["notice"])
    assert all(notices)
    assert not any(fruit in notice for notice in notices for fruit in [*SIX, "watermelon"])


def test_the_turn_passes_when_its_limit_runs_out():
    table = played(monkeyland("wait 60\ntap token-mango\nwait 7", "clock 10"))
    assert (table.summary["turn"], table.summary["seconds_left"]) == ("Ana", 2)
    table.wait(2)
    assert (table.summary["turn"], table.summary["treat"]) == ("Bo", "mango")


def test_a_monkey_on_a_dead_reader_is_seated_by_hand():
    table = played(f"game monkeyland\nplayers Ana\nunplug liana-3\n{SEATED}press ok")
    assert table.summary["waiting_for"] == "setup"
    table.enter("monkey-grape")
    table.press("ok")
    assert actions(table)[-1].seating == (*(f"monkey-{fruit}" for fruit in SIX), None)


def feed_all(table, wrong_first=False):
    while not table.summary["over"]:
        right = f"monkey-{table.summary['treat']}"
        if wrong_first:
            right, wrong_first = next(f"monkey-{f}" for f in SIX if f not in right), False
        table.put(right, f"liana-{table.summary['free_liana']}")


def test_the_winner_starts_the_next_round_and_undo_reaches_back_into_the_last():
    table = played(monkeyland(headings="tokens screen"))
    feed_all(table, wrong_first=True)
    assert (table.summary["winners"], table.summary["turn"]) == (["Bo"], None)
    table.press("ok")
    summary = table.summary
    assert (summary["waiting_for"], summary["turn"]) == ("setup", "Bo")
    assert (summary["scores"], summary["free_liana"]) == ({"Ana": 0, "Bo": 0}, None)
    table.power_cut()
    table.press("ok")
    table.press("undo")
    assert (table.summary["waiting_for"], table.summary["scores"]["Bo"]) == ("repair", 17)


@pytest.mark.parametrize("dead", ["unplug liana-1", "unplug liana-1\nunplug liana-7", "unplug all"])
def test_an_undone_move_is_put_back_by_hand_where_no_reader_can_see_it(dead):
    played(
        monkeyland(f"""
            tap token-banana
            put monkey-banana on liana-7
            {dead}
            press undo
            expect waiting_for repair
            put monkey-banana on liana-1
            enter monkey-banana
            expect waiting_for move
            expect moves 0
        """)
    )


@pytest.mark.parametrize(
    ("script", "text", "readers"),
    [
        (
            "game monkeyland\nplayers Ana\nput monkey-grape on liana-1",
            "Mix 6 monkeys, seat them on lianas 1 to 7, then press OK.",
            {f"liana-{n}" for n in range(2, 8)},
        ),
        (
            "game monkeyland\nplayers Ana\nreaders single",
            "Tap 6 monkeys and seat them from liana 1 on, then press OK.",
            {"slot"},
        ),
        (monkeyland(), "Ana, turn a token and tap it on the slot.", {"slot", "liana-7"}),
        (monkeyland("tap token-mango"), "Ana, which monkey likes the mango?", {"liana-7"}),
        (
            monkeyland("put monkey-grape on liana-9"),
            "Move the monkey on liana 9 to liana 3.",
            {"liana-3"},
        ),
    ],
    ids=["seating", "one reader", "token", "move", "repair"],
)
def test_the_prompt_and_the_readers_that_it_watches(script, text, readers):
    prompt = played(script).simulation.session.view.match.prompt
    assert (prompt.text, prompt.readers) == (text, readers)


def test_the_seating_is_finished_with_ok():
    view = played("game monkeyland\nplayers Ana").simulation.session.view.match
    assert list(view.offers.values()) == [Press(Button.OK)]


def test_an_empty_liana_cannot_be_entered():
    played(monkeyland("enter liana-7\nexpect notice No monkey sits on liana 7."))


def test_the_turn_clock_waits_for_the_token_and_for_a_repair():
    steps = """
        expect seconds_left null
        tap token-mango
        put monkey-grape on liana-9
        wait 60
        expect turn Ana
        enter token-grape
        expect notice Put the monkeys right first.
    """
    played(monkeyland(steps, "clock 10"))


def test_a_monkey_seated_by_hand_goes_to_the_liana_that_cannot_see():
    table = played("game monkeyland\nplayers Ana\nunplug liana-3\nenter monkey-grape")
    assert actions(table)[-1].liana == 3


def test_a_lifted_monkey_leaves_its_liana_on_the_screen():
    table = played(monkeyland("tap token-mango\nenter monkey-grape\nlift monkey-mango"))
    assert 4 not in board(table).occupied


def test_with_one_reader_an_undone_move_needs_only_a_notice():
    taps = "".join(f"tap monkey-{fruit}\n" for fruit in SIX)
    steps = "press ok\ntap token-mango\ntap monkey-grape\npress undo"
    summary = played(f"game monkeyland\nplayers Ana\nreaders single\n{taps}{steps}").summary
    assert summary["notice"] == "Move the monkey on liana 7 to liana 3."
    assert summary["waiting_for"] == "move"
