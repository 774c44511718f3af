"""Monkeyland: the treat on the left, the lianas in the middle, the players on the right."""

from companion.art.colours import CREAM, SHADE
from companion.core.offers import TurnOver
from companion.core.words import _
from companion.games.monkeyland.board_view import Mix, MonkeylandBoard, RepairStep
from companion.games.monkeyland.rules.options import has_tagged_tokens, is_team_game
from companion.games.monkeyland.rules.pieces import any_token
from companion.games.monkeyland.rules.state import Phase
from companion.games.monkeyland.screen import pieces
from companion.games.monkeyland.screen.lianas import draw_lianas
from companion.games.monkeyland.screen.players import draw_moves, draw_players
from companion.games.monkeyland.screen.presenting import is_treat_lingering
from companion.referee.inputs import Enter
from companion.screen import LEFT, ROUND, Box, Control, Drag, Text
from companion.screen.celebration import celebrate, ways_on
from companion.screen.motion import pop
from companion.screen.play import Play
from companion.screen.scenes.picker import ask_for
from companion.screen.widgets import GAP, button


def draw_monkeyland(play: Play[MonkeylandBoard], area: Box) -> None:
    match, game = play.match, play.match.board.game
    players, table = area.cut_right(310, GAP)
    side, lianas = table.cut_left(table.w - min(table.h, table.w - 270) - GAP, GAP)
    if play.shown.party:
        play.frame.canvas.panel(table, SHADE, radius=30)
        buttons, picture_area = table.inset(20).cut_bottom(84, GAP)
        confetti = [*map(pieces.fruit_figure, game.fruits_in_play)]
        celebrate(play, picture_area, confetti or ["leaf-1"], "monkey-happy")
        ways_on(play, *buttons.columns(2, GAP, 300))
    else:
        draw_lianas(play, lianas)
        if match.board.repair:
            _repair(play, match.board.repair, side)
        elif match.phase is Phase.SETUP:
            _seating(play, side)
        else:
            _treat(play, side)
    if is_team_game(match.options):
        tally, players = players.cut_top(84, 8)
        draw_moves(play, tally)
    draw_players(play, play.tip_strip(players))


def _seating(play: Play[MonkeylandBoard], area: Box) -> None:
    frame, board = play.frame, play.match.board
    start, area = area.cut_bottom(92, GAP)
    play.ok_button(start, _("Start"))
    if play.simulated:
        spot, area = area.cut_bottom(72, GAP)
        button(frame, Control("mix", spot, Mix()), _("Mix"), "icon-shuffle")
    elif play.by_hand:
        spot, area = area.cut_bottom(72, GAP)
        ask = ask_for(play.frame, _("Which monkey sits down next?"), board.monkeys)
        button(frame, Control("seat-monkey", spot, ask), _("Seat a monkey"), "icon-hand")
    if play.simulated or not (board.boxed_fruits and has_tagged_tokens(play.match.options)):
        frame.canvas.picture("monkey-happy", area.shaped().scaled(0.8))
        return
    frame.canvas.panel(area, SHADE)
    caption, area = area.inset(GAP).cut_top(76, 6)
    frame.canvas.text(_("These tokens stay in the box"), caption, Text.NOTE, CREAM)
    tiles = area.tiles(len(board.boxed_fruits), gap=GAP, tallest=150)
    for name, tile in zip(board.boxed_fruits, tiles, strict=True):
        pieces.token(frame, name, tile)
        frame.canvas.picture("cross", Box.around(tile.at(0.86, 0.84), tile.w * 0.4))


def _repair(play: Play[MonkeylandBoard], step: RepairStep, area: Box) -> None:
    spot, area = area.cut_bottom(80, GAP)
    if play.by_hand and step.target:
        back, area = area.cut_bottom(80, GAP)
        control = Control("it-is-back", back, Enter(f"liana-{step.target}"), default=True)
        button(play.frame, control, _("It is back"), "icon-hand")
    play.ok_button(spot, _("Leave as is"))
    play.frame.canvas.picture("monkey-puzzled", area.shaped().scaled(0.9))


def _treat_token(play: Play[MonkeylandBoard], plate: Box) -> None:
    frame, board, game = play.frame, play.match.board, play.match.board.game
    lingering = is_treat_lingering(play.situation)
    turned = frame.progress("treat", not lingering and (game.face_down, game.treat), 0.35)
    if lingering and board.shown_fruit:
        pieces.token(frame, board.shown_fruit, plate)
    elif game.treat:
        with frame.canvas.zoomed(plate, pop(turned)):
            pieces.token(frame, game.treat, plate)
    elif game.face_down:
        frame.canvas.picture("frond", plate)


def _treat(play: Play[MonkeylandBoard], area: Box) -> None:
    frame, game = play.frame, play.match.board.game
    plate, area = area.cut_top(min(area.w, 300), GAP)
    heap, turn = area.cut_top(84, GAP)
    plate = plate.shaped()
    _treat_token(play, plate)
    if TurnOver() in play.match.offers and play.simulated:
        drag = Drag("frond", lambda point: TurnOver())
        play.offer(Control("token", plate, TurnOver(), default=True, drag=drag, radius=ROUND))
    elif TurnOver() in play.match.offers and play.by_hand:
        ask = ask_for(play.frame, _("Which token was turned?"), map(any_token, game.fruits_in_play))
        play.offer(Control("token", plate, ask, default=True, radius=ROUND))
    stack, count = Box.around(heap.centre, 200, heap.h).cut_left(116, 10)
    for n in range(min(3, game.face_down)):
        frame.canvas.picture("frond", Box(stack.x + 18 * n, stack.y, 80, stack.h))
    if game.face_down:
        frame.canvas.text(str(game.face_down), count, Text.TITLE, CREAM, LEFT)
    play.player_on_turn(turn)
