"""Monkeyland: the treat on the left, the lianas in the middle, the players on the right."""

from companion.games.monkeyland.pieces import any_token
from companion.referee.inputs import Enter
from companion.referee.view import MonkeylandBoard, RepairStep
from companion.screen import pieces
from companion.screen.boards.celebration import celebrate
from companion.screen.boards.lianas import draw_lianas
from companion.screen.boards.play import Play
from companion.screen.controls import Control, Drag
from companion.screen.motion import part, pop
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import LEFT, ROUND
from companion.screen.paint.colours import CREAM, GOLD, INK, SHADE
from companion.screen.widgets import GAP, badge, button, fruit, number
from companion.session.commands import Mix, TurnOver
from companion.words import _

Monkeyland = Play[MonkeylandBoard]


def draw_monkeyland(play: Monkeyland, area: Box) -> None:
    match, game = play.match, play.match.board.game
    players, table = area.cut_right(310, GAP)
    side, lianas = table.cut_left(table.w - min(table.h, table.w - 270) - GAP, GAP)
    # The last jump has its moment before the party starts.
    party = part(play.frame.progress("party", bool(match.winners), 2.8), 0.5, 1)
    if match.winners and party:
        celebrate(play, table, game.fruits_in_play, party)
    else:
        if match.winners:
            play.frame.skippable = True
        draw_lianas(play, lianas)
        if match.board.repair:
            _repair(play, match.board.repair, side)
        elif match.phase == "setup":
            _seating(play, side)
        else:
            _treat(play, side)
    _players(play, players)


def _seating(play: Monkeyland, area: Box) -> None:
    frame, board = play.frame, play.match.board
    start, area = area.cut_bottom(92, GAP)
    play.ok_button(start, _("Start"))
    if play.simulated:
        spot, area = area.cut_bottom(72, GAP)
        button(frame, Control("mix", spot, Mix()), _("Mix"), "icon-shuffle")
    elif play.by_hand:
        spot, area = area.cut_bottom(72, GAP)
        ask = play.ask_for(_("Which monkey sits down next?"), board.monkeys)
        button(frame, Control("seat-monkey", spot, ask), _("Seat a monkey"), "icon-hand")
    if not board.boxed_fruits:
        frame.canvas.picture("monkey-happy", area.shaped().scaled(0.8))
        return
    frame.canvas.panel(area, SHADE)
    caption, area = area.inset(GAP).cut_top(76, 6)
    frame.canvas.text(_("These tokens stay in the box"), caption, 30, CREAM)
    tiles = area.tiles(len(board.boxed_fruits), gap=GAP, tallest=150)
    for name, tile in zip(board.boxed_fruits, tiles, strict=True):
        pieces.token(frame, name, tile)
        frame.canvas.picture("cross", Box.around(tile.at(0.86, 0.84), tile.w * 0.4))


def _repair(play: Monkeyland, step: RepairStep, area: Box) -> None:
    spot, area = area.cut_bottom(80, GAP)
    if play.by_hand and step.target:
        back, area = area.cut_bottom(80, GAP)
        control = Control("it-is-back", back, Enter(f"liana-{step.target}"), default=True)
        button(play.frame, control, _("It is back"), "icon-hand")
    play.ok_button(spot, _("Leave as is"))
    play.frame.canvas.picture("monkey-puzzled", area.shaped().scaled(0.9))


def _treat(play: Monkeyland, area: Box) -> None:
    frame, game = play.frame, play.match.board.game
    plate, area = area.cut_top(min(area.w, 300), GAP)
    heap, turn = area.cut_top(84, GAP)
    plate = plate.shaped()
    turned = part(frame.progress("treat", game.face_down, 0.9), 0.5, 1)
    if turned < 1 or (game.face_down and not game.treat):
        frame.canvas.picture("frond", plate)
    if game.treat and turned:
        pieces.token(frame, game.treat, plate.scaled(pop(turned)))
    if play.match.phase == "token" and play.simulated:
        drag = Drag("frond", lambda point: TurnOver())
        play.offer(Control("token", plate, TurnOver(), default=True, drag=drag, radius=ROUND))
    elif play.match.phase == "token" and play.by_hand:
        ask = play.ask_for(_("Which token was turned?"), map(any_token, game.fruits_in_play))
        play.offer(Control("token", plate, ask, default=True, radius=ROUND))
    stack, count = Box.around(heap.centre, 200, heap.h).cut_left(116, 10)
    for n in range(min(3, game.face_down)):
        frame.canvas.picture("frond", Box(stack.x + 18 * n, stack.y, 80, stack.h))
    if game.face_down:
        frame.canvas.text(str(game.face_down), count, 54, CREAM, LEFT)
    play.player_on_turn(turn)


def _players(play: Monkeyland, area: Box) -> None:
    frame, match = play.frame, play.match
    for seat, row in enumerate(area.rows(len(play.players), 8, tallest=150)):
        lit = seat == match.turn or seat in match.winners
        if lit:
            frame.canvas.plaque(row, GOLD)
        else:
            frame.canvas.panel(row, SHADE)
        portrait, rest = row.inset(8, 5).cut_left(min(row.h - 10, 84), 8)
        score, rest = rest.cut_right(56, 4)
        won = match.board.game.heaps[seat]
        name, heap = rest.cut_top(min(46, rest.h * 0.46) if won else rest.h)
        badge(frame, play.players[seat], portrait)
        frame.canvas.text(
            play.players[seat].name, name, 36 if row.h > 100 else 32, INK if lit else CREAM, LEFT
        )
        grown = frame.progress(f"score-{seat}", match.scores[seat], 0.6)
        number(frame, match.scores[seat], score.shaped().scaled(pop(grown)))
        for treat, tile in zip(won, heap.tiles(len(won), tallest=46, centred=False), strict=True):
            fruit(frame, treat, tile)
