"""A stored match, as one row of a list."""

from collections.abc import Collection
from datetime import datetime

from companion.art.badges import with_badges
from companion.art.colours import CREAM, GOLD, INK, WOOD
from companion.core.words import _, ngettext
from companion.screen import LEFT, Box, Frame
from companion.screen.widgets import GAP, badge, crown, number
from companion.session.album.pages import PastMatch
from companion.session.view import Unfinished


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
    frame.canvas.text(_title(match), title, 38, INK, LEFT)
    frame.canvas.text(_local_time(match.started), date, 28, WOOD, LEFT)
    tiles = seats.columns(max(len(match.players), 3), 6)
    for seat, player in enumerate(with_badges(match.players)):
        name, portrait = tiles[seat].cut_bottom(28)
        disc = portrait.shaped()
        badge(frame, player, disc)
        if seat in winners:
            crown(frame, disc)
        score = Box.around(disc.at(1, 0.7), portrait.h * 0.7)
        number(frame, match.scores[seat], score, GOLD if seat in winners else CREAM)
        frame.canvas.text(player.name, name, 24)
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
