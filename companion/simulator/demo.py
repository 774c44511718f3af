"""A match that plays itself, with the same gestures and presses as people at the screen."""

from random import Random

from companion.clock import MILLISECOND, SECOND
from companion.games.base import Header, Player
from companion.games.setup import make_header
from companion.referee.inputs import Choose, Press
from companion.referee.view import DurianBoard, MatchView, MonkeylandBoard
from companion.sensing.signals import Button
from companion.session.commands import Carry, Command, TurnOver
from companion.simulator.stage import Stage

PLAYERS = (Player("Ana"), Player("Bo"), Player("Cy"))
_BEAT = 1_500 * MILLISECOND
# Time to take in a jump, or to watch the manager's check.
_LINGER = {"move": 3 * SECOND, "ringer": 10 * SECOND, "next-game": 10 * SECOND}
_RECALL = 0.8


def demo_header(game: str, seed: int) -> Header:
    options = {"tokens": "screen"} if game.casefold() == "monkeyland" else {}
    return make_header(game, PLAYERS, options, seed=seed)


class Demo:
    """Sees only the shared screen's view. It stops at the match's end."""

    def __init__(self, stage: Stage, seed: int) -> None:
        self._stage = stage
        self._random = Random(seed)
        self._likings: dict[int, str] = {}
        self._seen_revision = -1
        stage.after(_BEAT, self._beat)

    def _beat(self) -> None:
        view = self._stage.session.view
        match, delay = view.match, _BEAT
        if match and view.revision != self._seen_revision:
            self._seen_revision = view.revision
            self._watch(match)
            delay = _LINGER.get(match.phase, _BEAT) - _BEAT
        elif match and not match.paused and (command := self._choose(match)):
            self._stage.session.send(command)
        self._stage.after(delay, self._beat)

    def _watch(self, match: MatchView[object]) -> None:
        board = match.board
        if isinstance(board, MonkeylandBoard) and board.shown_fruit and board.game.last_leap:
            self._likings.pop(board.game.last_leap.source, None)
            if self._random.random() < _RECALL:
                self._likings[board.game.last_leap.target] = board.shown_fruit

    def _choose(self, match: MatchView[object]) -> Command | None:
        match match.phase, match.board:
            case "move", MonkeylandBoard(game=game, occupied=occupied) if game.free_liana:
                lianas = sorted(occupied - {game.barred_liana})
                known = [liana for liana in lianas if self._likings.get(liana) == game.treat]
                unknown = [liana for liana in lianas if liana not in self._likings]
                return Carry(self._random.choice(known or unknown or lianas), game.free_liana)
            case "draw", DurianBoard(game=game):
                ordered = sum(order.half.amount for order in game.orders)
                nervous = game.may_ring and ordered > self._random.uniform(3, 8)
                return Press(Button.BELL) if nervous else TurnOver()
            case "side", _:
                return Press(self._random.choice([Button.LEFT, Button.RIGHT]))
            case "ringer", DurianBoard(cursor=int(seat)):
                return Choose(seat)
            case (("setup" | "flip" | "next-game"), _):
                return Press(Button.OK)
            case (("token" | "deal"), _):
                return TurnOver()
        return None
