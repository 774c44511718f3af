"""What the conformance suite needs to know about Monkeyland."""

from dataclasses import replace

from companion.core.corrections import SetHelp
from companion.games.monkeyland.rules.actions import FreeLiana, MoveToken, Perch
from companion.games.monkeyland.rules.options import has_one_reader

# Most rounds are no level, as a level overrules other options.
WORDS = {
    "slips": ["off", "off", "off", "off", "auto", "3", "200"],
    "adventure": [*map(str, range(1, 13)), *["off"] * 20],
}


def with_other_secrets(state, viewer, random):
    """Nobody may know who sits where, or which token comes next."""
    hidden = [monkey for monkey in state.seating if monkey not in (None, state.barred)]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    seating = tuple(swap.get(monkey, monkey) for monkey in state.seating)
    return replace(state, seating=seating, seed=state.seed + 1)


def corrections(state, seat, random):
    liana, other = random.randint(1, len(state.seating)), random.randrange(len(state.scores))
    return [FreeLiana(liana), MoveToken(seat, other), SetHelp(seat, random.random() < 0.5)]


def opening(header):
    """With no liana readers, each monkey is tapped before the round can begin."""
    state = header.game.start(header)
    monkeys = state.box[: state.usual_count]
    perches = [Perch(monkey, liana) for liana, monkey in enumerate(monkeys, start=1)]
    return perches if has_one_reader(header.options) else []
