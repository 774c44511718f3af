"""Monkeyland's players: the heaps that they have won, or the team's moves."""

from companion.art.colours import CREAM, GOLD, INK, SHADE, VEIL
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.screen import pieces
from companion.games.monkeyland.screen.pieces import fruit
from companion.screen import LEFT, ROUND, Box, Text
from companion.screen.motion import pop
from companion.screen.play import Play
from companion.screen.widgets import badge, number

# A row this tall has its heap on a line of its own.
_ROOMY = 130
# A row lower than this has room only for the name and the score.
_CRAMPED = 56
# How much of a token shows from under the next.
_SHOWING = 0.75


def draw_players(play: Play[MonkeylandBoard], area: Box) -> None:
    frame, match = play.frame, play.match
    rows = area.rows(len(play.players), 8, tallest=240)
    for seat, row in zip(match.roster.order, rows, strict=True):
        won, lit = match.board.game.heaps[seat], seat == match.turn or seat in match.winners
        if row.h < _CRAMPED:
            won = ()
        if lit:
            frame.canvas.plaque(row, GOLD)
        else:
            frame.canvas.panel(row, SHADE)
        heading = heap = row.inset(8, 4)
        if row.h >= _ROOMY:
            heading, heap = row.inset(10, 8).cut_top(min(76, row.h * 0.4), 4)
        portrait, rest = heading.cut_left(min(heading.h, 76), 8)
        score, name = rest.cut_right(54, 4)
        if row.h < _ROOMY:
            name, heap = name.cut_top(name.h * 0.42 if won else name.h)
        badge(frame, play.players[seat], portrait)
        if seat in match.roster.gone:
            frame.canvas.panel(portrait.shaped(), VEIL, radius=ROUND)
        frame.canvas.text(play.players[seat].name, name, Text.LABEL, INK if lit else CREAM, LEFT)
        grown = pop(frame.progress(f"score-{seat}", match.scores[seat], 0.6))
        with frame.canvas.zoomed(score, grown):
            number(frame, match.scores[seat], score)
        tallest = min(heap.h, 92)
        room = heap.cut_left(heap.w - tallest * (1 - _SHOWING))[0]
        tiles = room.tiles(len(won), _SHOWING, tallest=tallest, centred=False)
        for treat, tile in zip(won, tiles, strict=True):
            # A small token would be mostly rim.
            (pieces.token if tile.h > 60 else fruit)(frame, treat, tile._replace(w=tile.h))


def draw_moves(play: Play[MonkeylandBoard], area: Box) -> None:
    canvas, best = play.frame.canvas, play.frame.view.moves_to_beat
    canvas.panel(area, SHADE)
    counts = [("monkey-jump", play.match.board.game.moves, CREAM)]
    counts += [("crown", best, GOLD)] if best else []
    for (picture, moves, colour), box in zip(
        counts, area.inset(10, 6).columns(len(counts), 8, widest=160), strict=True
    ):
        icon, figure = box.cut_left(60, 2)
        canvas.picture(picture, icon)
        canvas.text(str(moves), figure, Text.HEADING, colour)
