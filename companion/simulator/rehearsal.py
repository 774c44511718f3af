"""Simulated readers that the session takes for real ones, and pieces that only people move."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from companion.core.clock import MILLISECOND, Clock
from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.journal.journal import Journal
from companion.session.commands import Command, Enrol, Start, StopEnrolling
from companion.session.observers import Observer
from companion.session.rehearsal import (
    FaceDown,
    LookUnder,
    MovePiece,
    OpenBox,
    PullPlug,
    PushButton,
    RehearsalView,
    ShuffleBox,
)
from companion.session.view import View
from companion.simulator.simulation import Simulation, tag_of

# Long enough for an order pad, where a tag must stay a moment.
_TAP_TIME = 350 * MILLISECOND
_BETWEEN_TAPS = 100 * MILLISECOND


def rehearsal(
    sets: Sets,
    seed: int,
    real_time: Clock | None = None,
    settings: Mapping[str, object] | None = None,
) -> Simulation:
    """A new table with nothing enrolled. Its journal is in memory, and ends with it."""
    journal = Journal()
    journal.settings.update(settings or {})
    simulation = Simulation(
        journal, sets, seed=seed, enrolled=False, real_time=real_time, wiring="spi"
    )
    simulation.session.add_observer(_Hand(simulation))
    return simulation


def _kinds(sets: Sets) -> dict[str, tuple[str, ...]]:
    """Each game's pieces, with those apart that need no tag at first."""
    groups = (
        tuple(p for p in sets.pieces(game) if game.needs_tag(p, game.menu_options) == needed)
        for game in GAMES.values()
        for needed in (True, False)
    )
    return {group[0]: group for group in groups if group}


class _Hand(Observer):
    """It does one thing at a time, in the order asked. The referee hears only the readers."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._world = simulation, simulation.world
        self._kinds = _kinds(simulation.sets)
        self._like = {piece: first for first, kind in self._kinds.items() for piece in kind}
        self._open_kind = next(iter(self._kinds))
        self._order = list(self._like)
        self._tapped: set[str] = set()
        self._last_moved: str | None = None
        self._looking = False
        # What is still to do, and how long each takes.
        self._steps: deque[tuple[Callable[[], None], int]] = deque()
        self._busy = False
        self._shuffle()

    def on_command(self, command: Command) -> None:
        match command:
            case MovePiece():
                self._move(command)
            case PushButton(button):
                self._steps.append((partial(self._simulation.strike, button, 0), 0))
            case PullPlug(reader):
                self._pull_plug(reader)
            case OpenBox(kind):
                self._open_kind = kind
            case ShuffleBox():
                self._shuffle()
            case LookUnder():
                self._looking = not self._looking
            case Enrol((first, *_rest)):
                self._open_kind = self._like.get(first, self._open_kind)
            case Start(header):
                self._open_kind = next(filter(header.game.owns, self._kinds))
                self._shuffle()
            case StopEnrolling():
                # Taps that were meant for enrolment must not reach a match.
                self._steps.clear()
        self._work()

    def show(self, view: View) -> View:
        spots = self._world.spots
        places = {uid: reader for reader, spot in spots.items() for uid in spot.uids}
        pieces = (
            FaceDown(number, self._like[piece], places.get(tag_of(piece)), piece in self._tapped)
            for number, piece in enumerate(self._order)
        )
        shown = RehearsalView(
            tuple(pieces),
            self._kinds,
            self._open_kind,
            unplugged=frozenset(reader for reader, spot in spots.items() if not spot.plugged),
            face=self._last_moved if self._looking else None,
            busy=self._busy,
        )
        return replace(view, rehearsal=shown)

    def _move(self, move: MovePiece) -> None:
        piece = move.piece if isinstance(move.piece, str) else self._order[move.piece]
        self._last_moved, self._looking = piece, False
        if move.tap:
            tap = partial(self._tap, piece, move.reader)
            self._steps.append((tap, _TAP_TIME + _BETWEEN_TAPS))
            # To mark one that was chosen by its face would show where it lies face down.
            if isinstance(move.piece, int):
                self._tapped.add(piece)
        else:
            self._steps.append((partial(self._lay, piece, move.reader), 0))

    def _pull_plug(self, reader: str) -> None:
        spot = self._world.spots[reader]
        if spot.plugged:
            spot.unplug()
        else:
            spot.plug()
        self._simulation.disturb()

    def _work(self) -> None:
        while self._steps and not self._busy:
            step, duration = self._steps.popleft()
            step()
            if duration:
                self._busy = True
                self._simulation.after(duration, self._finish_step)

    def _finish_step(self) -> None:
        self._busy = False
        self._work()
        self._simulation.session.show_again()

    def _tap(self, piece: str, reader: str | None) -> None:
        self._lay(piece, reader)
        self._simulation.after(_TAP_TIME, partial(self._lay, piece, None))

    def _lay(self, piece: str, reader: str | None) -> None:
        if reader:
            self._world.put(tag_of(piece), reader)
        else:
            self._world.lift(tag_of(piece))
        self._simulation.disturb()
        self._simulation.session.show_again()

    def _shuffle(self) -> None:
        self._world.random.shuffle(self._order)
        self._tapped.clear()
        self._last_moved = None
