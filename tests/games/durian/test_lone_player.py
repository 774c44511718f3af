from companion.core.corrections import HandOver
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.simulator.scripts.table import Table


def test_whoever_takes_a_robots_seat_needs_a_new_card_as_the_screen_has_shown_it():
    with Table() as table:
        table.begin(make_header(GAMES["durian"], [Player("Ana"), Player("Bo", robot="beginner")]))
        for card in ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2"):
            table.tap(card)
        table._send(HandOver(1))
        assert table.summary["waiting_for"] == "deal"
        table.press("undo")
        assert table.summary["waiting_for"] == "draw"
        table._send(HandOver(1))
        table.tap("grape1-banana2")
        table.press("bell")
        table.choose("Bo")
        assert table.summary["checks"][0]["stock"]["grape"] == 1
