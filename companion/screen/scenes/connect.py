"""Connect a reader: a tag is tapped, and the reader that hears it goes into the table file."""

from functools import partial

from companion.art.colours import CREAM, GOLD
from companion.core.clock import MILLISECOND
from companion.core.words import _
from companion.screen import Box, Control, Frame, Go, Machine, Open, Reaction, Scene, Text
from companion.screen.preferences import Finder
from companion.screen.widgets import GAP, button, title_bar
from companion.session.view import View

_LOOK_AGAIN_IN = 200 * MILLISECOND


def connect(finder: Finder, *, pad: bool) -> Reaction:
    return partial(finder.search, pad), Open(ConnectScene(finder, pad))


class ConnectScene(Scene):
    def __init__(self, finder: Finder, pad: bool) -> None:
        self._finder, self._pad = finder, pad

    def follow(self, view: View, machine: Machine) -> Reaction:
        return (Go.BACK, Go.QUIT) if self._finder.connected else None

    def draw(self, frame: Frame, area: Box) -> None:
        frame.on_scan = self._finder.hear_typing
        frame.redraw_in(_LOOK_AGAIN_IN)
        if self._pad:
            title = _("Add a second reader")
            words = _("Tap any tag on the left reader, and then on the right one.")
        else:
            title = _("Connect a reader")
            words = _("Plug in a USB reader or a hub, and tap any tag on it.")
        frame.lines.append(words)
        leave = (self._finder.close, Go.BACK)
        buttons, area = title_bar(frame, area, title, leave).inset(60, 0).cut_bottom(80, GAP)
        advice, area = area.cut_bottom(110, GAP)
        frame.canvas.plaque(area, radius=30)
        caption, pictures = area.inset(24, 14).cut_bottom(100)
        tag, arrow, reader = pictures.columns(3)
        frame.canvas.picture("tag", tag.scaled(0.8))
        frame.canvas.arrow(arrow.at(0.2, 0.5), arrow.at(0.8, 0.5), GOLD, 40)
        frame.canvas.picture("reader", reader.scaled(0.9))
        frame.canvas.text(words, caption, Text.PROMPT)
        frame.canvas.text(self._finder.advice, advice, Text.NOTE, CREAM)
        spot = buttons.columns(1, widest=300)[0]
        button(frame, Control("stop", spot, leave), _("Stop for now"), "icon-pause")
