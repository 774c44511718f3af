"""What a class's votes add to a match's records. A pupil is only a number."""

from dataclasses import dataclass
from typing import ClassVar

from companion.core.offers import Note


@dataclass(frozen=True, slots=True)
class Ballot(Note):
    """One pupil's answer to the open question. It is no part of the match's story."""

    pupil: int
    choice: int
    percent: int


@dataclass(frozen=True, slots=True)
class CloseVote(Note):
    told: ClassVar[str] = "The class's vote closes."
    # How many hands went up for each choice, and the chance that those pupils agreed on.
    hands: tuple[int, ...] = ()
    percent: int | None = None
