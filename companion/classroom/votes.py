"""A class's votes, as they follow from a match's records."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from companion.art import BADGES
from companion.classroom.questions import PERCENTS, QUIZZES, Question, points
from companion.core.ballots import Ballot, CloseVote
from companion.core.corrections import Correction
from companion.core.game import State
from companion.core.match import Match, Undo
from companion.core.offers import Action, Note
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
    # With the most votes. There may be several.
    leaders: tuple[int, ...]
    # The leader that moves. None if nobody voted.
    chosen: int | None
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

    @property
    def is_open(self) -> bool:
        return self.question is not None and self.result is None

    def ballot_of(self, pupil: int) -> Ballot | None:
        return next((ballot for ballot in self.ballots if ballot.pupil == pupil), None)


class Guess(NamedTuple):
    """One estimate, beside the true chance and what came of it."""

    percent: int
    chance: float
    happened: bool


@dataclass
class _Vote:
    number: int
    question: Question
    chances: tuple[float, ...]
    state: State
    ballots: dict[int, Ballot] = field(default_factory=dict)
    result: Result | None = None

    def close(self, closing: CloseVote) -> Result:
        choices = range(len(self.chances))
        hands = Counter(dict(enumerate(closing.hands)))
        counts = hands + Counter(ballot.choice for ballot in self.ballots.values())
        if closing.percent is not None and hands.total():
            self.ballots[HANDS] = Ballot(HANDS, hands.most_common(1)[0][0], closing.percent)
        leaders = tuple(n for n in choices if counts and counts[n] == max(counts.values()))
        self.result = Result(
            counts=tuple(counts[choice] for choice in choices),
            chances=self.chances,
            mean_estimates=tuple(map(self._mean_estimate, choices)),
            leaders=leaders,
            chosen=leaders[self.number % len(leaders)] if leaders else None,
            points={
                pupil: points(self.chances, self.question.estimated(ballot.choice), ballot.percent)
                for pupil, ballot in self.ballots.items()
            },
        )
        return self.result

    def _mean_estimate(self, choice: int) -> float | None:
        about = (b for b in self.ballots.values() if self.question.estimated(b.choice) == choice)
        estimates = [ballot.percent / 100 for ballot in about]
        return fmean(estimates) if estimates else None


class Votes:
    """A question is asked once: an undo that comes back to it finds its vote as it was left."""

    def __init__(self, match: Match[Any]) -> None:
        self.match = match
        self._replay: Match[State] = Match(match.header)
        self._quiz = QUIZZES[match.header.game]
        self._votes: list[_Vote] = []
        self._totals: Counter[int] = Counter()
        self._latest: Mapping[int, int] = {}
        self._current = self._vote_for(self._replay.state)

    def accepts(self, note: Ballot | CloseVote) -> bool:
        self._catch_up()
        if (vote := self._current) is None or vote.result:
            return False
        if isinstance(note, CloseVote):
            return len(note.hands) in (0, len(vote.chances))
        is_an_answer = note.choice in range(len(vote.chances)) and note.percent in PERCENTS
        return is_an_answer and note.pupil in range(MOST_PUPILS) and note.pupil not in vote.ballots

    def view(self) -> VoteView:
        self._catch_up()
        totals, vote = dict(self._totals), self._current
        if vote is None:
            return VoteView(totals, self._latest)
        ballots = tuple(vote.ballots.values())
        return VoteView(totals, self._latest, vote.question, vote.number, ballots, vote.result)

    def guesses(self) -> Iterator[Guess]:
        """From the closed votes whose outcome is no longer a secret."""
        self._catch_up()
        for vote in self._votes:
            if vote.result and (outcome := self._quiz.outcome(vote.state, self.match.state)):
                for ballot in vote.ballots.values():
                    choice = vote.question.estimated(ballot.choice)
                    yield Guess(ballot.percent, vote.chances[choice], outcome[choice])

    def _catch_up(self) -> None:
        for record in self.match.records[len(self._replay.records) :]:
            self._replay.apply(*record)
            self._follow(record.action)

    def _follow(self, action: Action) -> None:
        vote = self._current
        if vote and isinstance(action, Ballot):
            vote.ballots[action.pupil] = action
        elif vote and isinstance(action, CloseVote):
            self._close(vote, action)
        elif not isinstance(action, Note):
            self._current = self._vote_for(self._replay.state)
            has_moved = self._current is not vote and not isinstance(action, Undo | Correction)
            # Nobody loses an answer because the class did not wait.
            if has_moved and vote and vote.ballots and not vote.result:
                self._close(vote, CloseVote())

    def _close(self, vote: _Vote, closing: CloseVote) -> None:
        self._latest = vote.close(closing).points
        self._totals.update(self._latest)

    def _vote_for(self, state: State) -> _Vote | None:
        if (asked := self._quiz.ask(state)) is None:
            return None
        for vote in self._votes:
            if (vote.question, vote.chances) == asked:
                if not vote.result:
                    vote.state = state
                return vote
        self._votes.append(_Vote(len(self._votes), *asked, state))
        return self._votes[-1]
