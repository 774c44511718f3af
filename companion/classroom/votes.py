"""A class's votes, as the screen and the pupils' devices see them."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.art import BADGES
from companion.classroom.questions import Question
from companion.core.ballots import Ballot
from companion.core.people import animal_name
from companion.core.words import _

MOST_PUPILS = 40
# Those who answer with their hands score together, as this pupil.
HANDS = -1


def picture_of(pupil: int) -> str:
    return "hand" if pupil == HANDS else f"badge-{BADGES[pupil % len(BADGES)]}"


def nickname(pupil: int) -> str:
    if pupil == HANDS:
        return _("Show of hands")
    return f"{animal_name(BADGES[pupil % len(BADGES)])} {pupil + 1}"


def ranking(totals: Mapping[int, int]) -> list[tuple[int, int]]:
    """Each pupil and their points, the best first."""
    return sorted(totals.items(), key=lambda entry: (-entry[1], entry[0]))


class Result(NamedTuple):
    """Of a vote that has closed."""

    # For each choice.
    counts: tuple[int, ...]
    chances: tuple[float, ...]
    mean_estimates: tuple[float | None, ...]
    # With the most votes: all of them, if nobody voted.
    leaders: tuple[int, ...]
    # The leader that moves.
    chosen: int
    points: Mapping[int, int]


class VoteView(NamedTuple):
    """While a vote is open, this holds none of its odds."""

    # Each pupil's points in this match, and those that the latest closed vote gave.
    totals: Mapping[int, int]
    latest: Mapping[int, int]
    question: Question | None = None
    # Of that question, in this match.
    number: int = 0
    ballots: tuple[Ballot, ...] = ()
    result: Result | None = None
    # No move or undo has led away from that result since it came.
    is_fresh: bool = False

    @property
    def is_open(self) -> bool:
        return self.question is not None and self.result is None

    @property
    def voters(self) -> set[int]:
        """All who have answered in this match."""
        return {*self.totals, *(ballot.pupil for ballot in self.ballots)}

    def ballot_of(self, pupil: int) -> Ballot | None:
        return next((ballot for ballot in self.ballots if ballot.pupil == pupil), None)
