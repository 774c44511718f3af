"""What a class is asked on its turn: draw or ring, and how likely it is that the stock is short."""

from companion.classroom.questions import Choice, Question, Quiz
from companion.core.offers import TurnOver
from companion.core.words import N_
from companion.games.durian.robots import outlook
from companion.games.durian.rules.actions import Ring
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.state import Durian
from companion.games.durian.rules.view import view_for

_CHOICES = (
    Choice(TurnOver(), N_("Draw a card"), "card-back"),
    Choice(Ring(), N_("Ring the bell"), "bell"),
)


def ask(state: Durian) -> tuple[Question, tuple[float, ...]] | None:
    """With a robot's card not known yet, there are no exact odds to score by."""
    seat = state.turn
    if state.phase is not Phase.DRAW or seat != state.roster.sole_viewer or not state.orders:
        return None
    view = view_for(state, seat)
    if any(view.seat_at(place) != seat for place in view.unscanned):
        return None
    short = outlook(view, seat).odds(view.orders).chance
    question = Question(
        moment=(state.game_number, view.inventory, view.turns, view.orders),
        words=N_("Draw or ring?"),
        choices=_CHOICES,
        estimate=N_("How likely is it that the stock is short?"),
        about=1,
    )
    return question, (1 - short, short)


def outcome(then: Durian, now: Durian) -> tuple[bool, ...] | None:
    """The class's card is a secret until that game's check."""
    if len(now.checks) <= len(then.checks):
        return None
    seat, check = then.turn, now.checks[len(then.checks)]
    own = then.inventory[then.holders.index(seat)]
    if own is None and check.turns[: len(then.turns)] == then.turns:
        own = check.inventory[check.holders.index(seat)]
    if own is None:
        return None
    short = own.face in outlook(view_for(then, seat), seat).unsafe(then.orders)
    return not short, short


QUIZ = Quiz(ask, outcome)
