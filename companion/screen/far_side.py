"""For a screen that lies flat: what matters most, again, for those who see it upside down."""

from typing import Any

from companion.screen import Box, Text
from companion.screen.figures import paint
from companion.screen.play import Play
from companion.screen.widgets import GAP, badge

HEIGHT = 72


def draw_far_side(play: Play[Any], strip: Box) -> None:
    """It repeats only what the board has shown, so it spoils no animation and no secret."""
    frame, match = play.frame, play.match
    with frame.canvas.upside_down(strip):
        frame.canvas.plaque(strip)
        seat, room = strip.inset(GAP, 4).cut_left(HEIGHT, GAP)
        wanted, room = room.cut_right(HEIGHT, GAP)
        if match.turn is not None and not play.verdict:
            badge(frame, play.players[match.turn], seat)
        if play.wanted:
            paint(frame, play.wanted, wanted.shaped())
        news = " ".join(filter(None, (play.verdict, play.headline)))
        frame.canvas.text(news or play.prompt, room, Text.LABEL)
