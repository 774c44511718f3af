"""The manager's check, animated: he arrives, cards turn, gorillas strike, fruits are counted."""

from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from companion.art.colours import BLUSH, CREAM, GOLD, INK, LIME, RED, SHADE, WOOD
from companion.core.words import _
from companion.games.durian.board_view import DurianBoard, check_steps
from companion.games.durian.rules.actions import CaughtHolding
from companion.games.durian.rules.cards import FRUITS
from companion.games.durian.rules.check import Check
from companion.games.durian.rules.phases import Phase
from companion.games.durian.screen import pieces
from companion.games.durian.screen.orders import shelves
from companion.screen import LEFT, RIGHT, Box, Control, Frame, Text
from companion.screen.celebration import celebrate, ways_on
from companion.screen.motion import ease, part, pop
from companion.screen.play import Play
from companion.screen.widgets import GAP, badge, button


class CheckProgress(NamedTuple):
    """How far each step has come, from 0 to 1."""

    manager: float
    cards: float
    gorillas: float
    fruits: float

    @classmethod
    def of(cls, check: Check | None, until_reveal: int) -> "CheckProgress":
        if check is None:
            return cls(1, 1, 1, 1)
        ends = [0, *accumulate(check_steps(check))]
        return cls(*(part(ends[-1] - until_reveal, start, end) for start, end in pairwise(ends)))

    @property
    def over(self) -> bool:
        return self.fruits == 1


def draw_check(
    play: Play[DurianBoard], check: Check, show: CheckProgress, board: Box, counter: Box
) -> None:
    frame, party = play.frame, play.shown.party
    if party and frame.held != "tally":
        frame.canvas.panel(board, SHADE)
        celebrate(play, board.inset(60, GAP), FRUITS, "manager-calm")
    else:
        for place, (fruit, room) in enumerate(shelves(frame, board).items()):
            counted = part(show.fruits * len(FRUITS), place, place + 0.7)
            inputs = check, fruit, room, show.gorillas, counted
            frame.canvas.part(fruit, inputs, partial(_shelf, frame, *inputs))
    frame.canvas.panel(counter, SHADE)
    if show.over:
        _verdict(play, check, counter.inset(GAP))
    else:
        walk = (1 - ease(show.manager)) * counter.w
        frame.canvas.picture("manager", counter.shaped().scaled(0.85).moved(walk, 0))
    if party:
        spot = Box.around(board.at(0, 1), 60).moved(38, -40)
        button(frame, Control("tally", spot, hold=True), icon="icon-eye")


def _shelf(
    frame: Frame, check: Check, fruit: str, room: Box, struck: float, counted: float
) -> None:
    """Orders above and stock below, fruit for fruit, so that a shortfall sticks out."""
    canvas, tally = frame.canvas, check.tally
    ordered, stock = tally.ordered[fruit], tally.stock[fruit]
    cancelled = [
        gorilla
        for order, gorilla in zip(check.orders, tally.cancelled_by, strict=True)
        if gorilla and order.half.fruit == fruit
        for _pip in range(order.half.amount)
    ]
    mark, room = room.cut_right(58, 4)
    short = counted == 1 and fruit in tally.exceeded
    if counted == 1:
        canvas.panel(room.inset(-2, 0), BLUSH if short else LIME, radius=10)
        canvas.picture("cross" if short else "tick", mark)
    captions, room = room.inset(6, 0).cut_left(96)
    totals, room = room.cut_left(44, 10)
    for words, caption in zip((_("Orders"), _("Stock")), captions.rows(2), strict=True):
        canvas.text(words, caption, Text.CAPTION, WOOD, LEFT)
    asked = ordered + len(cancelled)
    side = room.h / 2
    pitch = min(side, (room.w - side) / max(asked, stock, 1))
    side = min(side, pitch * 1.6)

    def spot(line: int, n: int) -> Box:
        return Box(room.x + n * pitch, room.y + room.h * (0.25 + line / 2) - side / 2, side, side)

    upper, lower = totals.rows(2)
    canvas.text(str(ordered if struck else asked), upper, Text.LABEL, RED if short else INK, RIGHT)
    for n in range(asked):
        canvas.picture(fruit, spot(0, n), opacity=0.35 if struck and n >= ordered else 1)
    for n in range(ordered, ordered + round(len(cancelled) * struck)):
        canvas.picture("cross", spot(0, n).scaled(0.7))
    if struck and cancelled:
        with canvas.zoomed(spot(0, asked), pop(struck)):
            canvas.picture(cancelled[0], spot(0, asked))
    if counted:
        canvas.text(str(round(stock * counted)), lower, Text.LABEL, INK, RIGHT)
    for n in range(round(stock * counted)):
        canvas.picture(fruit, spot(1, n))


def _verdict(play: Play[DurianBoard], check: Check, area: Box) -> None:
    frame, match = play.frame, play.match
    buttons, area = area.cut_bottom(72, 8)
    sentence, picture_area = area.cut_bottom(104, 4)
    manager, outcome = picture_area.cut_left(picture_area.w * 0.44, 8)
    frame.canvas.picture("manager-angry" if check.tally.exceeded else "manager-calm", manager)
    frame.canvas.text(play.shown.verdict, sentence, Text.BODY, CREAM)
    if match.phase is Phase.RINGER:
        frame.canvas.picture("bell", outcome.scaled(0.8))
        frame.canvas.text(_("Who rang?"), buttons, Text.TITLE, GOLD)
        return
    if play.shown.party:
        ways_on(play, *buttons.columns(2, 8))
    elif not match.winners:
        play.ok_button(buttons.inset(70, 0), _("Next deal"))
    if CaughtHolding() in match.offers and not (play.simulated or check.held):
        spot, outcome = outcome.cut_bottom(72, 6)
        name = play.players[match.board.game.turn].name
        label = _("{name} was holding a card").format(name=name)
        button(frame, Control("was-holding", spot, CaughtHolding()), label)
    if check.penalised is not None and check.token:
        portrait, token = outcome.columns(2, -10)
        badge(frame, play.players[check.penalised], portrait)
        pieces.angry_token(frame, check.token, token)
