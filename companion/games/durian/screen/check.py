"""The picture of the manager's check. It follows the beats of the scene, as the voice does."""

from functools import partial
from math import pi, sin
from typing import NamedTuple

from companion.art.colours import BLUSH, CREAM, GOLD, INK, LIME, RED, SHADE, WOOD
from companion.core.words import _
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.check_scene import Beat, CheckProgress, Count, Step, counts
from companion.games.durian.rules.actions import CaughtHolding
from companion.games.durian.rules.cards import FRUITS
from companion.games.durian.rules.check import Check
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.story import GORILLA_NAMES
from companion.games.durian.screen import pieces
from companion.games.durian.screen.orders import shelves
from companion.screen import LEFT, RIGHT, Box, Control, Frame, Text
from companion.screen.celebration import celebrate, ways_on
from companion.screen.motion import ease, part, pop
from companion.screen.play import Play
from companion.screen.widgets import GAP, badge, button

# The share of a beat that its counting takes. The rest is for taking it in.
_COUNTING = 0.4
# The part of a twist in which the orders are crossed out.
_STRIKING = 0.3, 0.6


class _Shelf(NamedTuple):
    """How one fruit's shelf stands at this moment of the scene."""

    fruit: str
    # The manager is looking at it.
    in_focus: bool
    # How much of its stock is laid out, from 0 to 1.
    counted: float
    # For each cancelled fruit, the gorilla that has crossed it out so far.
    struck: tuple[str, ...]
    short: bool


def draw_check(
    play: Play[DurianBoard], check: Check, show: CheckProgress, board: Box, counter: Box
) -> None:
    frame, party = play.frame, play.shown.party
    if party and frame.held != "tally":
        frame.canvas.panel(board, SHADE)
        celebrate(play, board.inset(60, GAP), FRUITS, "manager-calm")
    else:
        rooms = shelves(frame, board)
        for count in counts(check):
            for fruit in count.fruits:
                inputs = check, _shelf_now(check, count, fruit, show), rooms[fruit]
                frame.canvas.part(fruit, inputs, partial(_shelf, frame, *inputs))
    frame.canvas.panel(counter, SHADE)
    if show.beat:
        _stage(frame, check, show.beat, show.shares[show.beat], counter.inset(GAP))
    else:
        _verdict(play, check, counter.inset(GAP))
    if party:
        spot = Box.around(board.at(0, 1), 60).moved(38, -40)
        button(frame, Control("tally", spot, hold=True), icon="icon-eye")


def _shelf_now(check: Check, count: Count, fruit: str, show: CheckProgress) -> _Shelf:
    by_gorillas = [
        gorilla
        for order, gorilla in zip(check.orders, check.tally.cancelled_by, strict=True)
        if gorilla and order.half.fruit == fruit
        for _pip in range(order.half.amount)
    ]
    struck = tuple(
        gorilla
        for n, gorilla in enumerate(by_gorillas)
        if part(show.share(Step.TWIST, gorilla), *_STRIKING) > n / len(by_gorillas)
    )
    counted = part(show.share(Step.STOCK, fruit), 0, _COUNTING)
    if not count.asked:
        counted = float(show.share(Step.ARRIVAL) == 1)
    twists = filter(None, check.tally.cancelled_by)
    is_final = all(show.share(Step.TWIST, gorilla) >= _STRIKING[1] for gorilla in twists)
    short = fruit in check.tally.exceeded if is_final else count.is_short
    return _Shelf(fruit, bool(show.beat and show.beat.counting == count), counted, struck, short)


def _shelf(frame: Frame, check: Check, shelf: _Shelf, room: Box) -> None:
    """Orders above and stock below, fruit for fruit, so that a shortfall sticks out."""
    canvas, fruit = frame.canvas, shelf.fruit
    wanted = sum(order.half.amount for order in check.orders if order.half.fruit == fruit)
    stock = check.tally.stock[fruit]
    standing = wanted - len(shelf.struck)
    mark, room = room.cut_right(58, 4)
    short = shelf.counted == 1 and shelf.short
    if shelf.counted == 1:
        canvas.panel(room.inset(-2, 0), BLUSH if short else LIME, radius=10)
        canvas.picture("cross" if short else "tick", mark)
    elif shelf.in_focus:
        canvas.panel(room.inset(-2, 0), GOLD, radius=10)
    if check.tally.mood.affects(fruit):  # Or the shelf would seem to be counted wrongly.
        reason, room = room.cut_right(64, 4)
        canvas.picture(check.tally.mood.picture, reason)
    captions, room = room.inset(6, 0).cut_left(96)
    totals, room = room.cut_left(44, 10)
    for words, caption in zip((_("Orders"), _("Stock")), captions.rows(2), strict=True):
        canvas.text(words, caption, Text.CAPTION, WOOD, LEFT)
    side = room.h / 2
    pitch = min(side, (room.w - side) / max(wanted, stock, 1))
    side = min(side, pitch * 1.6)

    def spot(line: int, n: int) -> Box:
        return Box(room.x + n * pitch, room.y + room.h * (0.25 + line / 2) - side / 2, side, side)

    upper, lower = totals.rows(2)
    canvas.text(str(standing), upper, Text.LABEL, RED if short else INK, RIGHT)
    for n in range(wanted):
        canvas.picture(fruit, spot(0, n), opacity=0.35 if n >= standing else 1)
    for n in range(standing, wanted):
        canvas.picture("cross", spot(0, n).scaled(0.7))
    if shelf.struck:
        canvas.picture(shelf.struck[0], spot(0, wanted))
    laid_out = round(stock * shelf.counted)
    canvas.text(str(laid_out) if shelf.counted else "?", lower, Text.LABEL, INK, RIGHT)
    for n in range(laid_out):
        canvas.picture(fruit, spot(1, n))


def _stage(frame: Frame, check: Check, beat: Beat, share: float, area: Box) -> None:
    """What the beat is about, large enough to be seen across the table."""
    if beat.step is Step.ARRIVAL:
        walk = part(share, 0, 0.5)
        stomp = abs(sin(3 * pi * walk)) * 24
        spot = area.shaped().scaled(0.85).moved((1 - ease(walk)) * area.w, -stomp)
        frame.canvas.picture("manager", spot)
        if (mood := check.tally.mood) is not Mood.CALM:
            frame.canvas.picture(mood.picture, area.cut_left(120)[0].cut_top(120)[0])
    elif beat.step in (Step.SHRUG, Step.TWIST):
        _gorilla(frame, beat, share, area)
    else:
        _count(frame, beat, share, area)


def _count(frame: Frame, beat: Beat, share: float, area: Box) -> None:
    canvas, count = frame.canvas, beat.counting
    manager, slate = area.columns(2, GAP)
    face, stock, colour = "manager", "?", INK
    if beat.step is Step.STOCK:
        face, colour = ("manager-angry", RED) if count.is_short else ("manager-calm", INK)
        stock = str(count.stock)
    tremble = 4 * sin(share * 40) if beat.step is Step.SUSPENSE else 0
    canvas.picture(face, manager.moved(tremble, 0))
    canvas.plaque(slate)
    rows = (_("Orders"), str(count.asked), INK), (_("Stock"), stock, colour)
    for (caption, figure, ink), row in zip(rows, slate.inset(GAP).rows(2, GAP), strict=True):
        words, row = row.cut_top(44)
        canvas.text(caption, words, Text.LABEL, WOOD)
        icons, number = row.columns(2)
        for fruit, icon in zip(count.fruits, icons.rows(len(count.fruits)), strict=True):
            canvas.picture(fruit, icon)
        canvas.text(figure, number, Text.LOGO, ink)


def _gorilla(frame: Frame, beat: Beat, share: float, area: Box) -> None:
    name, spot = area.cut_bottom(64, 8)
    with frame.canvas.zoomed(spot, pop(part(share, 0, 0.15))):
        frame.canvas.picture(beat.gorilla, spot)
    words = _(GORILLA_NAMES[beat.gorilla])
    if beat.cancelled:
        words += f"  \N{MINUS SIGN}{beat.cancelled}"
    frame.canvas.text(words, name, Text.TITLE, GOLD)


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
    elif not match.over:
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
