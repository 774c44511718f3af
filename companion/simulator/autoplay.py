"""What the simulated table does by itself: it deals, moves the pieces, and hosts a demo."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from enum import StrEnum
from functools import partial
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from companion.classroom.robots import ROBOTS, one_of_each_kind
from companion.core.clock import MILLISECOND, SECOND
from companion.core.game import Game, Header, State
from companion.core.match import Match, S
from companion.core.offers import Action, Gesture, Offer, TurnOver
from companion.core.registry import Part
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.referee.match_view import MatchView
from companion.sensing.signals import SLOT
from companion.sensing.taps import SAME_TAP_WITHIN
from companion.session.commands import Command
from companion.session.view import View
from companion.simulator.simulation import Simulation, tag_of

CHORE_DELAY = 300 * MILLISECOND
_TAP_TIME = 150 * MILLISECOND
# Long enough for the same piece to count as a new tap.
_LIFT_TIME = SAME_TAP_WITHIN + 100 * MILLISECOND
# For a piece that a faulty slot did not read.
_TRY_AGAIN_IN = 1_500 * MILLISECOND
_READING_TIME = 3 * SECOND
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Chore(NamedTuple):
    gesture: Gesture
    delay: int = CHORE_DELAY


class Dealer(ABC, Generic[S]):
    """One match's pieces. It only moves them: the referee hears of that from the readers."""

    # In a demo, for each phase that waits for a person: what to send, and after how long.
    hosting: ClassVar[Mapping[StrEnum, tuple[Command, int]]] = {}

    def __init__(self, simulation: Simulation, match: Match[S], tap: Callable[[str], None]) -> None:
        self.simulation, self.match, self.tap = simulation, match, tap

    @classmethod
    def host(cls, state: S) -> tuple[Command, int] | None:
        return cls.hosting.get(state.phase)

    @abstractmethod
    def next_piece(self) -> str | None:
        """The piece that `TurnOver` lays on the slot. None if the dealer has done otherwise."""

    def lay_out(self) -> None:
        """Set the table for this match. The lianas are empty."""

    def chore(self, view: MatchView[Any]) -> Chore | None:
        """What the hands should do now without being asked, such as dealing."""
        return None

    def perform(self, gesture: Gesture, view: MatchView[Any]) -> None:
        """Move the pieces for any gesture other than `TurnOver`."""


class ChanceDealer(Dealer[State]):
    """For a game with no dealer of its own. Its rules say what comes of each gesture."""

    @classmethod
    def host(cls, state: State) -> tuple[Command, int] | None:
        offer = _left_to_the_table(state)
        return (offer, _READING_TIME) if isinstance(offer, Action) else None

    def next_piece(self) -> str | None:
        """The one that the action names. An action that names none needs no reader."""
        action, header = self._resolve(TurnOver()), self.match.header
        for piece in header.game.pieces(header.contents):
            if piece in astuple(action):
                return piece
        self.simulation.session.send(action)
        return None

    def chore(self, view: MatchView[Any]) -> Chore | None:
        # After an undo the chore waits to be asked for, or undo could never get past it.
        offer = _left_to_the_table(self.match.state)
        return Chore(offer) if isinstance(offer, Gesture) and not view.rewound else None

    def perform(self, gesture: Gesture, view: MatchView[Any]) -> None:
        if gesture in view.offers:
            self.simulation.session.send(self._resolve(gesture))

    def _resolve(self, gesture: Gesture) -> Action:
        """After an undo, the same piece comes again."""
        chance = Random(f"{self.match.header.seed}/dealer/{len(self.match.steps)}")
        return self.match.state.resolve(gesture, chance)


def _left_to_the_table(state: State) -> Offer | None:
    """What comes next while no seat has a move, such as a deal."""
    if state.over or (state.on_turn is not None and state.offers(state.on_turn)):
        return None
    return next(iter(state.offers()), None)


DEALERS = Part[type[Dealer[Any]]]("dealer", ChanceDealer)


class Hands:
    """Does the chores by itself, and carries out the players' gestures."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._dealer: Dealer[Any] | None = None
        # With its revision. A delayed chore is dropped if this has changed.
        self._wanted_chore: object = None
        self._last_tapped: tuple[str, int] = ("", 0)
        self._hand_is_free = True
        # The revision at which the latest piece was tapped.
        self._tapped_at = 0
        simulation.session.on_view(self._follow)
        simulation.session.on_gesture(self._perform)
        self._follow(simulation.session.view)

    def _follow(self, view: View) -> None:
        referee, match = self._simulation.session.referee, view.match
        if referee is None or match is None:
            return
        if self._dealer is None or self._dealer.match is not referee.match:
            header = referee.match.header
            self._simulation.enrol(header.game.pieces(header.contents))
            self._simulation.set_lianas(())
            self._dealer = DEALERS[header.game](self._simulation, referee.match, self._tap)
            self._dealer.lay_out()
        chore = None if match.paused else self._dealer.chore(match)
        wanted = chore and (view.revision, chore)
        if chore and wanted != self._wanted_chore:
            self._simulation.after(chore.delay, partial(self._do_chore, chore.gesture, wanted))
        self._wanted_chore = wanted

    def _do_chore(self, gesture: Gesture, wanted: object) -> None:
        if wanted != self._wanted_chore:
            return
        if gesture != TurnOver():
            self._perform(gesture)
        elif self._hand_is_free:
            self._perform(gesture)
            self._simulation.after(_TRY_AGAIN_IN, partial(self._do_chore, gesture, wanted))
        else:
            self._simulation.after(_TAP_TIME, partial(self._do_chore, gesture, wanted))

    def _perform(self, gesture: Gesture, asked_at: int | None = None) -> None:
        view = self._simulation.session.view
        match, revision = view.match, view.revision
        if not (self._dealer and match) or match.paused or asked_at not in (None, revision):
            return
        if gesture != TurnOver():
            self._dealer.perform(gesture, match)
        elif not self._hand_is_free and self._tapped_at != revision:
            # The piece on the slot has had its effect, so this is no double click.
            self._simulation.after(_TAP_TIME, partial(self._perform, gesture, revision))
        elif gesture in match.offers and (piece := self._dealer.next_piece()):
            self._tap(piece)

    def _tap(self, piece: str) -> None:
        """One piece at a time: a second click while the first is on its way does nothing."""
        if not self._hand_is_free:
            return
        simulation, (last, lifted_at) = self._simulation, self._last_tapped
        delay = max(0, lifted_at + _LIFT_TIME - simulation.clock.now) if piece == last else 0
        self._hand_is_free, self._tapped_at = False, simulation.session.view.revision
        simulation.after(delay, partial(simulation.world.put, tag_of(piece), SLOT))
        simulation.after(delay + _TAP_TIME, partial(self._lift, piece))

    def _lift(self, piece: str) -> None:
        self._simulation.world.lift(tag_of(piece))
        self._last_tapped, self._hand_is_free = (piece, self._simulation.clock.now), True


def demo_header(game: Game, seed: int, robots: Sequence[str] = ()) -> Header:
    """With no robots named, one of each kind."""
    kinds = enumerate(robots or one_of_each_kind(game))
    players = [Player(NAMES[seat % len(NAMES)], robot=kind) for seat, kind in kinds]
    return make_header(game, players, ROBOTS[game].options, seed=seed)


class Host:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._situation: object = None
        simulation.session.on_view(self._follow)

    def _follow(self, view: View) -> None:
        referee, match = self._simulation.session.referee, view.match
        hosting = referee and match and not match.paused and DEALERS[match.game].host(referee.state)
        situation = (view.revision, hosting)
        if hosting and situation != self._situation:
            command, delay = hosting
            delay += view.until_reveal(self._simulation.clock.now)
            self._simulation.after(delay, lambda: self._do(command, situation))
        self._situation = situation

    def _do(self, command: Command, situation: object) -> None:
        if situation == self._situation:
            self._simulation.session.send(command)
