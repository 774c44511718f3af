"""Class mode: the cards that the class has not seen, sorted into safe and unsafe."""

from collections.abc import Iterable, Sequence
from functools import partial

import pygame

from companion.art.colours import BLUSH, INK, LIME, WOOD
from companion.core.offers import Offer
from companion.core.words import _
from companion.games.durian.robots import choices, outlook
from companion.games.durian.rules.actions import Flip
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.check import Order
from companion.games.durian.rules.odds import Outlook
from companion.games.durian.rules.story import half_name
from companion.games.durian.rules.view import DurianView
from companion.games.durian.screen import pieces
from companion.screen import LEFT, Box, Control, Frame, Go, Machine, Reaction, Scene, Text
from companion.screen.widgets import GAP, button, title_bar
from companion.session.view import View


class OddsScene(Scene):
    def __init__(self, view: DurianView, seat: int, offers: Iterable[Offer], revision: int) -> None:
        self._revision = revision
        # The answer stays hidden until the class has counted.
        self._answered = False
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
        return None if view.revision == self._revision else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        known, orders = self._cases[self._case]
        odds, unsafe = known.odds(orders), known.unsafe(orders)
        heading = _("Chance of too little stock: {unsafe} in {unseen} = {chance}").format(
            unsafe=odds.unsafe, unseen=odds.unseen, chance=f"{odds.chance:.0%}"
        )
        question = _("What is the chance of too little stock?")
        area = title_bar(frame, area, heading if self._answered else question)
        tabs, area = area.cut_bottom(76 if len(self._cases) < 5 else 150, GAP)
        faces = sorted(face for face, copies in known.unseen.items() for _copy in range(copies))
        left, right = area.columns(2, GAP)
        most = max(odds.unsafe, odds.unseen - odds.unsafe)
        size = left.inset(16).cut_top(60, 6)[1].tiles(most, pieces.CARD, gap=16)[0].h
        safe = _("Safe, if it is our card")
        _heap(frame, [face for face in faces if face not in unsafe], safe, left, size, LIME)
        short = _("Unsafe, if it is our card")
        _heap(frame, [face for face in faces if face in unsafe], short, right, size, BLUSH)
        *tiles, done = tabs.tiles(len(self._cases) + 1, 4, gap=10)
        for label, tile in zip(self._cases, tiles, strict=True):
            control = Control(label, tile, partial(self._show, label))
            button(frame, control, label, fill=INK if label == self._case else WOOD)
        reaction = Go.BACK if self._answered else self._answer
        words = _("Back to the game") if self._answered else _("Show the answer")
        button(frame, Control("next", done, reaction, (pygame.K_o,), default=True), words)

    def _answer(self) -> None:
        self._answered = True

    def _show(self, label: str) -> None:
        self._case = label


def _heap(frame: Frame, faces: Sequence[str], words: str, box: Box, size: float, fill: str) -> None:
    """Cards are one size in both heaps, so that the larger heap looks it."""
    frame.canvas.plaque(box, fill)
    caption, room = box.inset(16).cut_top(60, 6)
    mark, caption = caption.cut_left(60, 8)
    frame.canvas.picture("tick" if fill == LIME else "cross", mark)
    frame.canvas.text(words, caption, Text.NOTE, align=LEFT)
    tiles = room.tiles(len(faces), pieces.CARD, gap=16, tallest=size)
    for face, tile in zip(faces, tiles, strict=True):
        pieces.card(frame, card_named(face), tile)
