"""The rulings on real hands that no script in `tests/cases` can check."""

import pytest

from tests.support.human_soak import FAULTS, human_soak
from tests.support.tables import monkeyland, played


def test_a_landing_shows_at_once_and_a_fly_over_shows_no_fruit():
    table = played(monkeyland())
    table.tap("token-mango")
    table.lift("monkey-mango")
    boards = []
    table.simulation.session.on_view(lambda view: boards.append(view.match.board))
    table.pace(0.1)
    table.put("monkey-mango", "liana-7")
    table.lift("monkey-mango")
    assert [(board.landing, board.shown_fruit) for board in boards] == [(7, None), (None, None)]


@pytest.mark.slow
# In the last three, a reader dies or fades as a monkey is seated, or fades as it comes back.
@pytest.mark.parametrize("seed", [*range(16), 1648, 2022, 1655])
def test_children_and_a_bad_radio_cause_no_wrong_verdict(seed):
    counts = human_soak(seed)
    assert counts["actions"]
    assert [fault for fault in FAULTS if counts[fault]] == []
