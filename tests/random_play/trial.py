"""Plays an evening, plays it again with other secrets, and shrinks a failure to a short script."""

import traceback
from random import Random
from typing import NamedTuple

from companion.core.game import face_of
from tests.random_play.evening import Evening
from tests.random_play.people import next_step, sensible_step
from tests.random_play.witness import Fault, Witness

STEPS = 250
# Sensible steps in which a match must have moved on, however it was left.
_PATIENCE = 80


class Result(NamedTuple):
    steps: int
    # How many of them were compared with a twin.
    twinned: int = 0
    failure: str | None = None


def replay(setting, steps):
    """Raises Fault, or whatever the program does. Gives how many steps had a twin."""
    with Evening(setting) as evening, Witness(evening).watching() as witness:
        for step in steps(evening) if callable(steps) else steps:
            witness.take(step)
            evening.taken.append(step)
        impressions = witness.impressions[: len(evening.taken)]
        _play_on(witness, Random(setting.seed))
    return _compare_with_a_twin(setting, evening.taken, impressions)


def _play_on(witness, random):
    moves = witness.moves
    for _step in range(_PATIENCE):
        witness.take(sensible_step(witness.evening, random))
        if witness.moves != moves:
            return
    raise Fault("there is no way forward", witness.evening.scene)


def _compare_with_a_twin(setting, steps, impressions):
    """Swap the two pieces that stayed secret for longest. Until then, nothing may differ."""
    while impressions and not (pair := _two_secrets(impressions[-1])):
        impressions.pop()
    if not impressions:
        return 0
    with Evening(setting, pair) as evening, Witness(evening).watching() as twin:
        for step, first in zip(steps, impressions, strict=False):
            twin.impressions.clear()
            twin.take(step)
            for second in twin.impressions:
                _compare(first, second, pair)
    return len(impressions)


def _two_secrets(impression):
    others = sorted(impression.secret, key=lambda piece: (piece in impression.in_play, piece))
    pairs = ((one, other) for one in sorted(impression.in_play) for other in others)
    return next((pair for pair in pairs if face_of(pair[0]) != face_of(pair[1])), None)


def _compare(first, second, pair):
    for sense, given in first.public.items():
        if given != second.public[sense]:
            odd = [part for part in given if part not in second.public[sense]]
            raise Fault(f"a secret changes the {sense}", pair, odd[:3])
    for seat, (message, may_see) in first.phones.items():
        if may_see.isdisjoint(pair) and message != second.phones[seat][0]:
            raise Fault("a secret is sent to a phone", pair, seat)


def _failure(setting, steps):
    """Its kind and its traceback, or None."""
    try:
        replay(setting, steps)
    except Fault as fault:
        return fault.args[0], repr(fault)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} in {place.name}", traceback.format_exc()
    return None


def shrink(steps, fails):
    """Leave out runs of steps, ever shorter ones, for as long as it still fails."""
    size = len(steps) // 2
    while size:
        start, before = 0, len(steps)
        while start < len(steps):
            shorter = steps[:start] + steps[start + size :]
            if fails(shorter):
                steps = shorter
            else:
                start += size
        if size > 1 or len(steps) == before:
            size //= 2
    return steps


def trial(setting):
    random, steps = Random(setting.seed), []

    def improvise(evening):
        for _step in range(STEPS):
            steps.append(next_step(evening, random))
            yield steps[-1]

    try:
        return Result(STEPS, replay(setting, improvise))
    except Exception:
        kind, _details = _failure(setting, steps) or ("it does not fail twice", "")
    script = shrink(steps, lambda shorter: (_failure(setting, shorter) or [None])[0] == kind)
    lines = "".join(f"    {step},\n" for step in script)
    _kind, details = _failure(setting, script) or (kind, "")
    return Result(len(steps), failure=f"{kind}\nreplay({setting}, [\n{lines}])\n{details}")
