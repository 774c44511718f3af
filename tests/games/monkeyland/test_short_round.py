from collections import Counter

import pytest

from companion.core.corrections import Retire
from companion.core.errors import IllegalAction
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.actions import Begin, Jump, TurnToken
from companion.games.monkeyland.rules.pieces import FRUITS, all_monkeys
from companion.testing import Table


def begun(per_fruit, tokens="tagged"):
    options = {"tokens-per-fruit": str(per_fruit), "tokens": tokens}
    state = GAME.start(make_header(GAME, [Player("Ana")], options))
    return state.apply(Begin((*all_monkeys(FRUITS[:6]), None)))


@pytest.mark.parametrize("tokens", ["tagged", "screen"])
@pytest.mark.parametrize("per_fruit", [1, 2, 3])
def test_each_fruit_is_the_treat_so_many_times(per_fruit, tokens):
    state = begun(per_fruit, tokens)
    while not state.winners:
        assert len(state.face_down) == state.tokens_left - bool(state.treat)
        turn = TurnToken(state.face_down[0]) if not state.treat else None
        state = state.apply(turn or Jump(f"monkey-{state.treat}"))
    assert Counter(map(state.fruit_on, state.won[0])) == dict.fromkeys(FRUITS[:6], per_fruit)


def test_python_names_the_option_with_underscores():
    with Table() as table:
        table.start("monkeyland", ["Ana"], tokens_per_fruit=1)
        assert table.simulation.session.view.match.options["tokens-per-fruit"] == "1"


def test_any_token_of_a_fruit_will_do_but_not_one_too_many():
    state = begun(1).apply(TurnToken("token-banana-c")).apply(Jump("monkey-banana"))
    with pytest.raises(IllegalAction, match="finished"):
        state.apply(TurnToken("token-banana"))


def test_a_lost_token_shortens_the_round_only_when_no_spare_is_left():
    state = begun(2).apply(Retire("token-banana"))
    assert state.tokens_left == len(state.face_down) == 12
    state = state.apply(Retire("token-banana-b"))
    assert state.tokens_left == len(state.face_down) == 11
