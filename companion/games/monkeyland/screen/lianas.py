"""The lianas as they lie on the table, and the monkeys on them."""

from functools import partial
from math import dist, pi, sin

import pygame

from companion.art.colours import CREAM, GLADE, GOLD, INK, RED, SHADE, SPROUT, VEIL, WATER
from companion.games.monkeyland.board_view import MonkeylandBoard, RepairStep
from companion.games.monkeyland.rules.actions import Carry
from companion.games.monkeyland.rules.position import Leap, Phase
from companion.games.monkeyland.screen.pieces import fruit, liana_cells
from companion.games.monkeyland.screen.presenting import FLIGHT, leap_on_show, lit_lianas
from companion.referee.inputs import Enter
from companion.screen import ROUND, Box, Control, Drag, Frame, Reaction
from companion.screen.motion import ease, part, pop
from companion.screen.paint.box import Point, between
from companion.screen.play import Play
from companion.screen.widgets import number

Cells = dict[int, Box]

_SWAP_SECONDS = 1.2


def draw_lianas(play: Play[MonkeylandBoard], area: Box) -> None:
    frame, board = play.frame, play.match.board
    cells = liana_cells(board.game.lianas, area)
    landed = play.situation.progress["leap"]
    leap, lit = leap_on_show(play.situation), lit_lianas(play.situation)
    storms, blowing = board.game.storms, play.match.phase is Phase.STORM
    blown = frame.progress("storm", len(storms) - 1 if blowing else len(storms), _SWAP_SECONDS)
    swapping = storms[-1].lianas if storms and (blowing or blown < 1) else ()
    flying = () if blowing or board.game.terms.dealt else swapping
    for liana, cell in cells.items():
        free = liana == (board.repair.target if board.repair else board.game.free_liana)
        ground = WATER if liana in swapping else GOLD if liana in lit else GLADE if free else SHADE
        frame.canvas.panel(cell, ground, GOLD if free else None, line=5)
        frame.canvas.picture("liana", cell.scaled(0.94))
        away = frame.dragged == f"liana-{liana}" or liana in (*flying, leap and leap.target)
        if liana in board.eager:
            frame.canvas.picture("monkey-jump", cell.scaled(0.8).moved(0, -cell.h * 0.08))
        elif liana in board.occupied and not away:
            resting = liana == board.game.barred_liana and not board.repair
            monkey = "monkey-asleep" if liana == board.game.asleep else "monkey"
            frame.canvas.picture(monkey, cell.scaled(0.94), opacity=0.55 if resting else 1)
        elif liana == board.landing:
            frame.canvas.picture("monkey-jump", cell.scaled(0.9), opacity=0.7)
        if lit and liana not in lit and not free:
            frame.canvas.panel(cell, VEIL)
        if liana in board.seat_choices:
            name = f"liana-{liana}"
            play.offer(Control(name, cell, Enter(name), (pygame.K_0 + liana,), default=True))
        number(frame, liana, Box.around(cell.at(0.12, 0.12), 42))
    if leap:
        _leap(play, leap, cells, area.centre, landed)
    if swapping and landed == 1:
        _storm(play, cells[swapping[0]], cells[swapping[1]], None if blowing else ease(blown))
    if board.repair:
        _point_the_way(play, board.repair, cells)
    elif play.match.phase is Phase.MOVE:
        if (plan := frame.view.robot_plan) and isinstance(plan.request, Carry) and landed == 1:
            _point_the_way(play, RepairStep(plan.request.source, plan.request.target), cells)
        _offer_monkeys(play, cells)


def _leap(
    play: Play[MonkeylandBoard], leap: Leap, cells: Cells, middle: Point, share: float
) -> None:
    frame, cell = play.frame, cells[leap.target].scaled(0.94)
    if (flown := part(share, 0, FLIGHT)) < 1:
        x, y = between(cells[leap.source].centre, cell.centre, ease(flown))
        frame.canvas.picture("monkey-jump", Box.around((x, y - 70 * sin(pi * flown)), cell.w))
        return
    if shown := play.match.board.shown_fruit:
        # Larger than its liana, to be learnt from across the room, and leaning to the middle.
        disc = Box.around(between(cell.centre, middle, 0.17), cell.w * 1.5)
        with frame.canvas.zoomed(disc, pop(part(share, FLIGHT, 1))):
            _reveal(frame, shown, leap.hit, disc)


def _storm(play: Play[MonkeylandBoard], one: Box, other: Box, flown: float | None) -> None:
    """Arrows both ways, and then the two monkeys, or their hidden fruits, pass each other."""
    canvas, dealt = play.frame.canvas, play.match.board.game.terms.dealt
    middle, share = between(one.centre, other.centre, 0.5), flown or 0
    for start, end, bow in ((one, other, -50), (other, one, 50)):
        spot = Box.around(between(start.centre, end.centre, share), start.w)
        spot = spot.moved(0, bow * sin(pi * share))
        if dealt:
            canvas.picture("frond", spot.scaled(0.5).moved(0, spot.h * 0.2))
        elif flown is not None:
            canvas.picture("monkey-jump", spot)
    for end in (one, other) if flown is None else ():
        trim = 0.12 * end.w / dist(middle, end.centre)
        canvas.arrow(middle, between(end.centre, middle, trim), GOLD, 24)


def _reveal(frame: Frame, shown: str, hit: bool, disc: Box) -> None:
    canvas = frame.canvas
    canvas.panel(disc, SPROUT if hit else RED, INK, ROUND, 4)
    canvas.panel(disc.scaled(0.82), CREAM, INK, ROUND)
    fruit(frame, shown, disc.scaled(0.66))
    monkey, mark = (Box.around(disc.at(across, 0.83), disc.w * 0.38) for across in (0.17, 0.83))
    canvas.picture("monkey-happy" if hit else "monkey-puzzled", monkey.scaled(1.15))
    canvas.panel(mark, CREAM, INK, ROUND)
    canvas.picture("tick" if hit else "cross", mark.scaled(0.74))


def _point_the_way(play: Play[MonkeylandBoard], step: RepairStep, cells: Cells) -> None:
    canvas = play.frame.canvas
    source, target = (cells.get(liana or 0) for liana in step)
    if source and target:
        trim = 0.22 * source.w / dist(source.centre, target.centre)
        ends = (between(source.centre, target.centre, share) for share in (trim, 1 - trim / 2))
        canvas.arrow(next(ends), next(ends), GOLD, 32)
    elif target:
        canvas.picture("monkey", target.scaled(0.94), opacity=0.45)
        canvas.arrow(target.at(0.5, 0), target.at(0.5, 0.55), GOLD, 32)
    elif source:
        canvas.picture("cross", source.scaled(0.6))


def _offer_monkeys(play: Play[MonkeylandBoard], cells: Cells) -> None:
    game = play.match.board.game
    for liana, cell in cells.items():
        if game.free_liana is None or liana == game.free_liana:
            continue
        name, keys = f"liana-{liana}", (pygame.K_0 + liana,)
        # A monkey that is not on offer can still be picked, to be told why not.
        jump = Carry(liana, game.free_liana)
        likely = jump in play.match.offers and liana in (game.lianas_to_try or cells)
        if play.simulated and play.situation.progress["leap"] < 1:
            # Another jump now would hide a fruit that the rules count as shown.
            play.offer(Control(name, cell, default=likely))
        elif play.simulated:
            drag = Drag("monkey-jump", partial(_drop, liana, cells))
            play.offer(Control(name, cell, jump, keys, default=likely, drag=drag))
        elif play.by_hand:
            play.offer(Control(name, cell, Enter(name), keys, default=likely))


def _drop(source: int, cells: Cells, point: Point) -> Reaction:
    others = (liana for liana, cell in cells.items() if liana != source and cell.holds(point))
    return next((Carry(source, target) for target in others), None)
