"""Durian's prompts on the simulated table, where nobody shuffles or taps a card."""

from companion.core.words import _
from companion.referee.view import DurianBoard, MatchView


def prompt_without_cards(match: MatchView[DurianBoard]) -> str:
    if match.phase == "deal":
        return (
            _("Pick the pile on the screen to deal.") if match.rewound else _("Dealing the cards…")
        )
    if match.phase == "next-game":
        return _("Ready for the next deal?")
    return _("Time is up!") if match.board.overdue else match.prompt.text
