"""Monkeyland's lights. None of them depends on a fruit."""

from itertools import cycle

from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.rules.actions import Carry
from companion.games.monkeyland.rules.options import has_one_reader
from companion.games.monkeyland.rules.position import Phase
from companion.lights import palette as look
from companion.lights.palette import WAITING, Light
from companion.lights.scene import Lights, Moment, where_expected
from companion.referee.readers import liana_reader
from companion.sensing.signals import READERS, SLOT

_LANDING = Light(look.WHITE)
_HIT, _MISS = Light(look.GREEN, look.QUICK), Light(look.RED, look.SLOW)
_CHOICE = Light(look.YELLOW)
_MOVE = (Light(look.ORANGE, look.FROM), Light(look.ORANGE, look.TO))
_STORM = (Light(look.BLUE, look.TICK), Light(look.BLUE, look.TOCK))
_RAINBOW = (look.RED, look.ORANGE, look.YELLOW, look.GREEN, look.BLUE, look.VIOLET)
_PARTY = dict(zip(READERS, map(Light, cycle(_RAINBOW)), strict=False))


def lights(moment: Moment[MonkeylandBoard]) -> Lights:
    match, board = moment.match, moment.match.board
    leap = board.game.last_leap if board.shown_fruit and not board.repair else None
    if match.over and not leap:
        return _PARTY if match.winners else {}
    if has_one_reader(match.options):
        return {SLOT: _HIT if leap.hit else _MISS} if leap else where_expected(moment)
    if board.repair:
        return _way(*board.repair)
    shown = _next_step(moment)
    if leap and leap.hit:
        # The slot joins in, so that a hit differs from a miss even with no colour and no motion.
        return {liana_reader(leap.target): _HIT, **shown, SLOT: _HIT}
    return {liana_reader(leap.target): _MISS, **shown} if leap else shown


def _next_step(moment: Moment[MonkeylandBoard]) -> Lights:
    board, game = moment.match.board, moment.match.board.game
    match moment.match.phase, moment.request:
        case Phase.SETUP, _:
            return {**where_expected(moment), **_each(board.seat_choices, _CHOICE)}
        case Phase.STORM, _:
            return dict(zip(map(liana_reader, game.storms[-1].lianas), _STORM, strict=True))
        case Phase.TOKEN, _:
            return {SLOT: WAITING}
        case Phase.MOVE, Carry(source, target) if not board.landing:
            return _way(source, target)
        case Phase.MOVE, _ if game.free_liana:
            free = {liana_reader(game.free_liana): _LANDING if board.landing else WAITING}
            return {**_each(game.lianas_to_try, _CHOICE), **free}
    return {}


def _each(lianas: tuple[int, ...], light: Light) -> Lights:
    return dict.fromkeys(map(liana_reader, lianas), light)


def _way(source: int | None, target: int | None) -> Lights:
    ends = zip((source, target), _MOVE, strict=True)
    return {liana_reader(liana): light for liana, light in ends if liana}


LIGHTS = lights
