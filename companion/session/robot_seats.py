"""Robots in a live match. They press buttons for themselves, but have no hands for real pieces."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from companion.classroom.cast import Cast
from companion.classroom.robots import ROBOTS
from companion.core.clock import SECOND
from companion.core.game import Header
from companion.core.offers import Gesture, Offer
from companion.core.words import _
from companion.referee.base import Referee
from companion.session.commands import Command
from companion.session.timeline import Timer
from companion.session.view import RobotPlan, View

# After an undo the robot waits, or it would repeat its move before a second undo could come.
_AFTER_UNDO = 5 * SECOND
_TRY_AGAIN_IN = SECOND


class RobotSeats:
    def __init__(self, send: Callable[[Command], None], simulated: bool) -> None:
        self._send, self._simulated = send, simulated
        # The revision for which the robot on turn has made up its mind.
        self._planned_at: int | None = None
        self._plan: RobotPlan | None = None
        self._command: Command | None = None
        self._due: int | None = None
        self._cast = Cast(may_print=True)
        self._cast_for: Header | None = None

    def plan(self, referee: Referee[Any], revision: int, now: int) -> Timer | None:
        """Let the robot on turn make up its mind. It moves when the timer expires."""
        if referee.match.header is not self._cast_for:
            self._cast.close()
            self._cast_for = referee.match.header
        seat = None if referee.paused else referee.state.on_turn
        robot = seat is not None and referee.state.roster.players[seat].robot
        if not (seat is not None and robot and (offers := referee.view(seat).offers)):
            self._planned_at = self._plan = self._due = None
        elif self._planned_at != revision:
            self._planned_at = revision
            self._decide(referee, seat, offers, now)
        return None if self._due is None else Timer(self._due, self._move)

    def show(self, view: View) -> View:
        warnings = (*view.warnings, *map(str, self._cast.faults))
        return replace(view, robot_plan=self._plan, warnings=warnings)

    def _move(self, now: int) -> None:
        assert self._command
        self._due = now + _TRY_AGAIN_IN
        self._send(self._command)

    def _decide(
        self, referee: Referee[Any], seat: int, offers: Mapping[Offer, Command], now: int
    ) -> None:
        header = referee.match.header
        robots, player = ROBOTS[header.game], referee.state.roster.players[seat]
        known = robots.view(referee.state, seat)
        random = Random(f"{header.seed}/{len(referee.match.steps)}")
        offer = self._cast.robot(header.game, player).choose(known, seat, [*offers], random)
        text, delay = robots.announce(known, offer)
        self._command, self._due = offers[offer], None
        if isinstance(offer, Gesture) and not self._simulated:
            self._plan = RobotPlan(text.format(name=player.name), offer)
            return
        if isinstance(offer, Gesture) or not text:
            text = _("{name} is thinking…")
        self._plan = RobotPlan(text.format(name=player.name))
        delay, limit = _AFTER_UNDO if referee.rewound else delay, header.turn_seconds
        self._due = now + (min(delay, int(limit * SECOND / 3)) if limit else delay)
