"""Durian: the orders on the left, the counter on the right, the seats along the bottom."""

import pygame

from companion.art.colours import CREAM, GLADE, GOLD, SHADE
from companion.core.game import ANY_COPY
from companion.core.offers import TurnOver
from companion.core.words import _
from companion.games.durian.board_view import (
    Asked,
    DurianBoard,
)
from companion.games.durian.check_scene import CheckProgress
from companion.games.durian.rules.actions import LEFT, RIGHT, Place, Ring
from companion.games.durian.rules.cards import FRUITS, card_named
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.story import mood_rule
from companion.games.durian.screen import pieces
from companion.games.durian.screen.check import draw_check
from companion.games.durian.screen.orders import draw_orders
from companion.games.durian.screen.presenting import SIDES, is_in_doubt, place_awaited
from companion.games.durian.screen.put_right import ask_about_held_card
from companion.games.durian.screen.seats import draw_seats
from companion.referee.inputs import UNREADABLE, Enter, Press
from companion.screen import ROUND, Box, Control, Drag, Frame, Reaction, Text
from companion.screen.celebration import celebrate, ways_on
from companion.screen.key_hints import BELL_KEYS, key_cap
from companion.screen.motion import pop
from companion.screen.play import Play
from companion.screen.scenes.picker import ask_for
from companion.screen.widgets import GAP, button, number
from companion.sensing.signals import Button


def draw_durian(play: Play[DurianBoard], area: Box) -> None:
    frame, game = play.frame, play.match.board.game
    check = game.check
    if is_in_doubt(play.situation):
        ask_about_held_card(play, area)
        return
    seats, table = area.cut_bottom(176, GAP)
    counter, orders = table.cut_right(500, GAP)
    column, middle = counter.cut_right(150, GAP)
    turn, *twist, bell = column.rows(2 if game.mood is Mood.CALM else 3, 8)
    show = CheckProgress.of(play.match.board.scene, play.situation.until_reveal)
    if check:
        draw_check(play, check, show, orders, counter)
        if not show.over:
            # A second ring must not skip the animation.
            frame.add(Control("bell", bell, keys=BELL_KEYS, focusable=False))
    elif play.match.over:  # It was ended early.
        frame.canvas.panel(table, SHADE)
        buttons, podium = table.inset(60, GAP).cut_bottom(76, 8)
        celebrate(play, podium, FRUITS, "manager-calm")
        ways_on(play, *buttons.columns(2, GAP, 300))
    else:
        orders = play.tip_strip(orders)
        if twist and not (game.turns or game.held):
            _announcement(frame, game.mood, orders)
        else:
            draw_orders(play, orders)
        for spot in twist:
            frame.canvas.plaque(spot.shaped(), CREAM)
            frame.canvas.picture(game.mood.picture, spot.shaped().scaled(0.82))
        _counter(play, middle)
        if play.shown.turn is None and place_awaited(play.match) is not None:
            frame.canvas.picture("badge-dummy", turn)
        play.player_on_turn(turn)
        _bell(play, bell)
    draw_seats(play, seats, show)


def _announcement(frame: Frame, mood: Mood, area: Box) -> None:
    """It stands where the orders will, until the first card is drawn."""
    frame.canvas.plaque(area)
    words, pictures = area.inset(20, GAP).cut_bottom(110, 4)
    manager, twist = pictures.columns(2)
    frame.canvas.picture("manager", manager)
    frame.canvas.picture(mood.picture, twist.scaled(0.9))
    frame.canvas.text(mood_rule(mood), words, Text.PROMPT)


def _bell(play: Play[DurianBoard], area: Box) -> None:
    frame, disc = play.frame, area.shaped()
    live = Ring() in play.match.offers
    ring = Press(Button.BELL)
    # A real table has a bell of its own, and a stray press must not leave the focus on this one.
    focusable = live and play.simulated
    frame.add(Control("bell", disc, ring, BELL_KEYS, focusable=focusable, radius=ROUND))
    if live:
        frame.canvas.plaque(disc, CREAM, ROUND)
    else:
        frame.canvas.panel(disc, SHADE, radius=ROUND)
    frame.canvas.picture("bell", disc.scaled(0.74).moved(0, -6), opacity=1 if live else 0.4)
    key_cap(frame, disc, pygame.K_F8)


def _counter(play: Play[DurianBoard], area: Box) -> None:
    frame, game, phase = play.frame, play.match.board.game, play.match.phase
    frame.canvas.panel(area, SHADE)
    facts, area = area.inset(GAP).cut_bottom(84, 8)
    marks, spot = area.cut_bottom(52, 8)
    spot = spot.shaped(pieces.CARD)
    drawn = frame.progress("drawn", game.held, 0.3)
    if play.match.board.asked:
        _unsure_card(play, spot, marks, facts)
        return
    if game.held is None or place_awaited(play.match) is not None:
        _pile(play, spot, marks)
    else:
        with frame.canvas.zoomed(spot, pop(drawn)):
            pieces.card(frame, game.held, spot)
        if Place(LEFT) in play.match.offers:
            _sides(play, spot, marks)
        elif phase is Phase.FLIP:
            frame.canvas.text(_("Flip an order"), marks, Text.NOTE, CREAM)
    _pile_and_stake(play, facts)


def _unsure_card(play: Play[DurianBoard], spot: Box, marks: Box, below: Box) -> None:
    """It may be somebody's inventory, so it stays face down."""
    pieces.card(play.frame, None, spot)
    if play.match.board.asked is Asked.WHOSE:
        return
    if play.match.phase is Phase.DEAL:
        button(play.frame, Control("no", marks, Press(Button.LEFT), focusable=False), _("No"))
    else:
        _sides(play, spot, marks)
    yes = Control("yes", below.inset(0, 4), Press(Button.OK), focusable=False)
    button(play.frame, yes, _("Yes"))


def _faces(play: Play[DurianBoard], title: str) -> Reaction:
    """Every face of the deck: leaving out those that are used up would tell what was dealt."""
    cards = map(card_named, play.match.board.game.deck)
    in_order = sorted(cards, key=lambda card: (card.is_gorilla, card.face))
    return ask_for(play.frame, title, (card.face + ANY_COPY for card in in_order))


def _pile(play: Play[DurianBoard], spot: Box, caption: Box) -> None:
    frame, phase = play.frame, play.match.phase
    if phase is Phase.INVENTORY:
        frame.canvas.picture("manager", spot)
        ask = _faces(play, _("Which card could not be scanned?"))
        button(frame, Control("reveal", caption, ask, default=True), _("Enter the card"))
        return
    for depth in reversed(range(min(3, play.match.board.game.pile_size))):
        pieces.card(frame, None, spot.scaled(0.94).moved(5 * depth - 5, 5 * depth - 5))
    if play.simulated:
        drag = Drag("card-back", lambda point: TurnOver())
        play.offer(Control("pile", spot, TurnOver(), default=True, drag=drag))
    elif play.by_hand and phase is Phase.DEAL:
        play.offer(Control("pile", spot, Enter(UNREADABLE), default=True))
    elif play.by_hand:
        play.offer(Control("pile", spot, _faces(play, _("Which card was drawn?")), default=True))
    if phase is Phase.DEAL:
        words = _("It cannot be scanned") if play.by_hand else _("Dealing")
    else:
        words = _("Time is up!") if play.match.board.overdue else _("Draw a card")
    frame.canvas.text(words, caption, Text.NOTE, CREAM)


def _sides(play: Play[DurianBoard], card: Box, marks: Box) -> None:
    """Under each half, the mark of its button on the table."""
    canvas = play.frame.canvas
    column = card._replace(h=marks.y + marks.h - card.y)
    for side, box in zip((LEFT, RIGHT), column.columns(2), strict=True):
        choose = Press(SIDES[side])
        play.frame.add(Control(("left", "right")[side], box, choose, focusable=False))
        mark = box.cut_bottom(marks.h)[0].inset(10, 2)
        canvas.plaque(mark, GOLD, ROUND)
        pieces.side_mark(play.frame, side, mark.inset(9))


def _pile_and_stake(play: Play[DurianBoard], area: Box) -> None:
    """The cards left, the gorillas drawn, and the token at stake."""
    frame, game = play.frame, play.match.board.game
    frame.canvas.panel(area, GLADE, radius=16)
    pile, rest = area.inset(8, 6).cut_left(104)
    stake, gorillas = rest.cut_right(rest.h, 4)
    pieces.card(frame, None, pile.cut_left(80)[0])
    number(frame, game.pile_size, pile.cut_right(52)[0])
    for gorilla, tile in zip(game.gorillas, gorillas.tiles(len(game.gorillas)), strict=True):
        frame.canvas.picture(gorilla.face, tile)
    pieces.angry_token(frame, game.next_token, stake)
