"""A game's picture guide, one spoken page at a time."""

from functools import partial

from companion.art.colours import GOLD, INK, LIME, SHADE
from companion.core.game import Game
from companion.core.options import Options
from companion.core.words import _
from companion.screen import ROUND, Box, Control, Frame, Go, Scene, Text
from companion.screen.figures import paint_row
from companion.screen.play import SCREENS
from companion.screen.widgets import GAP, button, title_bar


class GuideScene(Scene):
    def __init__(self, game: Game, options: Options) -> None:
        self._game, self._options = game, options
        self._page = 0

    def draw(self, frame: Frame, area: Box) -> None:
        pages = list(SCREENS[self._game].guide(self._options, frame.view.simulated))
        words, figures = pages[self._page]
        footer, sheet = title_bar(frame, area, _("How to play")).inset(20, 0).cut_bottom(84, 20)
        frame.canvas.plaque(sheet, radius=34)
        caption, strip = sheet.inset(16).cut_bottom(116, 6)
        frame.canvas.panel(strip, LIME)
        paint_row(frame, figures, strip.inset(30), frame.progress("page", self._page, 0.8))
        frame.canvas.text(words, caption.inset(30, 0), Text.HEADING)
        frame.lines.append(words)
        self._footer(frame, footer, len(pages))

    def _footer(self, frame: Frame, area: Box, count: int) -> None:
        back, dots, onward = area.columns(3, 90)
        for page, dot in enumerate(dots.columns(count, GAP, widest=26)):
            frame.canvas.panel(dot.shaped(), GOLD if page <= self._page else SHADE, INK, ROUND)
        if self._page:
            button(frame, Control("previous", back, partial(self._turn, -1)), icon="icon-left")
        if self._page < count - 1:
            control = Control("next", onward, partial(self._turn, 1), default=True)
            button(frame, control, icon="icon-right")
        else:
            button(frame, Control("done", onward, Go.BACK, default=True), _("Done"), "icon-play")

    def _turn(self, by: int) -> None:
        self._page += by
