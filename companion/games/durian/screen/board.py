"""Durian: the orders on the left, the counter on the right, the seats along the bottom."""

from dataclasses import replace
from enum import StrEnum
from functools import partial

import pygame

from companion.art.colours import CREAM, GLADE, GOLD, SHADE
from companion.core.clock import SECOND
from companion.core.game import ANY_COPY
from companion.core.offers import TurnOver
from companion.core.words import _
from companion.games.durian.board_view import (
    Asked,
    DurianBoard,
    asks_about_held_card,
    prompt_without_cards,
)
from companion.games.durian.rules.actions import LEFT, RIGHT, Place, Ring
from companion.games.durian.rules.cards import FRUITS, card_named
from companion.games.durian.rules.phases import Phase
from companion.games.durian.screen import pieces
from companion.games.durian.screen.calls import call_last_turn
from companion.games.durian.screen.check import CheckProgress, draw_check
from companion.games.durian.screen.odds import OddsScene
from companion.games.durian.screen.orders import draw_orders
from companion.games.durian.screen.put_right import ask_about_held_card, mend_durian
from companion.games.durian.screen.seats import draw_seats, place_awaited
from companion.games.durian.screen.teaching import tip
from companion.referee.inputs import UNREADABLE, Enter, Pause, Press
from companion.screen import ROUND, Box, Control, Drag, Open, Reaction, Text
from companion.screen.celebration import announce_winners, celebrate, party_progress
from companion.screen.coach import coach
from companion.screen.key_hints import key_cap
from companion.screen.motion import pop
from companion.screen.play import Play
from companion.screen.scenes.put_right import put_right
from companion.screen.widgets import GAP, Item, button, number
from companion.sensing.signals import Button

# So soon after an order, left or right is that press again, and must not move the focus.
_ECHO = SECOND
# A reader that types has all the letters, but no ID holds F8.
_BELL_KEYS = (pygame.K_b, pygame.K_F8)
_SIDES = (Button.LEFT, Button.RIGHT)


def draw_durian(play: Play[DurianBoard], area: Box) -> None:
    frame, game = play.frame, play.match.board.game
    doubt = asks_about_held_card(play.match, play.simulated)
    check = None if doubt else game.check
    seats, table = area.cut_bottom(176, GAP)
    counter, orders = table.cut_right(500, GAP)
    column, middle = counter.cut_right(150, GAP)
    turn, bell = column.rows(2, GAP)
    frame.referee_buttons = () if doubt else _referee_buttons(play)
    if play.simulated:
        play.prompt = prompt_without_cards(play.match)
    show = CheckProgress.of(check, frame.view.until_reveal(frame.now))
    if not show.over:
        frame.redraw_in(0)
    party = party_progress(
        play, show.over and bool(play.match.winners) and not doubt, after=4.5 if check else 0
    )
    rung = game.check is not None or play.match.phase is Phase.INVENTORY
    frame.cue("bell", rung, "bell")
    frame.cue("step", play.match.records, None if rung else "tap")
    frame.cue("verdict", check is not None and show.over, None if party else "verdict")
    # A check that the empty pile brings on comes in the same moment as the last order.
    if not (play.match.rewound or game.held) and not (rung and game.pile_size):
        frame.lines += call_last_turn(game, play.match.roster.names)
    if doubt:
        ask_about_held_card(play, area)
        return
    if show.over and not play.match.roster.ended_early:
        play.put_right = put_right(mend_durian)
    if check:
        draw_check(play, check, show, party, orders, counter)
        if not show.over:
            # A second ring must not skip the animation.
            frame.add(Control("bell", bell, keys=_BELL_KEYS, focusable=False))
    elif play.match.winners:  # It was ended early.
        frame.canvas.panel(table, SHADE)
        buttons, podium = table.inset(60, GAP).cut_bottom(76, 8)
        celebrate(play, podium, FRUITS, "manager-calm", party)
        announce_winners(play, *buttons.columns(2, GAP, 300))
    else:
        draw_orders(play, coach(play, tip, orders))
        _counter(play, middle)
        _whose_moment(play, turn)
        _bell(play, bell)
        if play.match.lesson:
            _ask_the_class(play)
    if frame.at_menu:
        play.prompt = _("Press OK for the pause menu.")
    draw_seats(play, seats, show, crowned=bool(party))


def _whose_moment(play: Play[DurianBoard], box: Box) -> None:
    """The player whom the prompt names. In the deal, that is whoever gets the next card."""
    game = play.match.board.game
    if (place := place_awaited(play)) is not None:
        play.match = replace(play.match, turn=game.seat_at(place))
        if play.match.turn is None:
            play.frame.canvas.picture("badge-dummy", box)
    play.player_on_turn(box)


def _referee_buttons(play: Play[DurianBoard]) -> tuple[Button, ...]:
    match, frame = play.match, play.frame
    if frame.at_menu:
        return _SIDES
    if match.board.cursor is not None or match.board.asked:
        return (*_SIDES, Button.OK)
    just_ordered = match.phase is Phase.DRAW and match.board.game.turns and not match.rewound
    echo_ends_in = _ECHO - match.turn_time.read(frame.now)
    if just_ordered and not match.paused and echo_ends_in > 0:
        frame.redraw_in(echo_ends_in)
        return _SIDES
    return _SIDES if match.phase is Phase.SIDE else ()


def _ask_the_class(play: Play[DurianBoard]) -> None:
    match, seat = play.match, play.match.roster.sole_viewer
    questions: dict[StrEnum, str] = {
        Phase.DRAW: _("Hands up: who would ring the bell?"),
        Phase.SIDE: _("Hands up: which side shall we order?"),
        Phase.FLIP: _("Hands up: which order shall we flip?"),
    }
    if seat is None or seat != match.turn or match.phase not in questions or match.board.asked:
        return
    if match.board.game.orders or match.board.game.held:
        play.prompt = questions[match.phase]
    game = match.board.game
    if {*map(game.seat_at, game.unscanned)} <= {seat}:
        odds = partial(OddsScene, game, seat, match.offers, play.frame.view.revision)
        reveal = Item("odds", _("Odds"), "icon-eye", lambda: Open(odds()))
        play.aside = reveal._replace(keys=(pygame.K_o,))
        # Paused, or the table's buttons would make the move behind the odds.
        play.moves_from_pause.append(reveal._replace(reaction=(Pause(), reveal.reaction)))


def _bell(play: Play[DurianBoard], area: Box) -> None:
    frame, disc = play.frame, area.shaped()
    live = Ring() in play.match.offers
    ring = Press(Button.BELL)
    # A real table has a bell of its own, and a stray press must not leave the focus on this one.
    focusable = live and play.simulated
    frame.add(Control("bell", disc, ring, _BELL_KEYS, focusable=focusable, radius=ROUND))
    if live:
        play.moves_from_pause.append(Item("ring", _("Ring the bell"), "bell", ring))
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
    if game.held is None or place_awaited(play) is not None:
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
    return play.ask_for(title, (card.face + ANY_COPY for card in in_order))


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
        choose = Press(_SIDES[side])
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
