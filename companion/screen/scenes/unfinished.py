"""Stored matches as rows, and the list of those that can be carried on or ended."""

from collections.abc import Collection
from datetime import datetime

from companion.art.badges import with_badges
from companion.art.colours import CREAM, GOLD, INK, LEAF, WOOD
from companion.core.corrections import EndMatch
from companion.core.words import _, ngettext
from companion.screen import LEFT, Box, Control, Frame, Go, Machine, Open, Reaction, Scene, Text
from companion.screen.scenes.leaving import EndMatchScene
from companion.screen.scenes.match import MatchScene
from companion.screen.widgets import (
    GAP,
    Pager,
    badge,
    button,
    button_row,
    crown,
    newer_and_older,
    number,
    title_bar,
)
from companion.session.album.pages import PastMatch
from companion.session.commands import CarryOn, EndUnfinished
from companion.session.view import Unfinished, View


class UnfinishedScene(Scene):
    def __init__(self) -> None:
        self._pager = Pager(3)

    def follow(self, view: View, machine: Machine) -> Reaction:
        return None if view.unfinished else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        matches, pager = frame.view.unfinished, self._pager
        count = len(matches)
        footer, area = title_bar(frame, area, _("Unfinished matches")).cut_bottom(72, 20)
        for place, row in zip(pager.places(count), area.rows(pager.per_page, GAP), strict=False):
            _row(frame, matches[place], row)
        turns = newer_and_older(pager.page(count), pager.has_more(count), pager.turn_to)
        button_row(frame, turns, footer)


def _row(frame: Frame, match: Unfinished, box: Box) -> None:
    carry_on, end = match_row(frame, match, box, 440).cut_left(250, GAP)
    go = CarryOn(match.id), Go.HOME, Open(MatchScene(after=frame.view.revision))
    control = Control(f"carry-on-{match.id}", carry_on, go, default=True)
    if frame.view.has_both_tables or match.simulated == frame.view.simulated:
        button(frame, control, _("Carry on"), "icon-play", LEAF)
    else:
        frame.canvas.text(_("Connect a reader to carry on"), carry_on, Text.SMALL, WOOD)
    if EndMatch in match.game.actions:
        question = EndMatchScene((EndUnfinished(match.id), Go.BACK))
        button(frame, Control(f"end-{match.id}", end, Open(question)), _("End"))


def match_row(
    frame: Frame,
    match: PastMatch | Unfinished,
    box: Box,
    room: float,
    winners: Collection[int] = (),
) -> Box:
    """Returns the place for its buttons, which is `room` wide."""
    frame.canvas.plaque(box)
    cover, rest = box.inset(GAP, 6).cut_left(104, GAP)
    buttons, rest = rest.cut_right(room, 2 * GAP)
    heading, seats = rest.cut_top(42, 12)
    title, date = heading.cut_left(heading.w * 0.66, GAP)
    frame.canvas.picture(match.game.cover[0], cover)
    frame.canvas.text(_title(match), title, Text.LABEL, INK, LEFT)
    frame.canvas.text(_local_time(match.started), date, Text.SMALL, WOOD, LEFT)
    tiles = seats.columns(max(len(match.players), 3), 6)
    for seat, player in enumerate(with_badges(match.players)):
        name, portrait = tiles[seat].cut_bottom(28)
        disc = portrait.shaped()
        badge(frame, player, disc)
        if seat in winners:
            crown(frame, disc)
        score = Box.around(disc.at(1, 0.7), portrait.h * 0.7)
        number(frame, match.scores[seat], score, GOLD if seat in winners else CREAM)
        frame.canvas.text(player.name, name, Text.CAPTION)
    return Box.around(buttons.centre, buttons.w, 80)


def _title(match: PastMatch | Unfinished) -> str:
    if isinstance(match, PastMatch) and (moves := match.team_moves):
        words = ngettext("Together, in {count} move!", "Together, in {count} moves!", moves)
        return words.format(count=moves)
    return _(match.game.title)


def _local_time(started: str) -> str:
    try:
        return f"{datetime.fromisoformat(started).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return ""
