"""Connecting a reader: a tag is tapped, and the reader that hears it goes into the table file."""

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


def offer_a_tapped_reader(scene: Scene, is_first: bool, view: View, machine: Machine) -> Reaction:
    """People try a new reader before they read how to connect it."""
    finder = machine.finder
    if finder is None or finder.connected or isinstance(scene, _FindingScene):
        return None
    if not is_first or view.has_both_tables or not view.simulated:
        finder.stop()
        return None
    finder.watch()
    return Open(OfferScene(finder)) if finder.found else None


class _FindingScene(Scene):
    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._leave = (finder.stop, Go.BACK)

    def follow(self, view: View, machine: Machine) -> Reaction:
        return (Go.BACK, Go.QUIT) if self._finder.connected else None

    def _page(self, frame: Frame, area: Box, title: str, words: str, *pictures: str) -> Box:
        """Returns the place for its buttons."""
        frame.on_scan = self._finder.hear_typing
        frame.lines.append(words)
        area = title_bar(frame, area, title, self._leave).inset(60, 0)
        buttons, area = area.cut_bottom(88, GAP)
        advice, area = area.cut_bottom(100, GAP)
        frame.canvas.plaque(area, radius=30)
        caption, row = area.inset(24, 14).cut_bottom(100)
        left, arrow, right = row.columns(3)
        frame.canvas.picture(pictures[0], left.scaled(0.85))
        frame.canvas.arrow(arrow.at(0.2, 0.5), arrow.at(0.8, 0.5), GOLD, 40)
        frame.canvas.picture(pictures[1], right.scaled(0.9))
        frame.canvas.text(words, caption, Text.PROMPT)
        frame.canvas.text(self._finder.advice, advice, Text.NOTE, CREAM)
        return buttons


class OfferScene(_FindingScene):
    def draw(self, frame: Frame, area: Box) -> None:
        words = _("Do you want to play with real things on this reader?")
        buttons = self._page(frame, area, _("Hello, reader!"), words, "reader", "monkey-happy")
        no, yes = buttons.columns(2, 24, 380)
        button(frame, Control("not-now", no, self._leave), _("Not now"))
        use = Control("use-reader", yes, self._finder.connect, default=True)
        button(frame, use, _("Yes, use it"), "icon-play")


class ConnectScene(_FindingScene):
    def __init__(self, finder: Finder, pad: bool) -> None:
        super().__init__(finder)
        self._pad = pad

    def follow(self, view: View, machine: Machine) -> Reaction:
        self._finder.connect()
        return super().follow(view, machine)

    def draw(self, frame: Frame, area: Box) -> None:
        frame.redraw_in(_LOOK_AGAIN_IN)
        if self._pad:
            title = _("Add a second reader")
            words = _("Tap any tag on the left reader, and then on the right one.")
        else:
            title = _("Connect a reader")
            words = _("Plug in a USB reader or a hub, and tap any tag on it.")
        spot = self._page(frame, area, title, words, "tag", "reader").columns(1, widest=300)[0]
        button(frame, Control("stop", spot, self._leave), _("Stop for now"), "icon-pause")
