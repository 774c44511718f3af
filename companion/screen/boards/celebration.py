"""The winners, crowned."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import Any

from companion.referee.inputs import Pause
from companion.screen.boards.play import Play
from companion.screen.controls import Control
from companion.screen.deeds import Go
from companion.screen.motion import ease, part, pop
from companion.screen.paint.box import Box
from companion.screen.paint.colours import CREAM, SHADE
from companion.screen.widgets import GAP, badge, button, fruit
from companion.words import _, ngettext

CONFETTI = 16


def celebrate(play: Play[Any], area: Box, fruits: Sequence[str], share: float) -> None:
    frame = play.frame
    frame.canvas.panel(area, SHADE, radius=30)
    buttons, stage = area.inset(20).cut_bottom(84, GAP)
    for n in range(CONFETTI):
        angle, reach = tau * (n + 0.5) / CONFETTI, 0.47 * ease(part(share, 0, 0.8))
        # Out to a rounded rectangle, which leaves the middle to the winners.
        stretch = reach / (cos(angle) ** 6 + sin(angle) ** 6) ** (1 / 6)
        place = stage.at(0.5 + stretch * cos(angle), 0.5 + 0.94 * stretch * sin(angle))
        if n % 2:
            frame.canvas.picture("star", Box.around(place, 46))
        else:
            fruit(frame, fruits[n // 2 % len(fruits)], Box.around(place, 66))
    winners = play.match.winners
    podium = stage.inset(70, 0).cut_bottom(76)[1].cut_top(56)[1]
    if len(winners) == 1:
        for across in (0.17, 0.83):
            frame.canvas.picture("monkey-happy", Box.around(podium.at(across, 0.52), 190))
    tiles = podium.tiles(len(winners), 0.74, gap=10)
    for seat, tile in zip(winners, tiles, strict=True):
        name, portrait = tile.cut_bottom(tile.h * 0.17)
        disc = portrait.cut_bottom(portrait.h * 0.76)[0].shaped()
        size = pop(part(share, 0, 0.5))
        badge(frame, play.players[seat], disc.scaled(size))
        frame.canvas.picture("crown", Box.around(disc.at(0.5, -0.08), disc.w * 0.5 * size))
        room = name.inset(-120 if len(winners) == 1 else 0, 0)
        frame.canvas.text(play.players[seat].name, room, max(26, name.h * 0.8), CREAM)
    announce_winners(play, *buttons.columns(2, GAP, 300))


def announce_winners(play: Play[Any], again: Box, home: Box) -> None:
    names = [play.players[seat].name for seat in play.match.winners]
    headline = ngettext("{names} wins!", "{names} share the win!", len(names))
    play.headline = headline.format(names=", ".join(names))
    play.ok_button(again, _("Play again"))
    # Paused, the match cannot be undone from behind the menu by the wired button.
    button(play.frame, Control("home", home, (Pause(), Go.HOME)), _("Main menu"), "icon-home")
