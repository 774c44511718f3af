"""Robots in a live match. They press buttons for themselves, but have no hands for real pieces."""

from random import Random
from typing import Any

from companion.classroom.memory import Rememberer, sightings
from companion.classroom.robots import find_robot
from companion.core.clock import MILLISECOND, SECOND
from companion.core.words import _
from companion.games.durian.actions import Flip, Place, Ring
from companion.games.durian.story import half_name
from companion.referee.base import Referee
from companion.referee.inputs import PickOrder, Press
from companion.referee.view import DurianBoard, MonkeylandBoard
from companion.sensing.signals import Button
from companion.session.commands import Carry, Command, TurnOver
from companion.session.view import RobotPlan

# Long enough for people to follow: a jump's fruit shows for 3 s.
_THINKING = {"token": 2 * SECOND, "move": 3_500 * MILLISECOND, "draw": 2 * SECOND}
_CHOOSING = 2_500 * MILLISECOND
# Time for another undo, which would otherwise never get past the robot's move.
_AFTER_UNDO = 5 * SECOND
_TRY_AGAIN_IN = SECOND

_Plan = tuple[Command | None, RobotPlan | None]


class RobotSeats:
    def __init__(self, simulated: bool) -> None:
        self.word: RobotPlan | None = None
        # When `act` is next due.
        self.due: int | None = None
        self._simulated = simulated
        self._situation: object = None
        self._command: Command | None = None

    def follow(self, referee: Referee[Any] | None, revision: int, now: int) -> None:
        if referee is None or not referee.match.header.players[referee.state.turn].robot:
            self._situation = self.word = self.due = None
            return
        waiting_for = referee.view().prompt.waiting_for
        if self._situation == (revision, waiting_for):
            return
        self._situation = revision, waiting_for
        self._command, self.word = self._plan(referee, waiting_for)
        delay = _AFTER_UNDO if referee.rewound else _THINKING.get(waiting_for, _CHOOSING)
        limit = referee.match.header.turn_seconds
        hurried = min(delay, int(limit * SECOND / 3)) if limit else delay
        self.due = now + hurried if self._command else None

    def act(self, now: int) -> Command:
        assert self._command
        self.due = now + _TRY_AGAIN_IN
        return self._command

    def _plan(self, referee: Referee[Any], waiting_for: str) -> _Plan:
        header, seat = referee.match.header, referee.state.turn
        name, robot = header.names[seat], find_robot(header.game, header.players[seat].robot)
        random = Random(f"{header.seed}/{len(referee.match.steps)}")
        board = referee.view(seat).board
        thinking = RobotPlan(_("{name} is thinking…").format(name=name))

        def by_hand(gesture: Command, request: str, liana: int | None = None) -> _Plan:
            asking = RobotPlan(request.format(name=name, liana=liana), liana)
            return (gesture, thinking) if self._simulated else (None, asking)

        if waiting_for == "token":
            return by_hand(TurnOver(), _("Turn a token for {name}."))
        if waiting_for == "move":
            assert isinstance(robot, Rememberer) and isinstance(board, MonkeylandBoard)
            liana = robot.choose(board.game, sightings(referee.match.steps), random)
            request = _("Move the monkey on liana {liana} for {name}.")
            return by_hand(Carry(liana, board.game.free_liana or 0), request, liana)
        if waiting_for not in ("draw", "side", "flip"):
            return None, None
        assert not isinstance(robot, Rememberer) and isinstance(board, DurianBoard)
        game = board.game
        match robot.choose(game, seat, random):
            case Ring():
                return Press(Button.BELL, seat), thinking
            case Place(side) if game.held:
                words = _("{name} orders {half}.").format(
                    name=name, half=half_name(game.held.halves[side])
                )
                return Press((Button.LEFT, Button.RIGHT)[side], seat), RobotPlan(words)
            case Flip(order):
                words = _("{name} flips the order of {half}.")
                half = half_name(game.orders[order].half)
                return PickOrder(order), RobotPlan(words.format(name=name, half=half))
        return by_hand(TurnOver(), _("Draw a card for {name}."))
