"""What can be put right in Monkeyland: the turn, a token and, with one reader, the seating."""

from functools import partial

import pygame

from companion.art.badges import with_badges
from companion.art.colours import CREAM, SHADE
from companion.core.words import _
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.rules.actions import FreeLiana, MoveToken
from companion.games.monkeyland.rules.options import has_one_reader, has_tagged_tokens
from companion.games.monkeyland.rules.pieces import any_token
from companion.games.monkeyland.rules.position import Phase
from companion.games.monkeyland.screen import pieces
from companion.screen import LEFT, Box, Control, Text
from companion.screen.scenes.put_right import Mending
from companion.screen.widgets import GAP, Item, number


def mend(mending: Mending[MonkeylandBoard]) -> None:
    match = mending.match
    mending.hint = _("Wrong turn, or wrong token? Touch that player.")
    mending.offer_turn(match.roster.present, match.turn)
    for seat, heap in enumerate(match.board.game.heaps):
        if heap:
            _offer_moving(mending, seat, heap[-1])
    if has_one_reader(match.options) and match.phase in (Phase.TOKEN, Phase.MOVE):
        mending.pieces = partial(_lianas, mending)
    if has_tagged_tokens(match.options):
        fruits = match.board.game.fruits_in_play or mending.frame.sets.contents(match.game)
        mending.offer_retiring(_("Lost token"), map(any_token, fruits))


def _offer_moving(mending: Mending[MonkeylandBoard], giver: int, fruit: str) -> None:
    players = with_badges(mending.match.players)
    takers = [
        Item(f"to-{n}", players[n].name, f"badge-{players[n].badge}", MoveToken(giver, n))
        for n in mending.match.roster.present
        if n != giver
    ]
    if takers:
        ask = mending.ask(_("Whose token is it?"), pieces.token_figure(fruit), takers)
        mending.seat_fixes[giver].append(Item("move-token", _("Move a token"), "frond", ask))


def _lianas(mending: Mending[MonkeylandBoard], area: Box) -> None:
    """Once the free one is known, the referee calls for the monkeys, liana by liana."""
    frame, game = mending.frame, mending.match.board.game
    caption, room = area.inset(60, 0).cut_left(340, GAP)
    words = _("To seat the monkeys again, touch the liana that is really free.")
    frame.canvas.text(words, caption, Text.LABEL, CREAM, LEFT)
    for liana, cell in pieces.liana_cells(game.lianas, room).items():
        answer = mending.and_play_on(FreeLiana(liana))
        frame.add(Control(f"free-{liana}", cell, answer, (pygame.K_0 + liana,)))
        frame.canvas.panel(cell, SHADE)
        frame.canvas.picture("liana", cell.scaled(0.94))
        if liana != game.free_liana:
            frame.canvas.picture("monkey", cell.scaled(0.94))
        number(frame, liana, Box.around(cell.at(0.16, 0.16), 38))
