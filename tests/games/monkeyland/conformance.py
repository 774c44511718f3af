"""What the conformance suite needs to know about Monkeyland."""

from dataclasses import replace

from companion.games.monkeyland.rules.actions import Perch
from companion.games.monkeyland.rules.options import has_one_reader
from companion.games.monkeyland.rules.pieces import all_monkeys


def with_other_secrets(state, viewer, random):
    """Nobody may know who sits where, or which token comes next."""
    hidden = [monkey for monkey in state.seating if monkey not in (None, state.barred)]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    seating = tuple(swap.get(monkey, monkey) for monkey in state.seating)
    return replace(state, seating=seating, seed=state.seed + 1)


def opening(header):
    """With no liana readers, each monkey is tapped before the round can begin."""
    state = header.game.start(header)
    monkeys = all_monkeys(state.fruits)[: state.monkey_count]
    perches = [Perch(monkey, liana) for liana, monkey in enumerate(monkeys, start=1)]
    return perches if has_one_reader(header.options) else []
