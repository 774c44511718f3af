"""The retired pieces. One that has been found is put back with a touch."""

from companion.art.colours import CREAM
from companion.core.words import _
from companion.screen import Box, Control, Frame, Scene, pieces
from companion.screen.widgets import GAP, title_bar
from companion.session.commands import PutBack


class LostPiecesScene(Scene):
    def draw(self, frame: Frame, area: Box) -> None:
        retired = frame.view.retired
        caption, area = title_bar(frame, area, _("Lost pieces")).cut_top(70, GAP)
        found = _("Touch a piece that you have found. It is back from the next match on.")
        frame.canvas.text(found if retired else _("No piece is lost."), caption, 36, CREAM)
        for n, tile in enumerate(area.inset(10).tiles(len(retired), 1.4, gap=18, tallest=190)):
            frame.add(Control(f"lost-{n}", tile, PutBack(retired[n]), radius=12, once=True))
            pieces.piece(frame, retired[n], tile)
