"""Class mode: the cards that the class has not seen, safe and unsafe, and the sum for each."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from math import ceil

import pygame

from companion.art.colours import BLUSH, GOLD, INK, LIME, WOOD
from companion.core.offers import Offer
from companion.core.words import _
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.robots import choices, outlook
from companion.games.durian.rules.actions import Flip
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.check import Order
from companion.games.durian.rules.odds import Outlook
from companion.games.durian.rules.story import half_name
from companion.games.durian.rules.view import DurianView
from companion.games.durian.screen import pieces
from companion.games.durian.screen.sums import draw_sums
from companion.screen import LEFT, Box, Control, Frame, Go, Machine, Reaction, Scene, Text
from companion.screen.widgets import GAP, button, title_bar
from companion.session.view import View

_CAPTION, _MARGIN, _APART = 38, 8, 6


class OddsScene(Scene):
    def __init__(self, view: DurianView, seat: int, offers: Iterable[Offer]) -> None:
        self._game = view
        # The answer stays hidden until the class has counted.
        self._answered = False
        # The face that the class is trying as its own card.
        self._tried: str | None = None
        # Choices that come to the same share a label, and so a button.
        self._cases: dict[str, tuple[Outlook, Sequence[Order]]] = {
            _("As it stands"): (outlook(view, seat), view.orders)
        }
        for offer, orders in choices(view, seat, offers):
            if isinstance(offer, Flip):
                old, new = view.orders[offer.order].half, orders[offer.order].half
                label = f"{half_name(old)} → {half_name(new)}"
            else:
                label = _("Order {half}").format(half=half_name(orders[-1].half))
            self._cases[label] = outlook(view, seat, playing_held=True), orders
        self._case = next(iter(self._cases))

    def follow(self, view: View, machine: Machine) -> Reaction:
        board = view.match and view.match.board
        return None if isinstance(board, DurianBoard) and board.game == self._game else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        known, orders = self._cases[self._case]
        odds = known.odds(orders)
        heading = _("Chance of too little stock: {unsafe} in {unseen} = {chance}").format(
            unsafe=odds.unsafe, unseen=odds.unseen, chance=f"{odds.chance:.0%}"
        )
        question = _("What is the chance of too little stock?")
        area = title_bar(frame, area, heading if self._answered else question)
        tabs, area = area.cut_bottom(76 if len(self._cases) < 5 else 150, GAP)
        sums, heaps = area.cut_left(520, GAP)
        draw_sums(frame, known, orders, card_named(self._tried) if self._tried else None, sums)
        self._heaps(frame, known, known.unsafe(orders), heaps)
        *tiles, done = tabs.tiles(len(self._cases) + 1, 4, gap=10)
        for label, tile in zip(self._cases, tiles, strict=True):
            control = Control(label, tile, partial(self._show, label))
            button(frame, control, label, fill=INK if label == self._case else WOOD)
        reaction = Go.BACK if self._answered else self._answer
        words = _("Back to the game") if self._answered else _("Show the answer")
        button(frame, Control("next", done, reaction, (pygame.K_o,), default=True), words)

    def _heaps(self, frame: Frame, known: Outlook, unsafe: frozenset[str], area: Box) -> None:
        """Cards are one size in both, so that the larger heap looks it."""
        faces = sorted(face for face, copies in known.unseen.items() for _copy in range(copies))
        safe = [face for face in faces if face not in unsafe]
        short = [face for face in faces if face in unsafe]
        across, pitch = _grid(area, len(safe), len(short))
        spare = area.h - 8 - pitch * (ceil(len(safe) / across) + ceil(len(short) / across))
        upper, lower = area.cut_top(spare / 2 + pitch * ceil(len(safe) / across), 8)
        for heap, box, fill, mark, words in (
            (safe, upper, LIME, "tick", _("Safe, if it is our card")),
            (short, lower, BLUSH, "cross", _("Unsafe, if it is our card")),
        ):
            frame.canvas.plaque(box, fill)
            caption, room = box.inset(_MARGIN).cut_top(_CAPTION)
            icon, caption = caption.cut_left(_CAPTION, 8)
            frame.canvas.picture(mark, icon)
            frame.canvas.text(words, caption, Text.NOTE, align=LEFT)
            width = room.w / across
            for place, face in enumerate(heap):
                row, column = divmod(place, across)
                cell = Box(room.x + column * width, room.y + row * pitch, width, pitch)
                self._card(frame, face, place - heap.index(face), cell)

    def _card(self, frame: Frame, face: str, copy: int, cell: Box) -> None:
        choose = partial(self._try, face)
        frame.add(Control(f"{face}-{copy}", cell, choose, focusable=not copy, radius=10))
        if face == self._tried:
            frame.canvas.panel(cell.inset(-2), GOLD, INK, 10, 2)
        pieces.card(frame, card_named(face), cell.inset(_APART / 2))

    def _answer(self) -> None:
        self._answered = True

    def _show(self, label: str) -> None:
        self._case = label

    def _try(self, face: str) -> None:
        self._tried = face


def _grid(area: Box, *heaps: int) -> tuple[int, float]:
    """The fewest cards across with which both heaps fit, and the height of a row."""
    room = area.h - 8 - len(heaps) * (_CAPTION + 2 * _MARGIN)
    grids = ((across, (area.w - 2 * _MARGIN) / across / pieces.CARD) for across in count(5))
    return next((n, pitch) for n, pitch in grids if sum(ceil(h / n) for h in heaps) * pitch <= room)
