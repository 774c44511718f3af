"""Robots in live matches, on the simulated table and on one with real pieces."""

from contextlib import closing

import pytest

from companion.core.clock import SECOND
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.monkeyland.rules.actions import Carry
from companion.session.commands import Start
from companion.simulator.autoplay import Hands, Host, demo_header
from companion.simulator.scripts.table import Table
from companion.simulator.simulation import Simulation
from tests.support.tables import SIX


@pytest.fixture
def real_table():
    """Robots get no hands here: the test moves every piece."""

    def lay(game, *players, **options):
        table = Table()
        tables.append(table)
        table.begin(make_header(GAMES[game], players, options))
        table.simulation.session._playing._robots._simulated = False
        return table

    tables = []
    yield lay
    for table in tables:
        table.close()


def plan(table):
    return table.simulation.session.view.robot_plan


@pytest.mark.parametrize("game", GAMES)
def test_robots_finish_a_match_by_themselves_and_are_never_refused(game):
    with closing(Simulation()) as simulation:
        Hands(simulation)
        Host(simulation)
        notices = set()
        simulation.session.on_view(lambda view: notices.add(view.match.notice))
        simulation.session.send(Start(demo_header(GAMES[game], 3)))
        simulation.wait(3_000 * SECOND)
        assert simulation.session.view.match.winners
        assert notices == {None}


def seat_monkeys(table, fruits):
    for liana, fruit in enumerate(fruits, start=1):
        table.put(f"monkey-{fruit}", f"liana-{liana}")
    table.press("ok")


def test_a_perfect_robot_asks_for_a_monkey_that_it_has_seen(real_table):
    table = real_table("monkeyland", Player("Ana"), Player("Rob", robot="perfect"))
    seat_monkeys(table, SIX)
    table.tap("token-banana")
    table.put("monkey-banana", "liana-7")
    table.tap("token-banana-b")
    table.put("monkey-mango", "liana-1")
    table.wait(60)
    assert plan(table) == ("Move the monkey on liana 7 for Rob.", Carry(7, 4))
    table.put("monkey-banana", "liana-4")
    assert plan(table).text == "Turn a token for Rob."


def test_a_robot_cannot_see_under_a_monkey_that_has_not_jumped(real_table):
    asked = set()
    for shift in range(6):
        table = real_table("monkeyland", Player("Rob", robot="perfect"))
        seat_monkeys(table, SIX[shift:] + SIX[:shift])
        table.tap("token-mango")
        asked.add(plan(table).request)
    assert len(asked) == 1


def deal(table):
    for card in ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2"):
        table.tap(card)


def test_a_robot_has_its_card_drawn_for_it_and_presses_for_itself(real_table):
    table = real_table("durian", Player("Rob", robot="odds"), Player("Ana"))
    deal(table)
    assert plan(table).text == "Draw a card for Rob."
    table.tap("strawberry1-durian3")
    assert plan(table).text == "Rob orders 1 strawberry."
    table.wait(2)
    assert (table.summary["orders"], plan(table)) == ([["strawberry", 1]], None)


def test_a_robot_rings_in_its_own_name_but_not_in_a_pause_and_undo_gets_past_it(real_table):
    table = real_table("durian", Player("Ana"), Player("Rob", robot="odds"))
    deal(table)
    table.tap("grape1-strawberry3")
    table.press("right")
    table.tap("strawberry1-durian3")
    table.wait(3)
    table.tap("banana1-strawberry3")
    table.press("right")
    table.pause()
    table.wait(60)
    assert table.summary["checks"] == []
    table.press("ok")
    table.wait(3)
    assert table.simulation.session.referee.state.check.ringer == 1
    table.press("undo")
    table.wait(2)
    table.press("undo")
    assert table.summary["waiting_for"] == "side"


def test_the_bell_is_the_only_persons(real_table):
    table = real_table("durian", Player("Rob", robot="odds"), Player("Ana"))
    deal(table)
    table.press("bell")
    assert table.summary["scores"] == {"Rob": 0, "Ana": 1}
