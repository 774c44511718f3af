"""A class's votes, as they follow from a match's records."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from companion.classroom.questions import PERCENTS, QUIZZES, Question
from companion.classroom.votes import HANDS, MOST_PUPILS, Result, VoteView
from companion.core.ballots import Ballot, CloseVote
from companion.core.corrections import Correction
from companion.core.game import State
from companion.core.match import Match, Undo
from companion.core.offers import Action, Note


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
        leaders = tuple(n for n in choices if counts[n] == max(counts.values(), default=0))
        self.result = Result(
            counts=tuple(counts[choice] for choice in choices),
            chances=self.chances,
            mean_estimates=tuple(map(self._mean_estimate, choices)),
            leaders=leaders,
            chosen=leaders[self.number % len(leaders)],
            points={
                pupil: self.question.points(self.chances, ballot.choice, ballot.percent)
                for pupil, ballot in self.ballots.items()
            },
        )
        return self.result

    def _mean_estimate(self, choice: int) -> float | None:
        about = (b for b in self.ballots.values() if self.question.estimated(b.choice) == choice)
        estimates = [ballot.percent / 100 for ballot in about]
        return fmean(estimates) if estimates else None


class BallotBox:
    """A question is asked once: an undo that comes back to it finds its vote as it was left."""

    def __init__(self, match: Match[Any]) -> None:
        self.match = match
        self._replay: Match[State] = Match(match.header)
        self._quiz = QUIZZES[match.header.game]
        self._votes: list[_Vote] = []
        self._totals: Counter[int] = Counter()
        self._latest: Mapping[int, int] = {}
        self._is_fresh = False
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
        return VoteView(
            totals, self._latest, vote.question, vote.number, ballots, vote.result, self._is_fresh
        )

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
            self._is_fresh = True
        elif not isinstance(action, Note):
            self._current = self._vote_for(self._replay.state)
            self._is_fresh &= self._current is vote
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
