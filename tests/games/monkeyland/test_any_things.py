"""With dealt tastes, any tags are the monkeys."""

import pytest

from companion.referee.inputs import Enter
from companion.testing import Table

THINGS = [f"uid:04C0FFEE00000{n}" for n in range(1, 9)]


def board(table):
    return table.simulation.session.view.match.board


def seat(table, things, readers):
    for liana, thing in enumerate(things, start=1):
        if readers == "full":
            table.put(thing, f"liana-{liana}")
        else:
            table.tap(thing)


def begin(table, things=THINGS[:4], readers="single", **headings):
    headings = {"monkeys": "any", "tastes": "dealt", "readers": readers, **headings}
    table.start("monkeyland", "Ana, Bo", **headings)
    seat(table, things, readers)
    table.press("ok")


def jump(table, thing, readers="single"):
    """Gives the fruit that the screen shows."""
    if readers == "full":
        table.put(thing, f"liana-{table.summary['free_liana']}")
    else:
        table.tap(thing)
    return board(table).shown_fruit


def play_out(table, things, readers, tastes):
    """As a player who remembers. `tastes` gains each fruit's thing."""
    while not table.summary["over"]:
        unseen = (thing for thing in things if thing not in tastes.values())
        thing = tastes.get(table.summary["treat"]) or next(unseen)
        assert tastes.setdefault(jump(table, thing, readers), thing) == thing


@pytest.mark.parametrize("readers", ["single", "full"])
@pytest.mark.parametrize("count", [4, pytest.param(8, marks=pytest.mark.slow)])
def test_as_many_things_as_are_seated_play_a_round_across_a_power_cut(tmp_path, readers, count):
    with Table(data=tmp_path) as table:
        begin(table, THINGS[:count], readers)
        assert table.summary["free_liana"] == count + 1
        tastes = {jump(table, THINGS[0], readers): THINGS[0]}
        table.power_cut()
        table.press("ok")
        play_out(table, THINGS[:count], readers, tastes)
        assert (len(tastes), sum(table.summary["scores"].values())) == (count, 3 * count)
        assert not table.simulation.session.journal.tags


def test_enrolled_pieces_of_any_game_are_things_too_and_each_round_deals_anew(table):
    things, deals = ["monkey-banana", "token-grape", "banana1-grape2", THINGS[0]], []
    begin(table, things, tokens_per_fruit=1)
    for _round in range(3):
        deals.append({})
        play_out(table, things, "single", deals[-1])
        table.press("ok")
        seat(table, things, "single")
        table.press("ok")
    assert deals[0] != deals[1] != deals[2]


def test_three_things_are_too_few_and_none_sits_down_twice(table):
    begin(table, [*THINGS[:3], THINGS[0]])
    assert table.summary["notice"] == "Seat at least 4 monkeys. I see 3."


def test_a_given_number_of_monkeys_must_be_met(table):
    begin(table, monkeys=5)
    assert table.summary["notice"] == "Seat exactly 5 monkeys on lianas 1 to 6. I see 4."


def test_a_thing_that_was_not_seated_changes_nothing(table):
    begin(table)
    table.tap(THINGS[7])
    assert table.summary["moves"] == 0
    assert table.summary["notice"] == "That monkey is not in this round."


def test_a_thing_for_a_dead_liana_is_named_on_the_slot(table):
    table.start("monkeyland", "Ana", tastes="dealt", monkeys=4)
    table.unplug("liana-2")
    table.tap(THINGS[1])
    seat(table, THINGS[:4], "full")
    table.press("ok")
    assert jump(table, THINGS[1], "full")
    assert table.summary["free_liana"] == 2


def test_with_a_dead_slot_things_are_seated_and_moved_by_hand(table):
    table.start("monkeyland", "Ana", tastes="dealt", monkeys="any", readers="single")
    for _thing in range(5):
        table.simulation.session.send(Enter(*board(table).monkeys))
        table.wait(1)
    table.press("ok")
    table.enter("liana-2")
    assert (board(table).game.lianas, table.summary["free_liana"]) == (6, 2)
