"""Durian's seats: each player's badge, inventory card and angry tokens."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame

from companion.art.colours import BLUSH, CREAM, GLADE, GOLD, INK, RED, SHADE, VEIL
from companion.core.roster import Player
from companion.core.words import _
from companion.games.durian.board_view import Asked, DurianBoard
from companion.games.durian.check_scene import CheckProgress, Step
from companion.games.durian.rules.actions import LEFT, Identify, NameRinger
from companion.games.durian.rules.cards import Card
from companion.games.durian.rules.phases import Phase
from companion.games.durian.screen import pieces
from companion.games.durian.screen.presenting import peek, place_awaited
from companion.screen import ROUND, Box, Control, Text
from companion.screen.motion import part, pop
from companion.screen.play import Play
from companion.screen.widgets import badge, number, phone_mark


def draw_seats(play: Play[DurianBoard], area: Box, show: CheckProgress) -> None:
    """Those who hold a card or wait for the next deal, and at the end all who have played.

    The dummy, if any, is the seat None.
    """
    frame, game = play.frame, play.match.board.game
    peeking = peek(play.situation)
    cards = (peeking[1] if peeking else game).inventory
    roster = play.match.roster
    shown = roster.order if play.shown.party else (*game.holders, *roster.present)
    seats: list[int | None] = [seat for seat in roster.order if seat in shown]
    if len(game.holders) < game.inventory_size:
        seats.append(None)
    for seat, box in zip(seats, area.columns(len(seats), 8, widest=290), strict=True):
        draw = partial(_seat, play, seat, cards, box, show)
        if game.check and not show.over:
            # The busiest frames of all, and no seat answers to input during them.
            inputs = play.match, frame.lobby, box, _turned(play, seat, show)
            frame.canvas.part(f"seat-{seat}", inputs, draw)
        else:
            draw()


def _turned(play: Play[DurianBoard], seat: int | None, show: CheckProgress) -> float:
    if not play.match.roster.people:  # Robots' cards have been face up all along.
        return 1
    holders = play.match.board.game.holders
    place = holders.index(seat) if seat in holders else 0
    cards = part(show.share(Step.ARRIVAL), 0.4, 1)
    return part(cards * len(holders), place, place + 1)


def _seat(
    play: Play[DurianBoard],
    seat: int | None,
    cards: Sequence[Card | None],
    box: Box,
    show: CheckProgress,
) -> None:
    player = Player(_("Dummy"), "dummy") if seat is None else play.players[seat]
    frame, winner = play.frame, play.shown.party and seat in play.match.winners
    fill = GOLD if winner else _highlight(play, seat, show)
    if fill:
        frame.canvas.plaque(box, fill)
    else:
        frame.canvas.panel(box, SHADE)
    portrait, name, spot, tokens = _places(box.inset(8, 6))
    badge(frame, player, portrait)
    if seat in play.match.roster.gone:
        frame.canvas.panel(portrait.shaped(), VEIL, radius=ROUND)
    frame.canvas.text(
        player.name, name, Text.NOTE if box.w > 230 else Text.SMALL, INK if fill else CREAM, LEFT
    )
    _inventory_card(play, seat, cards, spot.shaped(pieces.CARD), show)
    game = play.match.board.game
    if play.match.board.asked is Asked.WHOSE and game.place_of(seat) in game.tagless:
        frame.add(Control(f"whose-{seat}", box, Identify(seat), focusable=False))
    if seat is not None:
        _tokens(play, seat, tokens, show)
        _add_seat_control(play, seat, box, spot.shaped(pieces.CARD), show)
    phone_mark(frame, player, Box.around(box.at(0, 1), 38).moved(14, -14))
    if winner:
        frame.canvas.picture("crown", Box.around(portrait.at(0.5, 0), portrait.w * 0.6))


@lru_cache(maxsize=32)
def _places(seat: Box) -> tuple[Box, Box, Box, Box]:
    """For the badge, the name, the card and the tokens."""
    if seat.w > 214:
        heading, rest = seat.cut_top(50, 4)
        return *heading.cut_left(50, 5), *rest.cut_left(rest.h * pieces.CARD, 6)
    # A narrow seat gives the name its whole width.
    name, rest = seat.cut_top(36)
    row, tokens = rest.cut_top(76, 2)
    portrait, card = row.cut_left(row.w * 0.3, 2)
    return portrait.shaped(), name, card, tokens


def _highlight(play: Play[DurianBoard], seat: int | None, show: CheckProgress) -> str | None:
    match, game = play.match, play.match.board.game
    cursor = None if play.frame.at_menu else match.board.cursor
    if match.board.asked is Asked.WHOSE:
        own = game.place_of(seat)
        if own not in game.tagless:
            return None
        return GOLD if own == cursor else CREAM
    if (place := place_awaited(match)) is not None:
        return GOLD if game.place_of(seat) == place else None
    if seat is None:
        return None
    if game.check is None:
        return GOLD if seat == match.turn else None
    if not show.over:
        return None
    if match.phase is Phase.RINGER:
        if seat == cursor:
            return GOLD
        return CREAM if NameRinger(seat) in match.offers else None
    return BLUSH if seat == game.check.penalised else None


def _inventory_card(
    play: Play[DurianBoard],
    seat: int | None,
    cards: Sequence[Card | None],
    spot: Box,
    show: CheckProgress,
) -> None:
    frame, game = play.frame, play.match.board.game
    place = game.place_of(seat)
    dealt = frame.progress(f"dealt-{seat}", place is not None and game.is_dealt(place), 0.3)
    if place is None and not play.shown.party:
        frame.canvas.text(_("From the next deal"), spot, Text.SMALL, CREAM)
    elif place is None or not game.is_dealt(place):
        frame.canvas.panel(spot, GLADE, radius=10)
    elif game.check and seat is not None:
        turned = _turned(play, seat, show)
        with frame.canvas.zoomed(spot, abs(1 - 2 * turned), 1):
            pieces.card(frame, cards[place] if turned > 0.5 else None, spot)
    else:
        with frame.canvas.zoomed(spot, pop(dealt)):
            pieces.card(frame, cards[place], spot)
        if place in game.tagless:
            frame.canvas.picture("hand", spot.scaled(0.7))


def _tokens(play: Play[DurianBoard], seat: int, area: Box, show: CheckProgress) -> None:
    game = play.match.board.game
    tokens = (game.tokens if show.over else game.tokens_at_the_bell)[seat]
    *tiles, total = area.tiles(len(tokens) + 1, gap=2, tallest=54)
    for points, tile in zip(tokens, tiles, strict=True):
        pieces.angry_token(play.frame, points, tile)
    number(play.frame, sum(tokens), total, *((RED, CREAM) if tokens else ()))


def _needs_to_peek(play: Play[DurianBoard], seat: int) -> bool:
    """Not for a robot's seat or a phone's: its view would show the players their own cards."""
    roster = play.match.roster
    if play.match.over or seat in roster.gone or seat not in play.match.board.game.holders:
        return False
    # A phone from another evening counts only once it has been here.
    on_phone = any(g.person.id == play.players[seat].person for g in play.frame.lobby.guests)
    return len(roster.people) > 1 and not (play.players[seat].robot or on_phone)


def _add_seat_control(
    play: Play[DurianBoard], seat: int, box: Box, card: Box, show: CheckProgress
) -> None:
    frame, game = play.frame, play.match.board.game
    keys = (pygame.K_1 + seat,)
    if NameRinger(seat) in play.match.offers and show.over:
        frame.add(Control(f"seat-{seat}", box, NameRinger(seat), keys, focusable=False))
    elif play.simulated and game.check is None and _needs_to_peek(play, seat):
        frame.add(Control(f"peek-{seat}", box, keys=keys, hold=True))
        if not (frame.held or "").startswith("peek-"):
            hint = Box.around(card.centre, 70, 34)
            frame.canvas.panel(hint, INK)
            eye, key = hint.inset(8, 2).cut_left(30, 2)
            frame.canvas.picture("icon-eye", eye)
            frame.canvas.text(str(seat + 1), key, Text.SMALL, CREAM)
