"""Monkeyland: the treat on the left, the lianas in the middle, the players on the right."""

from companion.art.colours import CREAM, LIME, SHADE
from companion.core.offers import TurnOver
from companion.core.words import _
from companion.games.monkeyland.board_view import Mix, MonkeylandBoard, RepairStep
from companion.games.monkeyland.rules.adventure import LEVELS, Twist
from companion.games.monkeyland.rules.options import has_tagged_tokens
from companion.games.monkeyland.rules.pieces import any_token
from companion.games.monkeyland.rules.position import Phase
from companion.games.monkeyland.screen import pieces
from companion.games.monkeyland.screen.lianas import draw_lianas
from companion.games.monkeyland.screen.players import draw_moves, draw_players
from companion.games.monkeyland.screen.presenting import is_treat_lingering
from companion.games.monkeyland.screen.river import draw_river
from companion.games.monkeyland.screen.teaching import TWIST_PICTURES, lesson
from companion.referee.inputs import Enter
from companion.screen import LEFT, ROUND, Box, Control, Drag, Reaction, Text
from companion.screen.celebration import celebrate, throw_confetti, ways_on
from companion.screen.figures import paint, paint_row
from companion.screen.motion import part, pop
from companion.screen.play import Play
from companion.screen.scenes.picker import ask_for
from companion.screen.widgets import GAP, button, number


def draw_monkeyland(play: Play[MonkeylandBoard], area: Box) -> None:
    terms = play.match.board.game.terms
    players, table = area.cut_right(310, GAP)
    if play.shown.party:
        _ending(play, table)
    else:
        _round(play, _crocodile_strip(play, table))
    if terms.level or (terms.team and not terms.crocodile):
        heading, players = players.cut_top(84, 8)
        (_level if terms.level else draw_moves)(play, heading)
    draw_players(play, play.tip_strip(players))


def _round(play: Play[MonkeylandBoard], area: Box) -> None:
    match = play.match
    # Two rows of lianas can be wider than they are tall.
    wide = area.h if match.board.game.lianas > 6 else area.h * 1.5
    side, lianas = area.cut_left(area.w - min(wide, area.w - 270) - GAP, GAP)
    draw_lianas(play, lianas)
    if match.board.repair:
        _repair(play, match.board.repair, side)
    elif match.phase is Phase.SETUP:
        _seating(play, side)
    elif match.phase is Phase.STORM and not is_treat_lingering(play.situation):
        spot, side = side.cut_bottom(92, GAP)
        play.ok_button(spot, _("Go on"))
        play.frame.canvas.picture("storm", side.shaped().scaled(0.9))
    else:
        _treat(play, side)


def _crocodile_strip(play: Play[MonkeylandBoard], area: Box) -> Box:
    """The round's lesson while the monkeys are seated, and then the river. Gives the room above."""
    game = play.match.board.game
    if game.slip_limit is None or game.slips_left is None:
        return area
    strip, area = area.cut_bottom(104, GAP)
    if play.match.phase is Phase.SETUP and (page := lesson(game.terms)):
        play.frame.canvas.plaque(strip, LIME)
        figures, words = strip.inset(GAP, 6).cut_left(270, GAP)
        paint_row(play.frame, page.figures, figures, 1)
        play.frame.canvas.text(page.words, words, Text.NOTE)
    else:
        draw_river(play, strip, game.slip_limit, game.slips_left)
    return area


def _level(play: Play[MonkeylandBoard], area: Box) -> None:
    canvas, terms = play.frame.canvas, play.match.board.game.terms
    canvas.panel(area, SHADE)
    pictures = ["map", *map(TWIST_PICTURES.__getitem__, terms.twists)]
    tiles = area.inset(8).columns(len(pictures), 4, widest=area.h)
    for picture, tile in zip(pictures, tiles, strict=True):
        canvas.picture(picture, tile)
    number(play.frame, terms.level or 0, Box.around(tiles[0].at(0.3, 0.4), 50))


def _ending(play: Play[MonkeylandBoard], area: Box) -> None:
    frame, game = play.frame, play.match.board.game
    frame.canvas.panel(area, SHADE, radius=30)
    buttons, scene = area.inset(20).cut_bottom(84, GAP)
    again = ""
    if game.terms.crocodile and not play.match.winners:
        fed = ("monkey-happy", "crocodile-snap", "basket", "monkey-jump")
        paint_row(frame, fed, scene, play.shown.party)
    elif game.terms.level:
        _prize(play, LEVELS[game.terms.level].sticker, scene)
        again = _("Next level") if game.terms.level + 1 in LEVELS else again
    else:
        confetti = [*map(pieces.fruit_figure, game.fruits_in_play)]
        celebrate(play, scene, confetti or ["leaf-1"], "monkey-happy")
    ways_on(play, *buttons.columns(2, GAP, 340), label=again)


def _prize(play: Play[MonkeylandBoard], sticker: str, area: Box) -> None:
    frame, share = play.frame, play.shown.party
    words, area = area.cut_bottom(64)
    frame.canvas.text(_("A sticker for everybody's album!"), words, Text.PROMPT, CREAM)
    throw_confetti(play, area, [*map(pieces.fruit_figure, play.match.board.game.fruits_in_play)])
    for across in (0.2, 0.8):
        frame.canvas.picture("monkey-happy", Box.around(area.at(across, 0.52), area.w * 0.22))
    disc = area.shaped().scaled(0.72)
    with frame.canvas.zoomed(disc, pop(part(share, 0, 0.6))):
        frame.canvas.picture(sticker, disc)


def _seating(play: Play[MonkeylandBoard], area: Box) -> None:
    frame, board = play.frame, play.match.board
    start, area = area.cut_bottom(92, GAP)
    play.ok_button(start, _("Start"))
    if play.simulated:
        spot, area = area.cut_bottom(72, GAP)
        button(frame, Control("mix", spot, Mix()), _("Mix"), "icon-shuffle")
    elif play.by_hand and board.monkeys:
        spot, area = area.cut_bottom(72, GAP)
        ask: Reaction = Enter(board.monkeys[0])
        if not board.game.terms.dealt:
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
    # The parrot has the token in his claws while a monkey that has missed is in the air.
    missed = game.last_leap and not game.last_leap.hit and play.situation.progress["leap"] < 1
    snatched = bool(missed) and Twist.PARROT in game.terms.twists
    is_hidden = lingering or snatched
    turned = frame.progress("treat", not is_hidden and (game.face_down, game.treats), 0.35)
    if lingering and board.shown_fruit:
        pieces.token(frame, board.shown_fruit, plate)
    elif snatched:
        frame.canvas.picture("frond", plate.scaled(0.5).moved(0, plate.h / 4))
        frame.canvas.picture("parrot", plate.scaled(0.8).moved(0, -plate.h / 10))
    elif game.treats:
        with frame.canvas.zoomed(plate, pop(turned)):
            paint(frame, pieces.treats_figure(game.treats), plate)
    elif game.face_down:
        frame.canvas.picture("frond", plate)


def _treat(play: Play[MonkeylandBoard], area: Box) -> None:
    frame, game = play.frame, play.match.board.game
    plate, area = area.cut_top(min(area.w, 300, area.h / 2), GAP)
    heap, turn = area.cut_top(min(84, area.h / 3), GAP)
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
