"""Add an order: which card and half, whose it was and, if play has gone on, who went last."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.art.badges import with_badges
from companion.art.colours import CREAM
from companion.core.words import _
from companion.games.durian.board_view import DurianBoard, PausedTap
from companion.games.durian.rules.actions import AddOrder
from companion.games.durian.rules.cards import Card
from companion.games.durian.screen import pieces
from companion.screen import Box, Control, Frame, Go, Machine, Reaction, Text
from companion.screen.scenes.picker import Question
from companion.screen.scenes.put_right import Mending
from companion.screen.widgets import GAP, badge, title_bar
from companion.session.commands import ThisWas
from companion.session.view import View


class AddOrderScene(Question):
    def __init__(self, cards: Sequence[Card], mending: Mending[DurianBoard]) -> None:
        super().__init__(mending.frame.view.revision)
        match, self._and_play_on = mending.match, mending.and_play_on
        self._match, self._held = match, match.board.game.held
        self._cards = sorted(cards, key=lambda card: not self._is_held(card))
        # The latest tap that was heard. One from before this scene is about something else.
        self._heard = match.board.paused_tap
        # The answers so far.
        self._tap: PausedTap | None = None
        self._order: tuple[Card, int] | None = None
        self._seat: int | None = None

    def follow(self, view: View, machine: Machine) -> Reaction:
        board = view.match.board if view.match else None
        tap = board.paused_tap if isinstance(board, DurianBoard) else None
        if tap is None or tap == self._heard:
            return super().follow(view, machine)
        self._start_again()
        self._heard = self._tap = tap
        self._revision = view.revision  # The match has noted that this card was shown.
        return self._choose(tap.card, tap.side) if tap.card and tap.side is not None else None

    def draw(self, frame: Frame, area: Box) -> None:
        frame.cue("tap", self._tap, "tap" if self._tap and self._tap.card else "refuse")
        if self._order and self._seat is not None:
            self._ask_who(frame, area, _("And who went last?"), "last", self._went_last)
        elif self._order:
            self._ask_who(frame, area, _("Whose order was it?"), "whose", self._belongs_to)
        elif self._tap and self._tap.card:
            area = self._ask(frame, area, _("Touch the half that was ordered."), self._start_again)
            self._offer(frame, self._tap.card, area.inset(60).shaped(pieces.CARD))
        else:
            words = _("Tap the card, or find it here and touch the half that was ordered.")
            if frame.view.simulated:
                words = _("Find the card, and touch the half that was ordered.")
            area = self._ask(frame, area, self._tap.refusal if self._tap else words, Go.BACK)
            tiles = area.inset(10).tiles(len(self._cards), pieces.CARD, gap=24, tallest=190)
            for card, tile in zip(self._cards, tiles, strict=True):
                self._offer(frame, card, tile)

    def _ask(self, frame: Frame, area: Box, question: str, back: Reaction) -> Box:
        frame.lines.append(question)
        return title_bar(frame, area, question, back)

    def _offer(self, frame: Frame, card: Card, box: Box) -> None:
        """One touch names both the card and its half."""
        pieces.card(frame, card, box)
        for side, half in enumerate(box.columns(2)):
            choose = partial(self._choose, card, side)
            frame.add(Control(f"{card.face}-{side}", half, choose, default=True, radius=12))

    def _ask_who(
        self, frame: Frame, area: Box, question: str, name: str, answer: Callable[[int], Reaction]
    ) -> None:
        assert self._order
        game, players = self._match.board.game, with_badges(self._match.players)
        card, side = self._order
        picture, area = self._ask(frame, area, question, self._start_again).cut_top(200, GAP)
        pieces.ordered_card(frame, card, side, picture.inset(10))
        tiles = area.inset(20).tiles(len(game.holders), 1.1, 24, tallest=240)
        for seat, tile in zip(game.holders, tiles, strict=True):
            choose, on_turn = partial(answer, seat), seat == game.turn
            frame.add(Control(f"{name}-{seat}", tile, choose, default=on_turn, once=True))
            frame.canvas.plaque(tile, CREAM)
            words, portrait = tile.inset(8).cut_bottom(48)
            badge(frame, players[seat], portrait)
            frame.canvas.text(players[seat].name, words, Text.LABEL)

    def _is_held(self, card: Card) -> bool:
        return self._held is not None and self._held.may_be(card)

    def _start_again(self) -> None:
        self._tap = self._order = self._seat = None

    def _choose(self, card: Card, side: int) -> Reaction:
        if self._is_held(card):  # The table knows whose that is.
            return self._add(AddOrder(card.name, side))
        self._order = card, side
        return None

    def _belongs_to(self, seat: int) -> Reaction:
        """If the table is still waiting for that player, theirs was the latest order."""
        self._seat = seat
        return self._went_last(seat) if seat == self._match.board.game.turn else None

    def _went_last(self, seat: int) -> Reaction:
        assert self._order
        card, side = self._order
        return self._add(AddOrder(card.name, side, self._seat, seat))

    def _add(self, order: AddOrder) -> Reaction:
        """A new tag is learned only now, so that Back leaves no wrong answer behind."""
        tag = self._tap.tag if self._tap else None
        return Go.BACK, self._and_play_on(ThisWas(tag, order.card, order) if tag else order)
