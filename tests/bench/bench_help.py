"""Whether help makes Monkeyland fair between a forgetful child and an adult."""

from random import Random

from companion.classroom.robots import ROBOTS, find_robot
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.view import lianas_to_try
from tests.bench.figures import Figure

# The help was tuned with the seeds below this.
FRESH_SEED = 100_000


def childs_share(seed, helped, monkeys):
    """Of one round's win. The child chooses among the lit monkeys, as well as it remembers them."""
    players = [Player("Child", helped=helped), Player("Adult")]
    options = {"tokens": "screen", "monkeys": str(monkeys)}
    state = GAME.start(make_header(GAME, players, options, seed=seed, first=seed))
    minds, random = [find_robot(GAME, "forgetful"), find_robot(GAME, "fair")], Random(seed)
    state = state.apply(state.resolve(state.offers()[0], random))
    while not state.over:
        seat, lit = state.turn, lianas_to_try(state)
        offers = [jump for jump in state.offers(seat) if not lit or jump.source in lit]
        jump = minds[seat].choose(ROBOTS[GAME].view(state, seat), seat, offers, random)
        state = state.apply(state.resolve(jump, random))
    return (0 in state.winners) / len(state.winners)


def childs_wins(helped, monkeys, rounds, first_seed=FRESH_SEED):
    seeds = range(first_seed, first_seed + rounds)
    return 100 * sum(childs_share(seed, helped, monkeys) for seed in seeds) / rounds


def measure(rounds=2_000):
    for monkeys in (6, 4, 8):
        label = f"The child's wins with {monkeys} monkeys, and help"
        yield Figure(label, childs_wins(True, monkeys, rounds), "%", at_least=30, at_most=50)
        yield Figure("  with no help", childs_wins(False, monkeys, rounds), "%")
