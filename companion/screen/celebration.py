"""The winners, crowned."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import Any

from companion.art.colours import CREAM
from companion.core.words import _
from companion.referee.inputs import Pause
from companion.screen import Box, Control, Go
from companion.screen.figures import Figure, paint
from companion.screen.motion import ease, part, pop
from companion.screen.play import Play
from companion.screen.widgets import button, crowned
from companion.session.phones import PHONES

CONFETTI = 16


def throw_confetti(play: Play[Any], area: Box, confetti: Sequence[Figure]) -> None:
    frame, share = play.frame, play.shown.party
    for n in range(CONFETTI):
        angle, reach = tau * (n + 0.5) / CONFETTI, 0.47 * ease(part(share, 0, 0.8))
        # Out to a rounded rectangle, which leaves the middle to the winners.
        stretch = reach / (cos(angle) ** 6 + sin(angle) ** 6) ** (1 / 6)
        place = area.at(0.5 + stretch * cos(angle), 0.5 + 0.94 * stretch * sin(angle))
        if n % 2:
            frame.canvas.picture("star", Box.around(place, 46))
        else:
            paint(frame, confetti[n // 2 % len(confetti)], Box.around(place, 66))


def celebrate(play: Play[Any], area: Box, confetti: Sequence[Figure], host: str) -> None:
    frame, share, winners = play.frame, play.shown.party, play.match.winners
    throw_confetti(play, area, confetti)
    podium = area.inset(70, area.h * 0.13)
    if not winners:
        frame.canvas.picture(host, podium)
    elif len(winners) == 1:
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


def ways_on(play: Play[Any], again: Box, home: Box, *, label: str = "") -> None:
    """The buttons at a match's end. `label` is for a rematch that is not just the same again."""
    # Whoever has left is no newcomer, though their phone may still lie on the table.
    seated = {player.person for player in play.players}
    if play.match.game in PHONES and play.frame.lobby.waiting(play.frame.view.people, seated):
        line_up = Control("line-up", again, (Pause(), Go.LINE_UP), default=True)
        button(play.frame, line_up, _("Seat newcomers"), "phone")
    else:
        play.ok_button(again, label or _("Play again"))
    # Paused, the match cannot be undone from behind the menu by the wired button.
    button(play.frame, Control("home", home, (Pause(), Go.HOME)), _("Main menu"), "icon-home")
