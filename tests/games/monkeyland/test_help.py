from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.core.corrections import HandOver, Join, Leave, SetHelp
from companion.core.errors import CompanionError
from companion.core.match import Match
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.actions import Reseat, SeatMonkeys
from companion.games.monkeyland.rules.view import lianas_to_try
from companion.simulator.scripts.script import parse_script


def begun(*players, seed=0, **options):
    match = Match(make_header(GAME, players, {"tokens": "screen", **options}, seed=seed))
    match.apply(match.state.resolve(SeatMonkeys(), Random(seed)))
    return match


@pytest.fixture(scope="module")
def positions():
    found = []
    for seed in range(12):
        random = Random(seed)
        state = begun(Player("Bo", helped=True), seed=seed, monkeys=str(6 + seed % 3)).state
        while not state.winners:
            found.append(state)
            state = state.apply(state.resolve(random.choice(state.offers()), random))
    return found


def unseen(state):
    shown = {f"monkey-{sighting.fruit}" for sighting in state.sightings}
    return [monkey for monkey in state.seating if monkey and monkey not in shown]


def test_help_lights_three_monkeys_or_all_the_unseen_ones_and_always_the_right_one(positions):
    places = Counter()
    for state in positions:
        lianas, right, hidden = lianas_to_try(state), f"monkey-{state.treat}", unseen(state)
        assert len({*lianas} & {offer.source for offer in state.offers()}) == len(lianas)
        if right in hidden:
            assert lianas == tuple(map(state.liana_of, hidden))
        else:
            assert len(lianas) == 3
            places[lianas.index(state.liana_of(right))] += 1
    assert min(places[place] for place in range(3)) > places.total() / 4


def test_the_help_is_the_same_wherever_the_unseen_monkeys_sit(positions):
    random, moved = Random(0), 0
    for state in positions:
        hidden = unseen(state)
        swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
        other = replace(state, seating=tuple(swap.get(m, m) for m in state.seating), seed=-1)
        moved += other.seating != state.seating
        assert lianas_to_try(other) == lianas_to_try(state)
    assert moved > 50


def test_monkeys_that_changed_places_unseen_are_unknown_again(positions):
    state = next(state for state in positions if not state.barred and not unseen(state))
    monkeys, helps = [*filter(None, state.seating)], set()
    for shift in range(1, len(monkeys)):
        moved = iter(monkeys[shift:] + monkeys[:shift])
        after = state.apply(Reseat(tuple(sitter and next(moved) for sitter in state.seating)))
        helps.add(lianas_to_try(after))
    assert helps == {tuple(state.jumpers)}


def test_help_stays_with_its_player_through_joining_leaving_and_a_rematch():
    match = begun(Player("Ana"), Player("Bo", helped=True))
    helped = [bool(lianas_to_try(match.state))]
    for change in (Join("Cy"), Leave(0), HandOver(1, "fair"), HandOver(1, ""), Leave(1)):
        match.apply(change)
        helped.append(bool(lianas_to_try(match.state)))
    assert helped == [False, False, True, False, True, False]
    match.apply(Join("Bo"))
    assert [(p.name, p.helped) for p in match.rematch().players] == [("Bo", True), ("Cy", False)]


def test_a_script_names_who_gets_help():
    def header(text):
        return parse_script(f"players Ana, Bo\n{text}", "script", Sets()).header

    assert [player.helped for player in header("help Bo\ngame monkeyland").players] == [False, True]
    with pytest.raises(CompanionError, match="script:2: No player is called 'Cy'"):
        header("help Cy\ngame monkeyland")
    with pytest.raises(CompanionError, match="Durian has no help"):
        header("help Bo\ngame durian")


def test_a_test_names_who_gets_help(table):
    table.start("monkeyland", "Ana, Bo", help="bo")
    players = table.simulation.session.view.match.players
    assert [player.helped for player in players] == [False, True]


def test_help_narrows_more_for_a_child_who_is_behind(positions):
    state = next(state for state in positions if not state.barred and not unseen(state))
    state = state.apply(Join("Ana"))
    counts = []
    for own, others in ((0, 2), (0, 1), (1, 1), (1, 0), (2, 0)):
        heaps = (state.face_up * own, state.face_up * others)
        counts.append(len(lianas_to_try(replace(state, won=heaps))))
        assert state.liana_of(f"monkey-{state.treat}") in lianas_to_try(replace(state, won=heaps))
    assert (state.monkey_count, counts) == (6, [1, 1, 2, 3, 4])


def test_help_can_be_switched_in_the_middle_of_a_round():
    state = begun(Player("Ana")).state.apply(SetHelp(0, helped=True))
    assert lianas_to_try(state)
    assert not lianas_to_try(state.apply(SetHelp(0, helped=False)))
