"""Put right: the match as the table believes it is. Players touch what is wrong."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import pygame

from companion.art.badges import with_badges
from companion.art.colours import BLUSH, CREAM, GOLD, INK, SHADE
from companion.core.corrections import Correction, GiveTurn, Retire
from companion.core.roster import Player
from companion.core.words import _
from companion.referee.inputs import Pause, Press
from companion.referee.match_view import MatchView
from companion.screen import LEFT, Box, Control, Frame, Go, Machine, Open, Reaction, Scene, Text
from companion.screen.figures import Figure, paint
from companion.screen.scenes.picker import Picker, Question
from companion.screen.widgets import BAR, GAP, Item, badge, button, item_button, title_bar
from companion.sensing.signals import Button
from companion.session.commands import ThisWas
from companion.session.view import View

B = TypeVar("B")


@dataclass
class Mending(Generic[B]):
    """One frame of the screen, for a game to fill in."""

    frame: Frame
    match: MatchView[B]
    # What to touch, or how things now stand.
    hint: str
    # Draws the game's own pieces, and adds a control for each.
    pieces: Callable[[Box], None] | None = None
    # By seat: what may be said about that player, and what the table believes of them.
    seat_fixes: dict[int, list[Item]] = field(default_factory=lambda: defaultdict(list))
    seat_notes: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    tools: list[Item] = field(default_factory=list)

    @property
    def leave(self) -> Reaction:
        return Go.BACK, Press(Button.OK) if self.match.paused else None

    def and_play_on(self, correction: Correction | ThisWas) -> Reaction:
        """For a correction after which the table asks for something."""
        return self.leave, correction

    def ask(self, question: str, figure: Figure, fixes: Sequence[Item]) -> Reaction:
        return Open(Fixes(question, figure, fixes, self.frame.view.revision))

    def offer_turn(self, seats: Iterable[int], turn: int | None) -> None:
        for seat in seats:
            if seat == turn:
                self.seat_notes[seat].append(_("On turn"))
            else:
                give = Item("give-turn", _("Is on turn"), "icon-play", GiveTurn(seat))
                self.seat_fixes[seat].append(give)

    def offer_retiring(self, label: str, pieces: Iterable[str]) -> None:
        choices = {piece: Retire(piece) for piece in pieces}
        picker = Picker(_("Which one is lost?"), choices, self.frame.view.revision)
        self.tools.append(Item("retire", label, "icon-minus", Open(picker)))


def put_right(fill: Callable[[Mending[Any]], None]) -> Item:
    """The way in. The clocks and the robots stop meanwhile."""
    reaction = Pause(), Open(PutRightScene(fill))
    return Item("put-right", _("Put right"), "icon-pencil", reaction, (pygame.K_c,))


class PutRightScene(Scene):
    def __init__(self, fill: Callable[[Mending[Any]], None]) -> None:
        self._fill = fill
        self._opened_at: int | None = None

    def follow(self, view: View, machine: Machine) -> None:
        if self._opened_at is None:
            self._opened_at = view.revision

    def draw(self, frame: Frame, area: Box) -> None:
        match = frame.view.match
        assert match
        mending = Mending(frame, match, _("Touch what is wrong."))
        self._fill(mending)
        bar = area.cut_top(BAR)[0]
        area = title_bar(frame, area, "", mending.leave)
        # What the referee said before the screen was opened is about something else.
        remark = match.remark if frame.view.revision != self._opened_at else None
        _hint(frame, bar.cut_left(BAR, GAP)[1], remark or mending.hint, match.notice)
        tools, seats = area.cut_bottom(80, GAP)
        if mending.pieces:
            seats, pieces = seats.cut_bottom(124, GAP)
            mending.pieces(pieces)
        _seats(mending, seats)
        *boxes, last = tools.columns(len(mending.tools) + 1, GAP, widest=350)
        for tool, box in zip(mending.tools, boxes, strict=True):
            item_button(frame, tool, box)
        button(frame, Control("done", last, mending.leave, default=True), _("Done"), "icon-play")


def _hint(frame: Frame, box: Box, hint: str, notice: str | None) -> None:
    frame.canvas.plaque(box, BLUSH if notice else CREAM)
    frame.canvas.text(notice or hint, box.inset(18, 4), Text.LABEL)
    frame.cue("notice", notice, "refuse")
    frame.lines.append(notice or hint)


def _seats(mending: Mending[Any], area: Box) -> None:
    frame, players = mending.frame, with_badges(mending.match.players)
    seats = sorted({*mending.seat_fixes, *mending.seat_notes})
    if mending.pieces:
        tiles: Sequence[Box] = area.columns(len(seats), 8, widest=290)
    else:
        tiles = area.tiles(len(seats), 2.2, GAP, tallest=170)
    for seat, tile in zip(seats, tiles, strict=True):
        player, notes = players[seat], mending.seat_notes[seat]
        if fixes := mending.seat_fixes[seat]:
            ask = mending.ask(player.name, _portrait(player), fixes)
            frame.add(Control(f"seat-{seat}", tile, ask))
        _seat(frame, player, notes, tile)


def _seat(frame: Frame, player: Player, notes: Sequence[str], tile: Box) -> None:
    frame.canvas.plaque(tile, GOLD if notes else CREAM)
    name, rest = tile.inset(10, 6).cut_top(tile.h * 0.34)
    portrait, words = rest.cut_left(min(rest.h, rest.w * 0.3), 6)
    frame.canvas.text(player.name, name, Text.LABEL, INK, LEFT)
    badge(frame, player, portrait)
    for note, line in zip(notes, words.rows(len(notes)), strict=True):
        frame.canvas.text(note, line, Text.SMALL, INK, LEFT)


def _portrait(player: Player) -> Figure:
    return lambda frame, box: badge(frame, player, box)


class Fixes(Question):
    """What may be said about one thing."""

    def __init__(self, question: str, figure: Figure, fixes: Sequence[Item], revision: int) -> None:
        self._question, self._figure, self._fixes = question, figure, fixes
        super().__init__(revision)

    def draw(self, frame: Frame, area: Box) -> None:
        panel = title_bar(frame, area, self._question).inset(60, 40)
        frame.canvas.panel(panel, SHADE, radius=34)
        picture, choices = panel.inset(40).columns(2, 40)
        paint(frame, self._figure, picture.scaled(0.86))
        for fix, box in zip(self._fixes, choices.rows(len(self._fixes), 24, 100), strict=True):
            chosen = fix._replace(reaction=(Go.BACK, fix.reaction))
            item_button(frame, chosen, box, default=fix is self._fixes[0])
