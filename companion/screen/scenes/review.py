"""The review of the games so far: a few pictures for a child, and a grid of figures behind them."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from companion.art.colours import BLUSH, CORAL, CREAM, GOLD, LIME, RED, SAND, SPROUT, WOOD
from companion.classroom.printout import save_in_documents
from companion.classroom.review import Cell, Chapter, Highlight, Review
from companion.core.errors import CompanionError
from companion.core.roster import Player
from companion.core.words import _, listed
from companion.screen import LEFT, Box, Control, Frame, Go, Machine, Open, Reaction, Scene, Text
from companion.screen.play import SCREENS
from companion.screen.widgets import GAP, Item, badge, button, button_row, number, title_bar
from companion.session.view import View

_LETTERS_A_LINE = 100


def review_scene(review: Review, players: Sequence[Player]) -> Scene:
    """The pictures, or where the game has given none, the figures."""
    return (HighlightsScene if review.chapters[-1].highlights else ReviewScene)(review, players)


class HighlightsScene(Scene):
    def __init__(self, review: Review, players: Sequence[Player]) -> None:
        self._review, self._players = review, players

    def follow(self, view: View, machine: Machine) -> Reaction:
        return None if view.offers(self._review) else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        buttons, area = title_bar(frame, area, _("Well played!")).cut_bottom(72, 20)
        highlights = self._review.chapters[-1].highlights
        for highlight, box in zip(highlights, area.columns(len(highlights), 24, 420), strict=True):
            self._card(frame, highlight, box)
        figures, done = buttons.columns(2, 20, widest=350)
        grid = Open(ReviewScene(self._review, self._players))
        button(frame, Control("figures", figures, grid), _("The figures"), "icon-eye")
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))

    def _card(self, frame: Frame, highlight: Highlight, box: Box) -> None:
        frame.canvas.plaque(box, radius=34)
        scene, rest = box.inset(16).cut_top(box.h * 0.42, 4)
        title, holders = rest.cut_top(88, 4)
        frame.canvas.panel(scene, LIME)
        picture, figure = scene.inset(GAP).cut_left(scene.w * 0.54)
        frame.canvas.picture(highlight.picture, picture)
        number(frame, highlight.figure, figure.scaled(0.9), GOLD)
        frame.canvas.text(highlight.title, title, Text.BODY)
        players = [self._players[seat] for seat in highlight.seats]
        for player, tile in zip(players, holders.columns(len(players), 4), strict=True):
            if len(players) <= 2:
                name, tile = tile.cut_bottom(40)
                frame.canvas.text(player.name, name, Text.NOTE)
            badge(frame, player, tile)
        names = listed([player.name for player in players])
        frame.lines.append(f"{highlight.title}: {highlight.figure}. {names}.")


class ReviewScene(Scene):
    def __init__(self, review: Review, players: Sequence[Player]) -> None:
        self._review, self._players = review, players
        self._page = len(review.chapters) - 1
        self._saved: str | None = None

    def follow(self, view: View, machine: Machine) -> Reaction:
        return None if view.offers(self._review) else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        chapter = self._review.chapters[self._page]
        buttons, area = title_bar(frame, area, chapter.title).cut_bottom(68, 10)
        remarks = [self._saved] if self._saved else chapter.remarks
        words, table = area.cut_bottom(140, 10)
        self._table(frame, chapter, table)
        frame.canvas.plaque(words, LIME)
        _remarks(frame, remarks, words.inset(18, 6))
        done, buttons = buttons.cut_right(220, 20)
        items = [Item("save", _("Save to print"), "icon-plus", self._save)]
        if len(self._review.chapters) > 1:
            items.append(Item("earlier", _("Earlier game"), "icon-left", partial(self._turn, -1)))
            items.append(Item("later", _("Later game"), "icon-right", partial(self._turn, 1)))
        button_row(frame, items, buttons)
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))

    def _table(self, frame: Frame, chapter: Chapter, area: Box) -> None:
        frame.canvas.plaque(area)
        caption, area = area.inset(16, 6).cut_top(38)
        frame.canvas.text(chapter.caption, caption, Text.SMALL, WOOD)
        names, grid = area.cut_left(210, 6)
        heads, grid = grid.cut_top(60, 4)
        for n, row in enumerate(_rows(names.cut_top(60, 4)[1], chapter)):
            portrait, name = row.cut_left(min(row.h, 60), 6)
            if chapter.row_heads:
                picture, title = chapter.row_heads[n]
                frame.canvas.picture(picture, portrait)
            else:
                title = self._players[n].name
                badge(frame, self._players[n], portrait)
            frame.canvas.text(title, name, Text.SMALL, align=LEFT)
        for column, head in zip(chapter.columns, _columns(heads, chapter), strict=True):
            if column.note:
                frame.canvas.panel(head._replace(h=area.h).inset(-3), BLUSH, RED, 8)
            if column.seat is None:
                frame.canvas.text(column.title, head, Text.NOTE)
                continue
            who, what = head.inset(2).columns(2) if head.w > 70 else head.rows(2)
            badge(frame, self._players[column.seat], who)
            SCREENS[self._review.game].turn(frame, column.figure, what)
        for cells, row in zip(chapter.rows, _rows(grid, chapter), strict=True):
            for cell, box in zip(cells, _columns(row, chapter), strict=True):
                _cell(frame, cell, box.inset(2, 0), CORAL if chapter.risk else SPROUT)

    def _turn(self, by: int) -> None:
        self._page, self._saved = (self._page + by) % len(self._review.chapters), None

    def _save(self) -> None:
        try:
            self._saved = _("Saved as {file}").format(file=save_in_documents(self._review))
        except CompanionError as error:
            self._saved = str(error)


def _remarks(frame: Frame, remarks: Sequence[str], area: Box) -> None:
    columns = area.columns(1 if len(remarks) <= 4 else 2, GAP)
    each = ceil(len(remarks) / len(columns))
    for column, room in enumerate(columns):
        own = remarks[column * each : (column + 1) * each]
        lines = [ceil(len(remark) / _LETTERS_A_LINE) for remark in own]
        pitch = room.h / max(each, sum(lines))
        for remark, count in zip(own, lines, strict=True):
            box, room = room.cut_top(pitch * count)
            frame.canvas.text(remark, box, Text.NOTE, align=LEFT)


def _rows(area: Box, chapter: Chapter) -> list[Box]:
    return area.rows(len(chapter.rows), 4, tallest=110)


def _columns(area: Box, chapter: Chapter) -> list[Box]:
    return area.columns(len(chapter.columns), 4, widest=230)


def _cell(frame: Frame, cell: Cell | None, box: Box, colour: str) -> None:
    if cell is None:
        return frame.canvas.panel(box, CREAM, SAND, 6)
    frame.canvas.panel(box, SAND, radius=6)
    if cell.part:
        frame.canvas.panel(box.cut_left(box.w * cell.part / cell.whole)[0], colour, radius=6)
    # A long game's cells have room for three digits and no more.
    label = cell.label if box.w > 70 else cell.label.removesuffix("%")
    return frame.canvas.text(label, box, min(30, box.w / 1.7))
