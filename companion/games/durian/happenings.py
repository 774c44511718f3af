"""Durian's public events. docs/makers/events.md promises every name here."""

from collections.abc import Iterator

from companion.core.offers import Action
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.state import Durian
from companion.session.happenings import Happening


def happenings(before: Durian, action: Action, after: Durian) -> Iterator[Happening]:
    names = after.roster.names
    player = names[before.turn]
    if isinstance(action, act.Draw | act.DrawAndPlace):
        yield {"event": "draw", "player": player, "card": card_named(action.card).face}
    if isinstance(action, act.Place | act.DrawAndPlace | act.Flip | act.TimeUp):
        for number, order in enumerate(after.orders):
            if order not in before.orders[number : number + 1]:
                kind = "flip" if number < len(before.orders) else "order"
                yield {"event": kind, "player": player, **order.half._asdict()}
    if isinstance(action, act.Ring):
        yield {"event": "bell", "player": None if after.ringer is None else names[after.ringer]}
    if (check := after.check) and check != before.check and after.phase is not Phase.RINGER:
        penalised = None if check.penalised is None else names[check.penalised]
        exceeded = check.tally.exceeded
        yield {
            "event": "verdict",
            "exceeded": exceeded,
            "penalised": penalised,
            "token": check.token,
        }


HAPPENINGS = happenings
