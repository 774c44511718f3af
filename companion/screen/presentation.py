"""What the screen says about a match. All of it is decided here, before anything is drawn.

A game's `present` is a pure function from a `Situation` to a `Presentation`. Its board then paints,
and its host speaks.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from companion.art.badges import with_badges
from companion.core.roster import Player
from companion.core.words import _, listed, ngettext
from companion.referee.match_view import MatchView
from companion.screen.figures import Figure, Page
from companion.screen.motion import part
from companion.screen.widgets import Item
from companion.sensing.signals import Button
from companion.session.view import View
from companion.sound.effects import Effect

B = TypeVar("B")

TICKING_SECONDS = 5
# More names do not fit the headline. Each still stands under its crown.
MOST_NAMED = 3
_PARTY_SECONDS = 1.4

# By name: an effect that is played when its value changes to something true.
Cues = Mapping[str, tuple[Hashable, Effect | None]]


class Animation(NamedTuple):
    """It runs for `seconds` after `value` changes."""

    value: Hashable
    seconds: float


@dataclass(frozen=True)
class Situation(Generic[B]):
    """The view, and what only the screen knows."""

    view: View
    match: MatchView[B]
    now: int
    # At a real table: moves are entered on the screen, in place of the readers.
    by_hand: bool = False
    # The name of the control that is being held down.
    held: str | None = None
    # Left and right point beyond the game's choices, at the pause menu.
    at_menu: bool = False
    until_reveal: int = 0
    # How far each of the game's animations has come, from 0 to 1.
    progress: Mapping[str, float] = field(default_factory=dict)
    seat_view: Callable[[int], MatchView[object] | None] = lambda seat: None

    @cached_property
    def players(self) -> list[Player]:
        return with_badges(self.match.players)

    @property
    def simulated(self) -> bool:
        return self.view.simulated


class Presentation(NamedTuple):
    # Shown and spoken. Empty during a show, which any word might give away.
    prompt: str
    # Shown in place of the prompt and any notice.
    headline: str = ""
    cues: Cues = MappingProxyType({})
    # The buttons that make a move, and so do not go to the focus.
    buttons: tuple[Button, ...] = ()
    # In how many microseconds the picture will change by itself, apart from its animations.
    changes_in: int | None = None
    # A show is on, and any press skips it.
    skippable: bool = False
    # A robot is moving for itself. People may still ring, and look.
    hands_off: bool = False
    # The seat that the prompt speaks to.
    turn: int | None = None
    # How far the winners' celebration has come, from 0 to 1.
    party: float = 0
    # The verdict and the thing to find, which the far side of a flat screen repeats.
    verdict: str = ""
    wanted: Figure | None = None
    # What a first match teaches now. Its words are only spoken.
    tip: Page | None = None
    # A button beside the prompt, in place of the time played. The review comes before it.
    aside: Item | None = None
    offers_review: bool = False
    # The way into the Put right screen, if anything can be put right now.
    put_right: Item | None = None
    # What the pause menu offers, for when left and right cannot reach it on the board.
    moves_from_pause: tuple[Item, ...] = ()


def present(situation: Situation[B], own: Callable[[Situation[B]], Presentation]) -> Presentation:
    """A game's `own` presentation, with what is the same in every game."""
    shown, match = own(situation), situation.match
    if shown.party:
        shown = _with_winners(shown, situation)
    if (plan := situation.view.robot_plan) and not match.prompt.is_question:
        shown = shown._replace(prompt=shown.prompt and plan.text)
        if situation.simulated:
            shown = shown._replace(hands_off=True, buttons=())
    cues = {
        **shown.cues,
        **_cues(situation),
        "party": (bool(shown.party and match.winners), "fanfare"),
    }
    return shown._replace(cues=cues)


def plainly(situation: Situation[Any]) -> Presentation:
    """For a game with nothing to add to its referee's prompt."""
    match = situation.match
    buttons, party = tuple(match.prompt.buttons), float(match.over)
    return Presentation(match.prompt.text, buttons=buttons, turn=match.turn, party=party)


def party_animation(won: bool, after: float) -> Animation:
    """It waits `after` seconds, so that the last move is seen first."""
    return Animation(won, after + _PARTY_SECONDS if won else 0.001)


def party_share(progress: float, after: float) -> float:
    """Of that animation's `progress`, the part that comes after the wait."""
    return part(progress, after / (after + _PARTY_SECONDS), 1)


def _with_winners(shown: Presentation, situation: Situation[Any]) -> Presentation:
    headline = shown.headline or _who_won(
        [situation.players[n].name for n in situation.match.winners]
    )
    prompt = "" if situation.match.rewound else headline
    return shown._replace(headline=headline, prompt=prompt, offers_review=True)


def _who_won(names: list[str]) -> str:
    if not (count := len(names)):
        return _("Nobody has scored, so nobody wins.")
    words = ngettext("{names} wins!", "{names} share the win!", count)
    if count > MOST_NAMED:
        words = ngettext("{count} player shares the win!", "{count} players share the win!", count)
    return words.format(names=listed(names), count=count)


def _cues(situation: Situation[Any]) -> Cues:
    match = situation.match
    left = match.seconds_left(situation.now)
    asks = match.prompt.is_question and match.notice == match.prompt.text
    return {
        "tick": (left if left and left <= TICKING_SECONDS else None, "tick"),
        "notice": (match.notice, "tap" if asks else "refuse"),
    }
