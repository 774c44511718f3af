"""What the doctor has found so far."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.core.words import _
from companion.referee.readers import part_name
from companion.sensing.signals import READER_NAMES, Obstacle, Status


@dataclass(frozen=True, slots=True)
class ReaderReport:
    # The commonest result of its recent polls.
    status: Status
    uid: str | None
    polls: int
    # The share of those that were garbled or faulty, or missed a resting tag.
    error_rate: float
    # What its version register has said, the commonest first. Sound wiring gives one value.
    versions: tuple[int, ...]
    # The share of its read-back tests that passed.
    reads_back: float
    obstacle: Obstacle | None = None

    @property
    def chip(self) -> str:
        return f"0x{self.versions[0]:02X}" if self.versions else "–"


UNREACHABLE = ReaderReport(Status.FAULT, None, polls=0, error_rate=1, versions=(), reads_back=0)


class ButtonReport(NamedTuple):
    pin: int
    presses: int


class Finding(NamedTuple):
    # For programs, such as `dead-bus`.
    kind: str
    # The readers or buttons that it is about.
    parts: tuple[str, ...]
    trouble: str
    advice: str


@dataclass(frozen=True, slots=True)
class Checkup:
    readers: dict[str, ReaderReport]
    buttons: dict[str, ButtonReport]
    # Whether every reader has been polled often enough to judge.
    ready: bool
    findings: tuple[Finding, ...]
    # During a walk round the table: the reader or button to try now, and those that have passed.
    walk_begun: bool = False
    asking: str | None = None
    passed: frozenset[str] = frozenset()
    has_lights: bool = False


def instruction(part: str) -> str:
    words = (
        _("Put a tag on {part}, or lift and replace it.")
        if part in READER_NAMES
        else _("Press {part}.")
    )
    return words.format(part=part_name(part))
