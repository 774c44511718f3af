"""What a table's hardware reports, whichever back end it is."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.portable.schedule import EMPTY_READS, TAG_READS

SLOT = "slot"
LIANAS = tuple(f"liana-{number}" for number in range(1, 10))
# A full table's readers.
READERS = (SLOT, *LIANAS)
# Readers that are order pads and nothing else. Any other reader may serve as a pad too.
PADS = ("pad-left", "pad-right")
READER_NAMES = (*READERS, *PADS)
# A full table's pads: the front corners, beside the left and right buttons.
LIANA_PADS = ("liana-7", "liana-9")


class Status(StrEnum):
    TAG = "tag"
    EMPTY = "empty"
    GARBLED = "garbled"
    SEVERAL = "several"
    FAULT = "fault"


class Button(StrEnum):
    BELL = "bell"
    LEFT = "left"
    RIGHT = "right"
    OK = "ok"
    UNDO = "undo"


class Obstacle(StrEnum):
    """Why a USB reader cannot be reached."""

    UNPLUGGED = "unplugged"
    NO_LIBRARY = "no-pyscard"
    NO_SERVICE = "no-pcscd"
    KERNEL_DRIVER = "kernel-driver"
    POLKIT = "polkit"
    NO_PERMISSION = "no-permission"
    BUSY = "busy"


class Poll(NamedTuple):
    """One look at one reader, stamped when it ended. Only a tag has a `uid`: see `uids`."""

    at: int
    reader: str
    status: Status
    uid: str | None = None
    # It stands for a `Scan`.
    typed: bool = False


@dataclass(frozen=True, slots=True)
class WiredPress:
    """A debounced press of the bell or a button, stamped at its first edge."""

    at: int
    button: Button


@dataclass(frozen=True, slots=True)
class ChipTest:
    """A reader's version register, and whether a pattern written to it came back."""

    at: int
    reader: str
    # None for a USB reader, whose chip is out of our reach.
    version: int | None
    reads_back: bool
    obstacle: Obstacle | None = None


@dataclass(frozen=True, slots=True)
class ContactTest:
    """The buttons whose contacts are closed now. It comes with the chips' tests."""

    at: int
    closed: frozenset[str]


@dataclass(frozen=True, slots=True)
class Scan:
    """A reader has typed a tag's ID. It will not say when the tag leaves."""

    at: int
    reader: str
    uid: str

    @property
    def polls(self) -> list[Poll]:
        """The same news from a reader that is polled: the tag came, and was gone at once."""
        tag = Poll(self.at, self.reader, Status.TAG, self.uid, typed=True)
        nothing = Poll(self.at, self.reader, Status.EMPTY)
        return [tag] * TAG_READS + [nothing] * EMPTY_READS


Signal = Poll | WiredPress | ChipTest | ContactTest
