"""How much play the lessons ask for. Robots stand in for the class."""

from random import Random
from statistics import median, quantiles

from companion.classroom.experiment import play_out
from companion.classroom.robots import ROBOTS, find_robot
from companion.core.clock import SECOND
from companion.core.offers import Gesture
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.session.inside.moments import PlayTrick, StepThrough, Trick
from tests.bench.figures import Figure
from tests.session.inside_classroom import Classroom

DURIAN, MONKEYLAND = GAMES["durian"], GAMES["monkeyland"]


def header(game, robots, seed, options=None):
    players = [Player(str(seat), robot=robot) for seat, robot in enumerate(robots)]
    return make_header(game, players, options, seed=seed)


def spread(label, values, unit=""):
    yield Figure(f"{label}, median", median(values), unit)
    yield Figure("  9 in 10 are within", quantiles(values, n=10)[-1], unit)


def memory(robot, per_fruit, rounds):
    options = {"tokens": "screen", "tokens-per-fruit": per_fruit}
    headers = (header(MONKEYLAND, [robot] * 4, seed, options) for seed in range(rounds))
    results = [play_out(each, Random(each.seed)) for each in headers]
    label = f"Memory, {per_fruit} tokens a fruit, {robot} teams: moves"
    yield from spread(label, [result.length for result in results])
    yield Figure("  tries in the review, median", median(len(result.recalls) for result in results))


def durian_games(seed, games):
    """The class's turns in that many games, and the seconds for which the robots think."""
    names, random = ("odds:0.5", *DURIAN.class_opponents), Random(seed)
    state, robots, turns, waiting = DURIAN.start(header(DURIAN, names, seed)), ROBOTS[DURIAN], 0, 0
    while len(state.checks) < games and not state.winners:
        seat = state.on_turn
        if seat is not None and (offers := state.offers(seat)):
            view = robots.view(state, seat)
            offer = find_robot(DURIAN, names[seat]).choose(view, seat, offers, random)
            turns += seat == 0 and not view.held
            waiting += bool(seat) * robots.announce(view, offer).delay / SECOND
        else:
            offer = state.offers()[0]
        state = state.apply(state.resolve(offer, random) if isinstance(offer, Gesture) else offer)
    return turns, waiting


def steps_to_the_referee():
    room = Classroom()
    room.send(StepThrough())
    yield Figure("RFID, steps while the readers take turns", len(room.steps()))
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    yield Figure("  from the practice tag to the referee", len(room.steps()))


def measure(rounds=500):
    yield from steps_to_the_referee()
    for robot, per_fruit in (("forgetful", "2"), ("fair", "2"), ("forgetful", "3")):
        yield from memory(robot, per_fruit, rounds)
    for label, games in (("one game", 1), ("two games", 2), ("a match", 100)):
        turns, waiting = zip(*(durian_games(seed, games) for seed in range(rounds)), strict=True)
        yield from spread(f"Probability, {label}: the class's turns", turns)
        yield from spread("  robots' thinking", waiting, "s")
