"""What an action did, in words that hold no secret."""

from collections.abc import Sequence

from companion.core import corrections as shared
from companion.core.offers import Action
from companion.core.roster import tell_change
from companion.games.monkeyland.rules import actions as act
from companion.games.monkeyland.rules.position import Phase, Position


def tell(before: Position, action: Action, after: Position, names: Sequence[str]) -> str:
    name = names[before.turn]
    if isinstance(action, shared.RosterChange | shared.GiveTurn | shared.PassTurn):
        return tell_change(action, names, before.turn)
    match action:
        case shared.Retire(token):
            return f"One {before.fruit_on(token)} token is lost, and leaves the set."
        case act.MoveToken(giver, taker):
            return f"A token goes from {names[giver]} to {names[taker]}."
        case act.FreeLiana(liana):
            return f"The players say that liana {liana} is the free one."
        case act.Perch(liana=liana):
            return f"A monkey sits down on liana {liana}."
        case act.Begin():
            return f"The round begins, with liana {after.free_liana} free.{_next(after)}"
        case act.Reseat():
            return f"The seating is accepted as it stands, with liana {after.free_liana} free."
        case act.AnswerCall(monkey=None):
            return "The players say that the other monkeys sit as they are shown."
        case act.AnswerCall():
            return f"The monkey on liana {before.called} is tapped."
        case act.TurnToken():
            return f"{name} turns a token.{_next(after)}"
        case act.Swap():
            one, other = after.storms[-1].lianas
            what = "tastes" if after.terms.dealt else "places"
            return f"The monkeys on lianas {one} and {other} swap {what}.{_next(after)}"
        case act.Jump():
            return f"{name} {_jump(before, after)}"
    return f"{name} runs out of time."


def _jump(before: Position, after: Position) -> str:
    leap, fruit, _treat = after.sightings[-1]
    words = f"jumps from liana {leap.source} to {leap.target}"
    if leap.hit:
        return f"{words} and wins the {fruit}.{_next(after)}"
    words += " and misses."
    if leap.slip and after.terms.crocodile:
        words += f" That is a slip, with {after.slips_left} left."
    return words if after.treats == before.treats else words + _next(after)


def _next(position: Position) -> str:
    if position.phase is Phase.STORM:
        return " A storm comes."
    return f" The treat is {' or '.join(position.treats)}." if position.treats else ""
