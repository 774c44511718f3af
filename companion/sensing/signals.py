"""What a table's hardware reports, whichever back end it is."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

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


class Poll(NamedTuple):
    """One look at one reader, stamped when it ended. `uid` is upper-case hex, for a tag only."""

    at: int
    reader: str
    status: Status
    uid: str | None = None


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
    version: int
    reads_back: bool


Signal = Poll | WiredPress | ChipTest
