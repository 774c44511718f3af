"""Learning a piece's tag in the middle of a match, from the answer to "Which piece is this?"."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from companion.core.corrections import Correction
from companion.core.game import face_of
from companion.core.match import Named
from companion.journal.journal import Journal
from companion.referee.base import Referee
from companion.referee.inputs import Input
from companion.referee.match_view import UnknownTag
from companion.sensing.events import Arrived, Event


def copy_for(
    face: str, uid: str, pieces: Iterable[str], tags: Mapping[str, str], met: Collection[str] = ()
) -> str | None:
    """Copies look alike, so the tag takes one that has none, or else one that has not been met."""

    def loss(copy: str) -> tuple[bool, ...]:
        return copy != tags.get(uid), copy in tags.values(), copy in met

    copies = (piece for piece in pieces if face_of(piece) == face_of(face))
    return min(copies, key=loss, default=None)


class Teaching:
    """A hurried finger may touch the wrong picture, so to undo the move forgets the answer too."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # The pieces whose tag has been read since the table was switched on.
        self._met: set[str] = set()

    def learn(
        self,
        tag: UnknownTag,
        face: str,
        referee: Referee[Any],
        now: int,
        correction: Correction | None = None,
    ) -> None:
        """The referee goes on as if that piece had been tapped, or plays it by the correction."""
        tags, steps = self._journal.tags, len(referee.match.steps)
        if (piece := copy_for(face, tag.uid, tag.pieces, tags, self._met)) is None:
            return
        earlier_tag = next((uid for uid, owner in tags.items() if owner == piece), None)
        self._journal.assign({piece: tag.uid})
        self._met.add(piece)
        tap = Arrived(tag.reader, tag.uid, piece)
        referee.handle(referee.with_piece(correction, piece) if correction else tap, now)
        if len(referee.match.steps) > steps:
            referee.handle(Named(piece, tag.uid, earlier_tag, steps), now)

    def follow(self, event: Input | Event, before: Sequence[Named], after: Sequence[Named]) -> None:
        """Forget what the input has undone. A tag that has been enrolled since then stays."""
        if isinstance(event, Arrived) and event.piece:
            self._met.add(event.piece)
        tags = self._journal.tags
        for undone in reversed(before[len(after) :]):
            if tags.get(undone.tag) == undone.piece:
                earlier_tag = None if undone.earlier_tag in tags else undone.earlier_tag
                self._journal.assign({undone.piece: earlier_tag})
