"""What a teacher needs in the window: the same deal again, and a review at any point."""

import pytest

from companion.games.catalogue import GAMES
from companion.screen.app import Opening


def dealt(sit, game, seed):
    people = sit(opening=Opening("menu", GAMES[game], lesson=True, seed=seed))
    people.click("play")
    people.wait(4)
    if game == "monkeyland":
        people.press("ok")
    return people


@pytest.mark.parametrize(("game", "secret"), [("durian", "inventory"), ("monkeyland", "seating")])
def test_one_seed_gives_one_deal_and_is_in_no_view(sit, game, secret):
    tables = [dealt(sit, game, seed) for seed in (0, 0, 918273645)]
    first, again, other = (getattr(t.simulation.session.referee.state, secret) for t in tables)
    assert first == again != other
    assert tables[0].simulation.session.referee.match.header.seed == 0
    assert "918273645" not in repr(tables[-1].link.view)
