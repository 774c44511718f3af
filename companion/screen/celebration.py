"""The winners, crowned."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import Any

from companion.art.colours import CREAM
from companion.core.words import _, listed, ngettext
from companion.referee.inputs import Pause
from companion.screen import Box, Control, Go
from companion.screen.figures import Figure, paint
from companion.screen.motion import ease, part, pop
from companion.screen.play import Play
from companion.screen.widgets import button, crowned
from companion.session.phones import PHONES, ticket_of

CONFETTI = 16
# More names do not fit the headline. Each still stands under its crown.
MOST_NAMED = 3


def party_progress(play: Play[Any], won: bool, after: float) -> float:
    """From 0 to 1, starting `after` seconds after the win: so that the last move is seen first."""
    frame, length = play.frame, after + 1.4
    share = frame.progress("party", won, length if won else 0.001)
    party = part(share, after / length, 1) if won else 0
    if won and not party:
        frame.skippable, play.prompt = True, ""
    frame.cue("party", bool(party), "fanfare")
    return party


def celebrate(
    play: Play[Any], area: Box, confetti: Sequence[Figure], host: str, share: float
) -> None:
    frame = play.frame
    for n in range(CONFETTI):
        angle, reach = tau * (n + 0.5) / CONFETTI, 0.47 * ease(part(share, 0, 0.8))
        # Out to a rounded rectangle, which leaves the middle to the winners.
        stretch = reach / (cos(angle) ** 6 + sin(angle) ** 6) ** (1 / 6)
        place = area.at(0.5 + stretch * cos(angle), 0.5 + 0.94 * stretch * sin(angle))
        if n % 2:
            frame.canvas.picture("star", Box.around(place, 46))
        else:
            paint(frame, confetti[n // 2 % len(confetti)], Box.around(place, 66))
    winners = play.match.winners
    podium = area.inset(70, area.h * 0.13)
    if len(winners) == 1:
        for across in (0.15, 0.85):
            frame.canvas.picture(host, Box.around(podium.at(across, 0.52), podium.w * 0.29))
    tiles = podium.tiles(len(winners), 0.74, gap=10)
    for seat, tile in zip(winners, tiles, strict=True):
        name, portrait = tile.cut_bottom(tile.h * 0.17)
        disc = portrait.cut_bottom(portrait.h * 0.76)[0].shaped()
        with frame.canvas.zoomed(disc, pop(part(share, 0, 0.5))):
            crowned(frame, play.players[seat].badge, disc)
        room = name.inset(-120 if len(winners) == 1 else 0, 0)
        frame.canvas.text(play.players[seat].name, room, max(26, name.h * 0.8), CREAM)


def announce_winners(play: Play[Any], again: Box, home: Box) -> None:
    names = [play.players[seat].name for seat in play.match.winners]
    headline = ngettext("{names} wins!", "{names} share the win!", len(names))
    if len(names) > MOST_NAMED:
        headline = ngettext(
            "{count} player shares the win!", "{count} players share the win!", len(names)
        )
    play.headline = headline.format(names=listed(names), count=len(names))
    play.prompt = "" if play.match.rewound else play.headline
    play.offer_review()
    seated = set(map(ticket_of, play.players))
    if play.match.game in PHONES and any(
        guest.ticket not in seated for guest in play.frame.lobby.guests
    ):
        line_up = Control("line-up", again, (Pause(), Go.LINE_UP), default=True)
        button(play.frame, line_up, _("Seat newcomers"), "phone")
    else:
        play.ok_button(again, _("Play again"))
    # Paused, the match cannot be undone from behind the menu by the wired button.
    button(play.frame, Control("home", home, (Pause(), Go.HOME)), _("Main menu"), "icon-home")
