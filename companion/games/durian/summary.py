"""Durian's own keys in the summary. docs/makers/table-scripts.md promises every name here."""

from companion.games.durian.rules.odds import odds_at_check
from companion.games.durian.rules.state import Durian


def facts(state: Durian) -> dict[str, object]:
    names = state.roster.names
    return {
        "mood": state.mood.value,
        "held": state.held and (state.held.name if state.held.known_copy else state.held.face),
        "orders": [list(order.half) for order in state.orders],
        "checks": [
            {
                "stock": dict(check.tally.stock),
                "ordered": dict(check.tally.ordered),
                "exceeded": check.tally.exceeded,
                "penalised": None if check.penalised is None else names[check.penalised],
                "token": check.token,
                "odds": {
                    names[seat]: odds_at_check(state.deck, check, seat).chance
                    for seat in check.holders
                },
            }
            for check in state.checks
        ],
    }
