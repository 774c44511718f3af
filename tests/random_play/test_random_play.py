"""A slice of `./setup.sh bench random_play`, and proof that its checks can fail."""

import pytest

from companion.games.durian import referee
from companion.games.durian.shown import Shown
from companion.games.monkeyland.referee import MonkeylandReferee
from companion.games.monkeyland.rules.pieces import FRUITS, all_monkeys
from companion.phones.seating import Seating
from tests.random_play.evening import Evening, Setting, close_window
from tests.random_play.trial import replay, trial
from tests.random_play.witness import Fault
from tests.support.matches import NAMES

# Two people and the dummy, with no robot.
DURIAN = Setting("one reader", "durian", 6)


@pytest.fixture(scope="module", autouse=True)
def window():
    yield
    close_window()


@pytest.mark.slow
@pytest.mark.parametrize("setting", [*map(Setting.number, range(20))], ids=str)
def test_an_evening_of_random_play(setting):
    assert trial(setting).failure is None


def test_the_pile_deals_again_when_a_new_card_is_undone_beside_a_drawn_one():
    new_card = [("touch", name) for name in ("pile", "put-right", "seat-1", "new-inventory")]
    steps = [("wait", 3), *new_card, ("wait", 3), ("press", "undo")]
    with Evening(Setting("simulated", "durian", 1355)) as evening:
        for step in steps:
            evening.do(step)
        assert (evening.session.view.match.phase, "pile" in evening.controls) == ("deal", True)


def test_a_crash_is_found_and_shrunk_to_a_short_script(monkeypatch):
    monkeypatch.setattr(MonkeylandReferee, "_watches", lambda referee, reader: True)
    failure = trial(Setting("two readers", "monkeyland", 4)).failure
    script = [line for line in failure.splitlines() if line.startswith("    ('")]
    assert failure.startswith("ValueError in liana_number")
    assert len(script) <= 3
    assert any("pad-right" in step for step in script)


def test_a_secret_in_the_prompt_is_found(monkeypatch):
    monkeypatch.setattr(referee.prompts, "prompt", lambda state, *rest: str(state.inventory))
    with pytest.raises(Fault, match="a secret changes the screen"):
        replay(DURIAN, [("tap", "no-bananas")])


def test_a_card_that_its_holder_has_seen_is_found(monkeypatch):
    deal = [("tap", card) for card in ("no-bananas", "no-triples", "do-nothing")]
    steps = [*deal, *[("press", "undo")] * 3, ("wait", 1), ("tap", "do-nothing")]
    replay(DURIAN, steps)
    monkeypatch.setattr(Shown, "to_its_holder", lambda shown, state: None)
    with pytest.raises(Fault, match="holds a card that they were shown"):
        replay(DURIAN, steps)


def test_a_seat_with_no_yes_and_a_card_that_a_phone_has_shown_are_found(monkeypatch):
    deal = [("tap", card) for card in ("no-bananas", "no-triples", "do-nothing")]
    first, second = [("phone", 0, "sit", name) for name in NAMES[:2]]
    yes, setting = ("touch", "yes"), DURIAN._replace(phones=True)
    steps = [*deal, first, yes, ("phone", 0, "be_freed"), second, yes]
    replay(setting, steps)
    with monkeypatch.context() as broken:
        broken.setattr(Shown, "to_its_holder", lambda shown, state: None)
        with pytest.raises(Fault, match="a phone has shown the card that its person holds"):
            replay(setting, steps)
    monkeypatch.setattr(Seating, "_ask", lambda self, browser, _at, who: self._give(who, browser))
    with pytest.raises(Fault, match="a phone got a seat without a yes"):
        replay(setting, steps)


def test_a_latecomers_stock_name_follows_one_language_after_another():
    joining = ("pause", "players", "join", "done", "after-2")
    names = (*joining, "pause", "home", "language-es", "language-fr")
    replay(Setting("simulated", "durian", 1085, phones=True), [("touch", n, 1) for n in names])


def test_a_dead_end_is_found(monkeypatch):
    monkeypatch.setattr(referee.DurianReferee, "_judge", lambda referee, event: None)
    with pytest.raises(Fault, match="no way forward"):
        replay(DURIAN, [])


def test_a_dealt_taste_that_shows_before_its_jump_is_found(monkeypatch):
    things = [("tap", monkey) for monkey in all_monkeys(FRUITS)[:7]]
    setting, steps = Setting("one reader", "monkeyland", 1), [*things, ("press", "ok"), things[0]]
    assert replay(setting, steps) == len(steps)
    monkeypatch.setattr(MonkeylandReferee, "_remark", lambda referee: str(referee.state.tastes))
    with pytest.raises(Fault, match="a secret changes the"):
        replay(setting, steps)
