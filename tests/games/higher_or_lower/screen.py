"""The board, the cards and the picture guide."""

from collections.abc import Iterator

from companion.art.colours import CREAM, GOLD
from companion.core.offers import TurnOver
from companion.core.options import Options
from companion.core.sets import Sets
from companion.core.words import _
from companion.screen import Text
from companion.screen.celebration import celebrate, ways_on
from companion.screen.figures import THEN, Page, winner
from companion.screen.frame import Control, Frame
from companion.screen.paint.box import Box
from companion.screen.play import GameScreen, Play
from companion.screen.scenes.picker import ask_for
from companion.screen.widgets import GAP, badge, button

from .rules import CARDS, Board, Guess, Phase, number_on

_CARD_SHAPE = 1.4


def board(play: Play[Board], area: Box) -> None:
    players, area = area.cut_right(300, GAP)
    buttons, table = area.cut_bottom(92, GAP)
    left, right = buttons.columns(2, GAP, 340)
    clock, players = players.cut_top(150, GAP)
    play.player_on_turn(clock)
    _players(play, players)
    if play.match.winners:
        celebrate(play, table, ["up-and-down"], "monkey-happy")
        ways_on(play, left, right)
        return
    _cards(play, *table.columns(2, 2 * GAP))
    if play.match.phase is Phase.GUESS:
        lower, higher = play.match.offers[Guess(False)], play.match.offers[Guess(True)]
        button(play.frame, Control("lower", left, lower, focusable=False), _("Lower"))
        button(play.frame, Control("higher", right, higher, focusable=False), _("Higher"))


def _cards(play: Play[Board], shown: Box, hidden: Box) -> None:
    match, hidden = play.match, hidden.shaped(_CARD_SHAPE)
    if match.board.face_up:
        card(play.frame, match.board.face_up, shown)
    play.frame.canvas.picture("card-back", hidden, 1 if match.phase is Phase.GUESS else 0.3)
    if TurnOver() in match.offers and play.simulated:
        play.offer(Control("pile", hidden, TurnOver(), default=True))
    elif TurnOver() in match.offers and play.by_hand:
        ask = ask_for(
            play.frame, _("Which card is next? The guesser looks away."), match.board.unseen
        )
        play.offer(Control("pile", hidden, ask, default=True))


def _players(play: Play[Board], area: Box) -> None:
    canvas = play.frame.canvas
    for seat, row in enumerate(area.rows(len(play.players), GAP, tallest=100)):
        canvas.plaque(row, GOLD if seat == play.match.turn else CREAM)
        portrait, rest = row.inset(10).cut_left(70, 6)
        score, name = rest.cut_right(50)
        badge(play.frame, play.players[seat], portrait)
        canvas.text(play.players[seat].name, name, Text.NOTE)
        canvas.text(str(play.match.scores[seat]), score, Text.HEADING)


def card(frame: Frame, name: str, box: Box) -> None:
    face = box.shaped(_CARD_SHAPE)
    frame.canvas.plaque(face)
    frame.canvas.text(str(number_on(name)), face, face.h * 0.6)


def card_name(sets: Sets, name: str) -> str:
    return _("Card {number}").format(number=number_on(name))


def guide(options: Options, simulated: bool) -> Iterator[Page]:
    words = _("The cards run from 1 to {last}. Is the next one higher, or lower?")
    yield Page(words.format(last=CARDS.of(options)), ("card-back", THEN, "up-and-down"))
    yield Page(_("Whoever is right most often wins."), ("tick", THEN, winner))


SCREEN = GameScreen(board, card, card_name, guide)
