"""Durian's seats: each player's badge, inventory card and angry tokens."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame

from companion.art.colours import BLUSH, CREAM, GLADE, GOLD, INK, RED, SHADE
from companion.core.game import Player, lone_human
from companion.core.words import _
from companion.games.durian.rules.actions import NameRinger
from companion.games.durian.rules.cards import Card
from companion.games.durian.rules.state import Phase
from companion.games.durian.rules.view import DurianView
from companion.games.durian.screen import pieces
from companion.games.durian.screen.check import CheckProgress
from companion.games.durian.view import DurianBoard
from companion.screen import LEFT, Box, Control
from companion.screen.motion import part, pop
from companion.screen.play import Play
from companion.screen.widgets import badge, number, phone_mark


def draw_seats(play: Play[DurianBoard], area: Box, show: CheckProgress, crowned: bool) -> None:
    frame, game = play.frame, play.match.board.game
    cards = _cards_in_sight(play)
    for seat, box in enumerate(area.columns(game.inventory_size, 8, widest=290)):
        draw = partial(_seat, play, seat, cards, box, show, crowned)
        if game.check and not show.over:
            # The busiest frames of all, and no seat answers to input during them.
            inputs = play.match, frame.lobby, box, _turned(play, seat, show)
            frame.canvas.part(seat, inputs, draw)
        else:
            draw()


def _turned(play: Play[DurianBoard], seat: int, show: CheckProgress) -> float:
    return part(show.cards * len(play.players), seat, seat + 1)


def _seat(
    play: Play[DurianBoard],
    seat: int,
    cards: Sequence[Card | None],
    box: Box,
    show: CheckProgress,
    crowned: bool,
) -> None:
    player = play.players[seat] if seat < len(play.players) else Player(_("Dummy"), "dummy")
    frame, winner = play.frame, crowned and seat in play.match.winners
    fill = GOLD if winner else _highlight(play, seat, show)
    if fill:
        frame.canvas.plaque(box, fill)
    else:
        frame.canvas.panel(box, SHADE)
    portrait, name, spot, tokens = _places(box.inset(8, 6))
    badge(frame, player, portrait)
    frame.canvas.text(player.name, name, 30 if box.w > 230 else 26, INK if fill else CREAM, LEFT)
    _inventory_card(play, seat, cards, spot.shaped(pieces.CARD), show)
    if seat < len(play.players):
        _tokens(play, seat, tokens, show)
        _add_seat_control(play, seat, box, spot.shaped(pieces.CARD), show)
    phone_mark(frame, player, Box.around(box.at(0, 1), 38).moved(14, -14))
    if winner:
        frame.canvas.picture("crown", Box.around(portrait.at(0.5, -0.12), portrait.w * 0.8))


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


def _cards_in_sight(play: Play[DurianBoard]) -> Sequence[Card | None]:
    for seat, player in enumerate(play.players):
        if play.simulated and play.frame.held == f"peek-{seat}" and (seen := seat_game(play, seat)):
            play.headline = _("Only {name} may look!").format(name=player.name)
            return seen.inventory
    # Robots do not look at the screen, so one person among them needs no secrecy.
    alone = lone_human(play.players)
    seen = None if alone is None else seat_game(play, alone)
    return (seen or play.match.board.game).inventory


def seat_game(play: Play[DurianBoard], seat: int) -> DurianView | None:
    seen = play.frame.seat_view(seat)
    current = seen and seen.records == play.match.records
    return seen.board.game if seen and current and isinstance(seen.board, DurianBoard) else None


def _highlight(play: Play[DurianBoard], seat: int, show: CheckProgress) -> str | None:
    match, game = play.match, play.match.board.game
    if match.phase is Phase.DEAL:
        return GOLD if seat == len(game.inventory) else None
    if match.phase is Phase.INVENTORY:
        return GOLD if seat in game.unscanned[:1] else None
    if game.check is None:
        return GOLD if seat == match.turn else None
    if not show.over:
        return None
    if match.phase is Phase.RINGER:
        return GOLD if seat == match.board.cursor else CREAM if seat < len(play.players) else None
    return BLUSH if seat == game.check.penalised else None


def _inventory_card(
    play: Play[DurianBoard], seat: int, cards: Sequence[Card | None], spot: Box, show: CheckProgress
) -> None:
    frame, game = play.frame, play.match.board.game
    dealt = frame.progress(f"dealt-{seat}", seat < len(cards), 0.3)
    if seat >= len(cards):
        frame.canvas.panel(spot, GLADE, radius=10)
    elif game.check and seat < len(play.players):
        turned = _turned(play, seat, show)
        with frame.canvas.zoomed(spot, abs(1 - 2 * turned), 1):
            pieces.card(frame, cards[seat] if turned > 0.5 else None, spot)
    else:
        with frame.canvas.zoomed(spot, pop(dealt)):
            pieces.card(frame, cards[seat], spot)
        if seat in game.unscanned:
            frame.canvas.picture("hand", spot.scaled(0.7))


def _tokens(play: Play[DurianBoard], seat: int, area: Box, show: CheckProgress) -> None:
    game = play.match.board.game
    spoiler = game.check.token if game.check and not show.over else None
    tokens = [points for points in game.tokens[seat] if points != spoiler]
    *tiles, total = area.tiles(len(tokens) + 1, gap=2, tallest=54)
    for points, tile in zip(tokens, tiles, strict=True):
        pieces.angry_token(play.frame, points, tile)
    number(play.frame, sum(tokens), total, *((RED, CREAM) if tokens else ()))


def _needs_to_peek(play: Play[DurianBoard], seat: int) -> bool:
    """Not for a robot's seat or a phone's: its view would show the players their own cards."""
    people = [n for n, player in enumerate(play.players) if not player.robot]
    on_phone = play.frame.lobby.state_of(play.players[seat].phone) in ("here", "away")
    return not people or (seat in people and len(people) > 1 and not on_phone)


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
            frame.canvas.text(str(seat + 1), key, 26, CREAM)
