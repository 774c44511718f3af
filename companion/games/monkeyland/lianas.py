"""The monkeys as the liana readers see them, set against where the rules have them."""

from collections.abc import Callable

from companion.games.monkeyland.board_view import RepairStep
from companion.games.monkeyland.rules.actions import Seating
from companion.games.monkeyland.rules.pieces import THING, is_monkey
from companion.referee.readers import liana_reader
from companion.sensing.reader_state import Health, ReaderState
from companion.sensing.sensor import Sensor
from companion.sensing.signals import LIANAS


class Lianas:
    def __init__(self, sensor: Sensor, fitted: bool, any_things: bool) -> None:
        self._sensor = sensor
        self._fitted = fitted
        self._any_things = any_things
        # Monkeys that a player has placed by hand and no reader has seen since.
        self.vouched_for: set[str] = set()

    def piece_with(self, uid: str | None) -> str | None:
        """With dealt tastes every tag is a monkey, whatever it has been enrolled as."""
        return uid and (THING + uid if self._any_things else self._sensor.piece_with(uid))

    def can_see(self, liana: int) -> bool:
        return self._fitted and self._sensor.can_see(liana_reader(liana))

    def still_on(self, liana: int) -> str | None:
        """The piece there, unless the reader has lost sight of it."""
        state = self._sensor.states.get(liana_reader(liana))
        return self.piece_with(state.resting) if state and not state.lost_sight else None

    def landing_on(self, liana: int) -> str | None:
        """The piece that has touched down there, and is not yet sure to stay."""
        candidate = self._sensor.candidates.get(liana_reader(liana)) if self._fitted else None
        return self.piece_with(candidate.uid) if candidate and candidate.likely else None

    def landed_at(self, liana: int) -> int:
        return self._sensor.states[liana_reader(liana)].resting_since

    def last_seen_at(self, liana: int) -> int:
        return self._sensor.states[liana_reader(liana)].last_seen

    def may_be_leaving(self, liana: int) -> bool:
        """Whether its monkey missed the latest poll."""
        return self._sensor.states[liana_reader(liana)].misses > 0

    @property
    def any_stacked(self) -> bool:
        """Whether two pieces lie on one reader, so that a missing monkey may be among them."""
        return bool(self._sensor.readers_that_are(Health.CROWDED))

    def last_known(self) -> dict[int, str]:
        """Each liana's monkey, including those last seen by a reader that has gone down."""
        return self._monkeys(lambda state: state.resting)

    def glimpsed(self, now: int) -> dict[int, str]:
        """The monkeys that were lost from sight as they landed, and may well sit there."""
        return self._monkeys(lambda state: state.glimpsed(now))

    def _monkeys(self, tag_on: Callable[[ReaderState], str | None]) -> dict[int, str]:
        states = enumerate(map(self._sensor.states.get, LIANAS if self._fitted else ()), start=1)
        pieces = {liana: self.piece_with(tag_on(state)) for liana, state in states if state}
        return {liana: piece for liana, piece in pieces.items() if piece and is_monkey(piece)}

    def in_sight(self) -> dict[int, str]:
        return {liana: monkey for liana, monkey in self.last_known().items() if self.can_see(liana)}

    def misplaced(self, seating: Seating) -> dict[int, str]:
        homes = dict(enumerate(seating, start=1))
        return {n: monkey for n, monkey in self.in_sight().items() if homes.get(n) != monkey}

    def missing(self, seating: Seating) -> dict[int, str]:
        """The monkeys that no reader sees though their own liana's reader works, by liana."""
        accounted_for = {None, *self.in_sight().values(), *self.vouched_for}
        return {
            liana: monkey
            for liana, monkey in enumerate(seating, start=1)
            if monkey and monkey not in accounted_for and self.can_see(liana)
        }

    def as_they_sit(self, seating: Seating) -> Seating:
        """Where the readers see the monkeys. Under a dead reader, where the rules have them."""
        seen, missing = self.in_sight(), self.missing(seating)
        elsewhere = {*seen.values(), *missing.values()}
        return tuple(
            seen.get(liana) or (None if monkey in elsewhere else monkey)
            for liana, monkey in enumerate(seating, start=1)
        )

    def as_seated(self, entered: Seating) -> Seating:
        """Before the round: what is in sight, then what was entered, then what was last seen."""
        seated: dict[int, str] = {}
        for source in (self.in_sight(), dict(enumerate(entered, start=1)), self.last_known()):
            for liana, monkey in source.items():
                if monkey and monkey not in seated.values():
                    seated.setdefault(liana, monkey)
        return tuple(seated.get(liana) for liana in range(1, len(entered) + 1))

    def vouch_for_unseen(self, entered: Seating) -> None:
        """The round begins. Those that were entered by hand count as seated."""
        self.vouched_for = {*filter(None, entered)} - {*self.in_sight().values()}

    def unseen(self, seating: Seating) -> tuple[int, ...]:
        """The lianas in use whose readers are fitted and cannot see."""
        return tuple(n for n in range(1, len(seating) + 1) if self._fitted and not self.can_see(n))

    def next_step(self, seating: Seating) -> RepairStep | None:
        misplaced, taken = self.misplaced(seating), self.in_sight()
        homes = {monkey: liana for liana, monkey in enumerate(seating, start=1) if monkey}
        steps = [RepairStep(liana, homes.get(monkey)) for liana, monkey in misplaced.items()]
        steps.sort(key=lambda step: step.target is not None)
        steps += [RepairStep(None, home) for home in self.missing(seating)]
        if possible := [step for step in steps if step.target not in taken]:
            return possible[0]
        # Every home is taken by another, so one monkey must rest on the free liana.
        return RepairStep(min(misplaced), seating.index(None) + 1) if misplaced else None
