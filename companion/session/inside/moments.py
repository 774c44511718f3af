"""What the Inside view shows, and what it can be asked to do."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from companion.referee.match_view import Ruling
from companion.sensing.detail import Exchange
from companion.sensing.signals import Status

# Sources of input, beside the readers and the buttons.
SCREEN, TIMER = "screen", "timer"
# How many of a resting tag's reads are shown.
READS_KEPT = 15


class Station(IntEnum):
    """The stops on an input's way, in order."""

    FIELD = 1
    AIR = 2
    NUMBER = 3
    SETTLING = 4
    REFEREE = 5


class Settling(Enum):
    ARRIVING = auto()
    # Confirmed here, but another reader has not yet let go of it.
    CONTESTED = auto()
    ARRIVED = auto()
    RESTING = auto()
    LEAVING = auto()
    LEFT = auto()
    DISMISSED = auto()
    VACANT = auto()
    GARBLED = auto()
    CROWDED = auto()
    DOWN = auto()
    PRESSED = auto()


class ReadCount(NamedTuple):
    """Like reads in a row, and how many it takes. For a button, closings of its contact."""

    settling: Settling
    reads: int = 0
    needed: int = 0


@dataclass(frozen=True, slots=True)
class Moment:
    """One input, as far as it has come."""

    # A reader, a button, SCREEN or TIMER.
    source: str
    reached: Station
    # For a reader only.
    status: Status | None = None
    # None where the air cannot be seen, as on real wiring.
    exchanges: tuple[Exchange, ...] | None = None
    # None in a view if it is a secret. So is `piece`, which is also None for a tag on no piece.
    uid: str | None = None
    piece: str | None = None
    tally: ReadCount | None = None
    ruling: Ruling | None = None
    # The latest reads of a tag that has stayed put, oldest first. Empty unless some failed.
    patchy_reads: tuple[Status, ...] = ()


class Pace(Enum):
    LIVE = auto()
    SLOW = auto()
    STEPS = auto()


class Trick(StrEnum):
    """What can be done to the simulated slot and bell."""

    PRACTICE_TAG = auto()
    TWO_TAGS = auto()
    MISSES = auto()
    GARBLING = auto()
    UNPLUGGED = auto()
    GHOST = auto()
    BOUNCE = auto()


# These happen once. The others are switches.
ONE_OFFS = frozenset({Trick.GHOST, Trick.BOUNCE})


@dataclass(frozen=True, slots=True)
class InsideView:
    moment: Moment | None
    pace: Pace
    # The switches that are on. None on real wiring, which has none.
    tricks: frozenset[Trick] | None
    # Recorded moments that come after this one.
    ahead: int
    # Whether the simulated table is waiting for this moment to be seen.
    holding: bool


@dataclass(frozen=True, slots=True)
class LookInside:
    on: bool = True


@dataclass(frozen=True, slots=True)
class SetPace:
    pace: Pace


@dataclass(frozen=True, slots=True)
class StepThrough:
    back: bool = False


@dataclass(frozen=True, slots=True)
class PlayTrick:
    """Flip a switch, or set off a one-off."""

    trick: Trick


InsideCommand = LookInside | SetPace | StepThrough | PlayTrick
