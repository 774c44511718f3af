"""Learning a piece's tag in the middle of a match, from the answer to "Which piece is this?"."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from companion.core.game import face_of
from companion.core.match import Match
from companion.journal.journal import Journal
from companion.referee.base import Referee
from companion.referee.inputs import Input
from companion.sensing.events import Arrived, Event


def copy_for(
    face: str, uid: str, pieces: Iterable[str], tags: Mapping[str, str], met: Collection[str] = ()
) -> str | None:
    """Copies look alike, so the tag takes one that has none, or else one that has not been met."""

    def loss(copy: str) -> tuple[bool, ...]:
        return copy != tags.get(uid), copy in tags.values(), copy in met

    copies = (piece for piece in pieces if face_of(piece) == face_of(face))
    return min(copies, key=loss, default=None)


class _Answer(NamedTuple):
    match: Match[Any]
    # How many steps the match had before the piece was played.
    steps: int
    piece: str
    earlier_tag: str | None


class Teaching:
    """A hurried finger may touch the wrong picture, so to undo the move forgets the answer too."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._answers: list[_Answer] = []
        # The pieces whose tag has been read since the table was switched on.
        self._met: set[str] = set()

    def learn(self, face: str, referee: Referee[Any], now: int) -> None:
        """The referee goes on as if that piece had been tapped."""
        tag, tags, match = referee.unknown_tag, self._journal.tags, referee.match
        piece = tag and copy_for(face, tag.uid, tag.pieces, tags, self._met)
        if not (tag and piece):
            return
        earlier_tag = next((uid for uid, owner in tags.items() if owner == piece), None)
        answer = _Answer(match, len(match.steps), piece, earlier_tag)
        self._journal.assign({piece: tag.uid})
        self._met.add(piece)
        referee.handle(Arrived(tag.reader, tag.uid, piece), now)
        if len(match.steps) > answer.steps:
            self._answers.append(answer)

    def after_input(self, event: Input | Event) -> None:
        if isinstance(event, Arrived) and event.piece:
            self._met.add(event.piece)
        while self._answers and len(self._answers[-1].match.steps) <= self._answers[-1].steps:
            undone = self._answers.pop()
            self._journal.assign({undone.piece: undone.earlier_tag})
