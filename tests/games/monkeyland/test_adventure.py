"""The adventure's levels and twists, in the rules and at each kind of table."""

from random import Random

import pytest

from companion.core.match import Match
from companion.core.offers import Gesture
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.actions import Jump, Swap
from companion.games.monkeyland.rules.adventure import LEVELS, Twist
from companion.games.monkeyland.rules.pieces import FRUITS, all_monkeys
from companion.games.monkeyland.rules.view import lianas_to_try
from companion.session.album.pages import Browse, Section

FIRST_WITH = {twist: n for n, level in reversed(LEVELS.items()) for twist in level.twists}


def helped_round(level, seed, tastes="printed"):
    """Played by a child who picks any lit monkey. Gives each state, action and next state."""
    options, random = {"adventure": str(level), "tastes": tastes}, Random(seed)
    match = Match(make_header(GAME, [Player("Bo", helped=True)], options, seed=seed))
    while not (state := match.state).over:
        lit = lianas_to_try(state)
        offer = random.choice([offer for offer in state.offers() if not lit or offer.source in lit])
        match.apply(action := state.resolve(offer, random) if isinstance(offer, Gesture) else offer)
        yield state, action, match.state


def jumps(twist):
    steps = (step for seed in range(10) for step in helped_round(FIRST_WITH[twist], seed))
    return [(before, after) for before, action, after in steps if isinstance(action, Jump)]


def fruits_by_liana(state):
    return [monkey and state.taste_of(monkey) for monkey in state.seating]


def test_whoever_found_the_fewest_treats_starts_the_next_level():
    match = Match(make_header(GAME, [Player("Ana"), Player("Bo")], {"adventure": "1"}))
    match.apply(match.state.resolve(*match.state.offers(), Random(0)))
    while not (state := match.state).over:
        match.apply(Jump(next(monkey for monkey, fruit in state.tastes if fruit == state.treat)))
    assert (state.scores, match.rematch().first) == ((8, 0), 1)


def test_it_begins_with_four_monkeys_and_each_twist_comes_alone():
    assert (LEVELS[1].monkeys, LEVELS[1].twists) == (4, ())
    assert {twist: LEVELS[FIRST_WITH[twist]].twists for twist in Twist} == {t: (t,) for t in Twist}
    assert len({level.sticker for level in LEVELS.values()}) == len(LEVELS) == 12


@pytest.mark.parametrize("tastes", ["printed", "dealt"])
@pytest.mark.parametrize("level", LEVELS)
def test_what_was_shown_stays_true_and_every_treats_monkey_may_jump_and_is_lit(level, tastes):
    for _before, _action, state in helped_round(level, level, tastes):
        fruits = fruits_by_liana(state)
        assert all(seen.fruit == fruits[n] for n, seen in enumerate(state.shown) if seen)
        if state.phase == "move":
            right = {fruits.index(treat) + 1 for treat in state.treats}
            assert right <= {*lianas_to_try(state)} <= {*state.jumpers}


def test_at_a_picnic_either_treat_is_won_and_the_other_stays():
    places = set()
    for before, after in jumps(Twist.PICNIC):
        leap, fruit, _treat = after.sightings[-1]
        assert leap.hit == (fruit in before.treats)
        assert after.over or {*before.treats} - {fruit} <= {*after.treats}
        assert len(before.treats) == len({*before.treats})
        if leap.hit:
            places.add(before.treats.index(fruit))
    assert places == {0, 1}


def test_a_fed_monkey_sleeps_unless_only_its_own_treats_are_left():
    naps = 0
    for before, after in jumps(Twist.NAP):
        leap, fruit, _treat = after.sightings[-1]
        if leap.hit and {*map(after.fruit_on, (*after.face_up, *after.face_down))} - {fruit}:
            naps += 1
            assert after.asleep == leap.target not in after.jumpers
        elif not after.over:
            assert after.asleep == (None if leap.hit else before.asleep)
    assert naps > 50


def test_the_parrot_swaps_the_treat_after_a_miss_and_loses_none():
    misses = [(one, other) for one, other in jumps(Twist.PARROT) if one.won == other.won]
    assert len(misses) > 50
    for before, after in misses:
        spare = {*map(before.fruit_on, before.face_down)} - {after.sightings[-1].fruit}
        if not after.over:
            assert (after.treat != before.treat) == bool(spare - {before.treat})
            assert len(after.face_down) == len(before.face_down)


@pytest.mark.parametrize("tastes", ["printed", "dealt"])
def test_a_storm_swaps_two_fruits_and_moves_only_printed_monkeys(tastes):
    steps = (
        step for seed in range(5) for step in helped_round(FIRST_WITH[Twist.STORM], seed, tastes)
    )
    storms = [(before, after) for before, action, after in steps if action == Swap()]
    assert {sum(before.scores) for before, _after in storms} == {3, 6, 9}
    for before, after in storms:
        pairs = enumerate(zip(fruits_by_liana(before), fruits_by_liana(after), strict=True), 1)
        assert tuple(n for n, (was, now) in pairs if was != now) == before.storms[-1].lianas
        assert (after.seating == before.seating) == (tastes == "dealt")


def play_level(table, full):
    """Without a miss, moving the pieces as the screen asks."""
    match = table.simulation.session.referee.match
    monkeys = all_monkeys(FRUITS)[: match.state.monkey_count]
    for liana, monkey in enumerate(monkeys, start=1):
        table.put(monkey, f"liana-{liana}") if full else table.tap(monkey)
    table.press("ok")
    while not (state := match.state).over:
        if state.phase == "storm" and full and not state.terms.dealt:
            one, other = state.storms[-1].lianas
            for source, target in ((one, state.free_liana), (other, one), (one, other)):
                table.put(state.seating[source - 1], f"liana-{target}")
        elif state.phase == "storm":
            table.press("ok")
        else:
            monkey = state.seating[fruits_by_liana(state).index(state.treat)]
            table.put(monkey, f"liana-{state.free_liana}") if full else table.tap(monkey)
        assert (match.state != state, table.summary["notice"]) == (True, None)


@pytest.mark.parametrize("tastes", ["printed", "dealt"])
@pytest.mark.parametrize("readers", ["single", "full"])
def test_a_won_level_gives_everybody_its_sticker_and_leads_to_the_next(table, readers, tastes):
    table.start("monkeyland", "Ana, Bo", adventure=8, readers=readers, tastes=tastes)
    play_level(table, readers == "full")
    assert table.summary["winners"] == ["Ana", "Bo"]
    table.press("ok")
    session = table.simulation.session
    assert session.view.match.options["adventure"] == "9"
    table.end_match()
    table.press("ok")
    assert session.view.match.options["adventure"] == "9"
    session.send(Browse(Section.PLAYERS))
    table.wait(1)
    stickers = [standing.stickers for standing in session.view.album.standings]
    assert stickers == [{"sticker-turtle"}] * 2
