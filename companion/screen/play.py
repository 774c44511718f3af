"""What a game's board is drawn from, and the parts that all boards share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import Generic, TypeVar

import pygame

from companion.art.badges import with_badges
from companion.art.colours import CREAM, GOLD, RED, SHADE
from companion.core.clock import SECOND
from companion.core.roster import Player
from companion.core.words import _
from companion.referee.inputs import Enter, Press
from companion.referee.match_view import MatchView
from companion.screen import ROUND, Box, Control, Frame, Open, Reaction
from companion.screen.figures import Figure
from companion.screen.scenes.picker import Picker
from companion.screen.scenes.review import review_scene
from companion.screen.widgets import Item, badge, button, number
from companion.sensing.signals import Button

B = TypeVar("B")

URGENT_SECONDS = 10
TICKING_SECONDS = 5


@dataclass
class Play(Generic[B]):
    frame: Frame
    match: MatchView[B]
    # At a real table: moves are entered on the screen, in place of the readers.
    by_hand: bool
    # Shown and spoken. A board rewords it, or empties it while it would spoil an animation.
    prompt: str
    # Shown in place of the prompt and any notice.
    headline: str | None = None
    # What the pause menu offers, for when left and right cannot reach it on the board.
    moves_from_pause: list[Item] = field(default_factory=list)
    # What the board shows as its verdict, and as the thing to find, for the far side to repeat.
    verdict: str = ""
    wanted: Figure | None = None
    # A button beside the prompt, in place of the time played.
    aside: Item | None = None
    # The way into the Put right screen, if anything can be put right now.
    put_right: Item | None = None

    @cached_property
    def players(self) -> list[Player]:
        return with_badges(self.match.players)

    @property
    def simulated(self) -> bool:
        return self.frame.view.simulated

    def ask_for(self, title: str, pieces: Iterable[str]) -> Reaction:
        choices = {piece: Enter(piece) for piece in pieces}
        return Open(Picker(title, choices, self.frame.view.revision))

    def offer(self, control: Control) -> None:
        """Add a place on the board. One that stands in for a reader is marked."""
        self.frame.add(control)
        if self.by_hand:
            self.frame.canvas.panel(control.box, None, CREAM, control.radius)
            self.frame.canvas.picture("hand", Box.around(control.box.at(0.86, 0.8), 54))

    @property
    def review_button(self) -> Item | None:
        if not ((review := self.frame.view.review) and review.chapters):
            return None
        scene = Open(review_scene(review, self.players))
        return Item("review", _("Review"), "icon-eye", scene, (pygame.K_r,))

    def offer_review(self) -> None:
        self.aside = self.review_button or self.aside

    def ok_button(self, box: Box, label: str, icon: str = "icon-play") -> None:
        ok = Control("ok", box, Press(Button.OK), default=True, once=True)
        button(self.frame, ok, label, icon)

    def player_on_turn(self, box: Box) -> None:
        """Their badge, in a ring that drains with the turn's time."""
        frame, match = self.frame, self.match
        if match.turn is None:
            return
        disc = box.shaped()
        line = disc.w * 0.09
        frame.canvas.panel(disc, SHADE, radius=ROUND)
        badge(frame, self.players[match.turn], disc.inset(line))
        left = match.seconds_left(frame.now)
        frame.cue("tick", left and left <= TICKING_SECONDS and left, "tick")
        if left is None or match.turn_limit is None:
            frame.canvas.ring(disc, 1, GOLD, line)
            return
        urgent = left <= URGENT_SECONDS
        if left:
            share = left / ceil(match.turn_limit / SECOND)
            frame.canvas.ring(disc, max(share, 0.01), RED if urgent else GOLD, line)
            frame.redraw_in((match.turn_limit - match.turn_time.read(frame.now) - 1) % SECOND + 1)
        spot = Box.around(disc.at(0.86, 0.84), disc.w * (0.5 if urgent else 0.38))
        number(frame, left, spot, *((RED, CREAM) if urgent else ()))
