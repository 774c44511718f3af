"""Monkeys that no liana's reader has seen: which one is meant, and where it is to sit."""

from companion.core.errors import IllegalAction
from companion.core.words import _
from companion.games.monkeyland.lianas import Lianas
from companion.games.monkeyland.rules.actions import Perch, Seating
from companion.games.monkeyland.rules.state import Monkeyland
from companion.referee.readers import liana_number
from companion.sensing.signals import LIANAS


def piece_named_by(entry: str, seating: Seating) -> str:
    """A liana stands for the monkey that belongs there."""
    if entry not in LIANAS:
        return entry
    if monkey := dict(zip(LIANAS, seating, strict=False)).get(entry):
        return monkey
    raise IllegalAction(_("No monkey sits on liana {n}.").format(n=liana_number(entry)))


def to_seat_by_hand(state: Monkeyland) -> tuple[str, ...]:
    if not state.terms.dealt:
        return state.box
    return tuple(thing for thing in state.box if thing not in state.seating)[:1]


def perch_for(monkey: str, state: Monkeyland, lianas: Lianas) -> Perch | None:
    """Where it sits unless the players say otherwise. None leaves the seating as it is."""
    seating = lianas.as_seated(state.seating)
    unseen = lianas.unseen(seating)
    if monkey in seating and (len(unseen) < 2 or seating.index(monkey) + 1 not in unseen):
        raise IllegalAction(_("That monkey is already seated."))
    if not (state.terms.dealt or monkey in state.box):
        raise IllegalAction(_("That is not one of this game's monkeys."))
    empty = [liana for liana, sitter in enumerate(seating, start=1) if sitter is None]
    if not unseen:
        return Perch(monkey, min(empty, default=0))
    if len(unseen) == 1:
        return perch_on(unseen[0], monkey, state.seating, lianas)
    if len(empty) > 1 and monkey not in seating and (room := {*empty} & {*unseen}):
        return perch_on(min(room), monkey, state.seating, lianas)
    return None


def perch_on(liana: int, monkey: str, entered: Seating, lianas: Lianas) -> Perch | None:
    """None if it has been entered there already."""
    if liana not in lianas.unseen(entered):
        raise IllegalAction(_("Liana {n} can see its monkey by itself.").format(n=liana))
    if entered[liana - 1] == monkey:
        return None
    return Perch(monkey, liana, bool(entered[liana - 1]) or monkey in entered)
