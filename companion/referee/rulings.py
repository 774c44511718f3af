"""The referee's latest decision and the rule behind it. No sentence names a piece or a fruit."""

from typing import Any

from companion.core.game import Action
from companion.core.match import Undo
from companion.core.words import _
from companion.games.durian import actions as durian
from companion.games.monkeyland import actions as monkeyland
from companion.referee.base import Referee
from companion.referee.inputs import Input
from companion.referee.view import Decision, Ruling
from companion.sensing.events import Event, HealthChanged, Left

RULES: dict[type[Action], str] = {
    Undo: _("Undo takes back the latest action."),
    durian.Deal: _("During the deal, a card on the slot is the next seat's secret card."),
    durian.Draw: _("A card on the slot is drawn by the player on turn."),
    durian.Place: _("The chosen half of the card becomes an order."),
    durian.Flip: _("A gorilla turns one order round to its other half."),
    durian.TimeUp: _("When time is up, the card in hand plays itself."),
    durian.Ring: _("The bell calls the manager, who checks the orders against the stock."),
    durian.Reveal: _("The check needs every secret card, so a missing one is named now."),
    durian.NameRinger: _("Whoever rang a false alarm takes the token."),
    durian.CaughtHolding: _("Whoever holds a card when the stock runs short takes the token."),
    durian.NextGame: _("After a check, all the cards are shuffled and dealt again."),
    monkeyland.Perch: _("Before the round, each monkey is given a liana."),
    monkeyland.Begin: _("The round starts once all the monkeys are seated."),
    monkeyland.TurnToken: _("The token that is turned over shows the fruit to find."),
    monkeyland.Jump: _("A jump to the free liana is the move. The right monkey wins the token."),
    monkeyland.Reseat: _("The players may accept the monkeys as they sit."),
    monkeyland.TimeUp: _("When time is up, the turn passes on."),
}


def ruling_on(event: Input | Event | None, referee: Referee[Any] | None) -> Ruling:
    """Ask straight after the referee has handled `event`, or with None after a tick."""
    if referee is None:
        return Ruling(Decision.NOTED, _("No match is being played, so there is nothing to judge."))
    if referee.refusal:
        return Ruling(Decision.REFUSED, referee.refusal)
    if referee.accepted:
        return Ruling(Decision.ACCEPTED, RULES.get(type(referee.accepted[0]), ""))
    if isinstance(event, HealthChanged):
        rule = _("Trouble with a reader never changes the score.")
    elif referee.paused:
        rule = _("Nothing is judged during a pause.")
    elif isinstance(event, Left):
        rule = _("Lifting a piece is never a move.")
    else:
        rule = _("No rule makes this a move.")
    return Ruling(Decision.NOTED, rule)
