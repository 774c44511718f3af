"""What must hold for every game, with every choice of its options.

A game brings one file, `conformance.py` in its folder here. That has `with_other_secrets`, and
perhaps `opening`: the actions that people must make by hand before anything can be offered.
A game with corrections of its own adds `corrections`, which gives some to try. `WORDS` may say,
by key, which of an option's words to play, and how often.
"""

from contextlib import closing, suppress
from functools import cache
from importlib import import_module
from itertools import cycle, islice, product
from math import prod
from random import Random

import pytest

from companion.classroom.robots import ROBOTS, kinds_of
from companion.core import corrections as shared
from companion.core.clock import SECOND
from companion.core.errors import IllegalAction
from companion.core.match import Match, Narrator, Undo
from companion.core.offers import Gesture
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.journal import archive
from companion.journal.journal import Journal
from companion.referee.base import REFEREES
from companion.referee.inputs import Press
from companion.sensing.sensor import Sensor
from companion.sensing.signals import READERS, SLOT, Button
from companion.simulator.autoplay import NAMES, Hands
from companion.simulator.simulation import Simulation
from tests.games import higher_or_lower

ALL_GAMES = {game.name: game for game in (*GAMES.values(), higher_or_lower.GAME)}
MOST_VARIANTS = 32


def hooks(game):
    return import_module(f"tests.games.{game.package.rpartition('.')[2]}.conformance")


def variants_of(game):
    """Every mix of the options or, where those are too many, each option's words dealt out."""
    instead = getattr(hooks(game), "WORDS", {})
    words = [instead.get(option.key, [*option.words]) for option in game.options]
    if prod(map(len, words)) <= MOST_VARIANTS:
        return [(game, mix) for mix in product(*words)]
    random = Random(0)
    dealt = [random.sample([*islice(cycle(each), MOST_VARIANTS)], MOST_VARIANTS) for each in words]
    return [(game, mix) for mix in dict.fromkeys(zip(*dealt, strict=True))]


VARIANTS = [variant for game in ALL_GAMES.values() for variant in variants_of(game)]
MOST_ACTIONS = 5_000

pytestmark = pytest.mark.usefixtures("third_game")


def opening(header):
    return getattr(hooks(header.game), "opening", lambda header: [])(header)


def action_for(offer, state, random):
    return state.resolve(offer, random) if isinstance(offer, Gesture) else offer


def some_correction(game, state, random):
    """One of the game's, which need not be legal now."""
    seat, robot = random.randrange(len(state.scores)), random.choice(["", *kinds_of(game)])
    name = random.choice(NAMES)
    candidates = [
        *(shared.GiveTurn(seat), shared.PassTurn(), shared.HandOver(seat, robot)),
        *(shared.Join(name, person=name), shared.Leave(seat)),
        shared.Retire(random.choice(game.pieces(game.contents))),
        *([shared.EndMatch()] if random.random() < 0.1 else []),
        *getattr(hooks(game), "corrections", lambda *_: [])(state, seat, random),
    ]
    return random.choice([each for each in candidates if isinstance(each, game.actions)] or [None])


def random_play(header, slips=0):
    """`slips` is the share of moments at which a correction is tried."""
    match, random = Match(header), Random(header.seed)
    for action in opening(header):
        match.apply(action)
    while not match.state.over and len(match.records) < MOST_ACTIONS:
        if slips and random.random() < slips:
            if correction := some_correction(header.game, match.state, random):
                with suppress(IllegalAction):
                    match.apply(correction, played=len(match.records))
        else:
            offer = random.choice(match.state.offers())
            match.apply(action_for(offer, match.state, random), played=len(match.records))
    return match


@cache
def random_matches(game, words):
    """For the most players and the fewest. A game with few variants gets more of each.

    Some more, for about three players, are full of corrections.
    """
    options = {option.key: word for option, word in zip(game.options, words, strict=True)}
    variants = variants_of(game)
    counts = [game.player_counts[-1], game.player_counts[0]] * max(1, 16 // len(variants))
    about_three = min(game.player_counts, key=lambda count: abs(count - 3))
    plans = [(count, 0) for count in counts] + [(about_three, 0.3)] * (len(counts) // 2)
    players = [Player(name, helped=seat % 2 == 0, person=name) for seat, name in enumerate(NAMES)]
    return [
        random_play(make_header(game, players[:n], options, seed=seed, first=seed), slips)
        for seed, (n, slips) in enumerate(plans, start=variants.index((game, words)))
    ]


@pytest.fixture(params=VARIANTS, ids=lambda variant: "-".join([variant[0].name, *variant[1]]))
def matches(request):
    return random_matches(*request.param)


def states(match):
    return [*(step.before for step in match.steps), match.state]


def viewers(state):
    """The shared screen, and each seat."""
    return [None, *range(len(state.scores))]


def referee_at(header, state):
    match = Match(header)
    match.state = state
    return REFEREES[header.game](match, Sensor(READERS, {}), 0)


def test_random_play_ends_and_only_a_team_can_lose(matches):
    for match in matches:
        header, roster = match.header, match.state.roster
        assert match.state.over
        together = header.game.team_score(header.options, match.state)
        assert match.state.winners or together or roster.ended_blank(match.state.scores)
        assert {*match.state.winners, match.state.next_first} <= {*roster.present}
        assert len(match.state.scores) == len(roster.players)


@pytest.mark.slow
def test_a_match_replays_from_its_records_and_from_the_journal(matches, tmp_path):
    for match in matches:
        assert states(Match(match.header, match.records)) == states(match)
    with Journal(tmp_path) as journal:
        entries = [journal.begin(match.header, simulated=True) for match in matches]
        for entry, match in zip(entries, matches, strict=True):
            for record in (*match.records, (Undo(),)):
                entry.match.apply(*record)
            journal.meet(match.state.roster.players)
            journal.save(entry)
    for entry in entries:
        stored, played = archive.load(tmp_path, entry.id).match, entry.match
        assert (stored.header, stored.records) == (played.header, played.records)
        assert stored.state == played.state


@pytest.mark.slow
def test_undo_walks_back_to_the_start_and_every_record_can_be_told(matches):
    for played in matches:
        match = Match(played.header, played.records)
        for stop in reversed([step.before for step in match.steps if not step.action.minor]):
            match.apply(Undo())
            assert match.state == stop
        with pytest.raises(IllegalAction, match="nothing to undo"):
            match.apply(Undo())
        assert Match(match.header, match.records).state == Match(match.header).state
        lines = Narrator(match.header).catch_up(match.records)
        assert len(lines) == len(match.records)
        assert all(lines)


@pytest.mark.slow
def test_the_rules_accept_every_offer(matches):
    random = Random(0)
    for match in matches:
        for state in states(match):
            for offer in dict.fromkeys(o for seat in viewers(state) for o in state.offers(seat)):
                action = action_for(offer, state, random)
                assert isinstance(action, match.header.game.actions)
                assert state.apply(action) != state


def actions_after(command, header, records):
    """What the referee accepts, at a simulated table that takes up a match from these records."""
    journal = Journal()
    entry = journal.begin(header, simulated=True)
    for record in records:
        entry.match.apply(*record)
    journal.meet(entry.match.state.roster.players)
    journal.save(entry)
    slot_only = header.game.wired_options([SLOT]).items() & header.options.items()
    with closing(Simulation(journal, readers=(SLOT,) if slot_only else READERS)) as simulation:
        session = simulation.session
        session.reopen_latest()
        Hands(simulation)
        simulation.wait(SECOND)
        session.send(Press(Button.OK))
        simulation.wait(0)
        assert session.referee.match.records == records
        session.send(command)
        simulation.wait(SECOND)
        return [record.action for record in session.referee.match.records[len(records) :]]


@pytest.mark.slow
def test_the_referee_accepts_every_offer_by_the_input_that_the_view_gives(matches):
    """Every offer of one position, for each mix of offers that comes up."""
    positions = {}
    for match in matches:
        for count, state in [*enumerate(states(match))][len(opening(match.header)) :]:
            kinds = frozenset(map(type, state.offers()))
            # Among robots, the table's buttons are the one person's own.
            if not any(player.robot for player in state.roster.players):
                positions.setdefault((state.phase, kinds), (match, count, state))
    for match, count, state in positions.values():
        views = map(referee_at(match.header, state).view, viewers(state))
        for offer, command in dict.fromkeys(item for v in views for item in v.offers.items()):
            actions = actions_after(command, match.header, match.records[:count])
            assert actions, f"{command} did nothing in the phase '{state.phase}'"
            # Where chance picks the piece, only the kind of action is known.
            meant = {action_for(offer, state, Random(seed)) for seed in range(20)}
            assert type(actions[0]) in map(type, meant)
            assert len(meant) > 1 or actions[0] in meant


@pytest.mark.parametrize("name", ALL_GAMES)
def test_the_referee_takes_every_kind_of_correction(name):
    game = ALL_GAMES[name]
    examples = {
        type(record.action): (match, count)
        for other, words in VARIANTS
        if other is game
        for match in random_matches(game, words)
        for count, record in enumerate(match.records)
        if isinstance(record.action, shared.Correction)
    }
    assert {*examples} == {kind for kind in game.actions if issubclass(kind, shared.Correction)}
    for match, count in examples.values():
        correction = match.records[count].action
        assert actions_after(correction, match.header, match.records[:count])[0] == correction


def test_the_turn_is_never_with_somebody_who_has_left(matches):
    for match in matches:
        assert all(state.on_turn in (None, *state.roster.present) for state in states(match))


def all_that_is_told(header, state, viewer):
    has_robot = viewer is not None and header.game in ROBOTS
    return {
        "view": referee_at(header, state).view(viewer),
        "offers": state.offers(viewer),
        "robot's view": ROBOTS[header.game].view(state, viewer) if has_robot else None,
    }


@pytest.mark.slow
def test_no_view_holds_a_secret(matches):
    random, changed = Random(0), set()
    for match in matches:
        header, positions = match.header, states(match)
        sample = random.sample(positions, min(12, len(positions)))
        for state, viewer in [(each, seat) for each in sample for seat in viewers(each)]:
            other = hooks(header.game).with_other_secrets(state, viewer, random)
            assert all_that_is_told(header, other, viewer) == all_that_is_told(
                header, state, viewer
            )
            if other != state:
                changed.add(viewer)
    assert changed == {*viewers(matches[0].state)}


@pytest.mark.parametrize("name", ALL_GAMES)
def test_every_action_has_a_rule_sentence(name):
    game = ALL_GAMES[name]
    rules = REFEREES[game].rules
    assert rules.keys() == {*game.actions}
    assert all(sentence.endswith(".") for sentence in rules.values())
