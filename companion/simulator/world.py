"""The physical table: which tag lies on which reader, and what is wrong with each reader."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from companion.sensing.signals import READER_NAMES


class Reception(NamedTuple):
    """The tags that answer one poll, and whether their answers arrive damaged."""

    uids: tuple[str, ...]
    garbled: bool = False


@dataclass(slots=True)
class Spot:
    """One reader's place on the table."""

    uids: tuple[str, ...] = ()
    plugged: bool = True
    # Counts brown-outs and replugs: a chip that sees it change has lost its registers.
    power_cycles: int = 0
    miss_rate: float = 0.0
    garble_rate: float = 0.0
    # While it has no tag of its own, this reader hears that neighbour's on every poll.
    overhears: str | None = None
    # Each of these is heard for one poll, in place of the reader's own tags.
    ghosts: list[str] = field(default_factory=list)

    @property
    def steady(self) -> bool:
        """Whether every poll will give the same answer."""
        return not self.ghosts and self.miss_rate in (0, 1) and self.garble_rate in (0, 1)

    def unplug(self) -> None:
        self.plugged = False

    def plug(self) -> None:
        if not self.plugged:
            self.plugged = True
            self.power_cycles += 1

    def brown_out(self) -> None:
        """The power dips, and the reader loses its configuration."""
        self.power_cycles += 1

    def mend(self) -> None:
        """Plug it in, and have it neither miss nor garble."""
        self.plug()
        self.miss_rate = self.garble_rate = 0

    def clear(self) -> None:
        """Take every tag off."""
        self.uids = ()


class World:
    def __init__(self, seed: int = 0) -> None:
        self.spots = {reader: Spot() for reader in READER_NAMES}
        self.random = Random(seed)

    def put(self, uid: str, reader: str) -> None:
        self.lift(uid)
        self.spots[reader].uids += (uid,)

    def lift(self, uid: str) -> None:
        for spot in self.spots.values():
            spot.uids = tuple(other for other in spot.uids if other != uid)

    def audible(self, reader: str) -> tuple[str, ...]:
        """The tags within a reader's reach at this instant, with no noise."""
        spot = self.spots[reader]
        if spot.overhears and not spot.uids:
            return self.spots[spot.overhears].uids
        return spot.uids

    def receive(self, reader: str) -> Reception:
        """Roll the dice for one poll. Call it once a poll: it uses up a ghost."""
        spot = self.spots[reader]
        if spot.ghosts:
            return Reception((spot.ghosts.pop(),))
        uids = self.audible(reader)
        if not uids or (spot.miss_rate and self.random.random() < spot.miss_rate):
            return Reception(())
        return Reception(uids, spot.garble_rate > 0 and self.random.random() < spot.garble_rate)
