"""What Durian's referee publishes."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from companion.core.words import _
from companion.games.durian.check_scene import Beat
from companion.games.durian.rules.actions import NextGame
from companion.games.durian.rules.cards import Card
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.view import DurianView
from companion.referee.match_view import MatchView, UnknownTag


class Asked(Enum):
    """About a card that was scanned while an inventory card is not known. It may be that card."""

    WHETHER = auto()
    WHOSE = auto()


class PhoneLooks(NamedTuple):
    """What the phones have shown in this game. A browser's name is no secret."""

    # By seat. "" is no phone.
    browsers: tuple[str, ...] = ()
    # Each browser with each seat that it has had, and with each whose card it has shown.
    held: frozenset[tuple[str, int]] = frozenset()
    spoiled: frozenset[tuple[str, int]] = frozenset()


class PausedTap(NamedTuple):
    """A tap in a pause is no move, but it can name an order that the table has missed."""

    at: int
    # None if it cannot be that order, or must not be shown.
    card: Card | None = None
    # A pad names the half too.
    side: int | None = None
    refusal: str = ""
    # A new tag, which the table learns once the order is added.
    tag: UnknownTag | None = None


@dataclass(frozen=True, slots=True)
class DurianBoard:
    game: DurianView
    # What left, right and OK point at: an order during a flip, a seat during "Who rang?", or a
    # place in the inventory during "Whose card is it?". None at any other time.
    cursor: int | None
    # The turn ran out with no card held: the next card places itself.
    overdue: bool
    asked: Asked | None
    phones: PhoneLooks
    # Of the manager's check, once there is one.
    scene: tuple[Beat, ...]
    paused_tap: PausedTap | None = None


def asks_about_held_card(match: MatchView[DurianBoard], simulated: bool) -> bool:
    """No simulated hand and no robot lays a card on the board before it has chosen the side."""
    game = match.board.game
    return game.side_in_doubt and not (simulated or match.players[game.turn].robot)


def dealing() -> str:
    return _("Dealing the cards…")


def prompt_without_cards(match: MatchView[DurianBoard]) -> str:
    """For the simulated table, where nobody shuffles or taps a card."""
    if match.phase is Phase.DEAL:
        return _("Pick the pile on the screen to deal.") if match.rewound else dealing()
    if NextGame() in match.offers:
        return _("Ready for the next deal?")
    return _("Time is up!") if match.board.overdue else match.prompt.text
