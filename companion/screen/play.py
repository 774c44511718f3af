"""What a game gives the screen, what its board is drawn from, and the parts that boards share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Generic, TypeVar

from companion.art.colours import CREAM, GOLD, LIME, RED, SHADE
from companion.core.clock import SECOND
from companion.core.options import Options
from companion.core.registry import Part
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.referee.inputs import Press
from companion.referee.match_view import MatchView
from companion.screen import ROUND, Box, Control, Frame, Reaction, Scene
from companion.screen.figures import Page, paint_row
from companion.screen.presentation import Animation, Presentation, Situation, plainly
from companion.screen.widgets import badge, button, number
from companion.sensing.signals import Button

B = TypeVar("B")

URGENT_SECONDS = 10
_TIP_HEIGHT = 132


@dataclass(frozen=True)
class Play(Generic[B]):
    frame: Frame
    situation: Situation[B]
    shown: Presentation

    @property
    def match(self) -> MatchView[B]:
        return self.situation.match

    @property
    def players(self) -> list[Player]:
        return self.situation.players

    @property
    def simulated(self) -> bool:
        return self.situation.simulated

    @property
    def by_hand(self) -> bool:
        return self.situation.by_hand

    def offer(self, control: Control) -> None:
        """Add a place on the board. One that stands in for a reader is marked."""
        self.frame.add(control)
        if self.by_hand:
            self.frame.canvas.panel(control.box, None, CREAM, control.radius)
            self.frame.canvas.picture("hand", Box.around(control.box.at(0.86, 0.8), 54))

    def ok_button(self, box: Box, label: str, icon: str = "icon-play") -> None:
        ok = Control("ok", box, Press(Button.OK), default=True, once=True)
        button(self.frame, ok, label, icon)

    def tip_strip(self, area: Box) -> Box:
        """Show any tip's pictures at the foot of `area`, and return the room above."""
        if self.shown.tip and self.shown.tip.figures:
            strip, area = area.cut_bottom(_TIP_HEIGHT, 8)
            self.frame.canvas.plaque(strip, LIME)
            paint_row(self.frame, self.shown.tip.figures, strip.inset(8), 1)
        return area

    def player_on_turn(self, box: Box) -> None:
        """Their badge, in a ring that drains with the turn's time. The last seconds are counted."""
        frame, match = self.frame, self.match
        if self.shown.turn is None:
            return
        disc = box.shaped()
        line = disc.w * 0.09
        frame.canvas.panel(disc, SHADE, radius=ROUND)
        badge(frame, self.players[self.shown.turn], disc.inset(line))
        left = match.seconds_left(frame.now)
        if left is None or match.turn_limit is None:
            frame.canvas.ring(disc, 1, GOLD, line)
            return
        urgent = left <= URGENT_SECONDS
        if left:
            share = left / ceil(match.turn_limit / SECOND)
            frame.canvas.ring(disc, max(share, 0.01), RED if urgent else GOLD, line)
            frame.redraw_in((match.turn_limit - match.turn_time.read(frame.now) - 1) % SECOND + 1)
        if urgent:
            number(frame, left, Box.around(disc.at(0.86, 0.84), disc.w * 0.5), RED, CREAM)


@dataclass(frozen=True)
class GameScreen:
    # Paints the match, and adds a control for each offer.
    board: Callable[[Play[Any], Box], None]
    piece: Callable[[Frame, str, Box], None]
    piece_name: Callable[[Sets, str], str]
    # The picture guide, from the options and whether the table is simulated.
    guide: Callable[[Options, bool], Iterable[Page]]
    present: Callable[[Situation[Any]], Presentation] = plainly
    # By name: those on which the presentation depends. Their progress is not yet known here.
    animations: Callable[[Situation[Any]], Mapping[str, Animation]] = lambda situation: {}
    # Draws a review column's `figure`.
    turn: Callable[[Frame, Any, Box], None] = lambda frame, figure, box: None
    # The picture of a piece that lies face down.
    back: Callable[[str], str] = lambda piece: "card-back"
    # By the name of a way to play that needs a scene of its own, such as a map of levels. The
    # scene is given a function, whose reaction sets some options and goes back to the line-up.
    way_scenes: Mapping[str, Callable[[Callable[[Options], Reaction]], Scene]] = field(
        default_factory=dict
    )


SCREENS = Part[GameScreen]("screen")
