"""The referee's latest decision and the rule behind it. No sentence names a piece or a fruit."""

from typing import Any

from companion.core.match import Undo
from companion.core.offers import Note
from companion.core.words import N_, _
from companion.referee.base import Referee
from companion.referee.inputs import Input
from companion.referee.match_view import Decision, Ruling
from companion.sensing.events import Event, HealthChanged, Left


def no_match() -> Ruling:
    return Ruling(Decision.NOTED, _("No match is being played, so there is nothing to judge."))


def ruling_on(event: Input | Event | None, referee: Referee[Any]) -> Ruling:
    """Ask straight after the referee has handled `event`, or with None after a tick."""
    if referee.refusal:
        return Ruling(Decision.REFUSED, referee.refusal)
    if referee.accepted:
        rules: dict[type, str] = {Undo: N_("Undo takes back the latest action."), **referee.rules}
        main = min(referee.accepted, key=lambda action: isinstance(action, Note))
        return Ruling(Decision.ACCEPTED, _(rules.get(type(main), "")))
    if isinstance(event, HealthChanged):
        rule = _("Trouble with a reader never changes the score.")
    elif referee.paused:
        rule = _("Nothing is judged during a pause.")
    elif isinstance(event, Left):
        rule = _("Lifting a piece is never a move.")
    else:
        rule = _("No rule makes this a move.")
    return Ruling(Decision.NOTED, rule)
