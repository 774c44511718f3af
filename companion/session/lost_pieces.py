"""The retired pieces, which stay out from match to match until they are put back."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.core.game import ANY_COPY, Header, face_of
from companion.journal.journal import Journal


class LostPieces:
    def __init__(self, journal: Journal, simulated: bool) -> None:
        """The simulated table has a set of its own."""
        self._journal = journal
        self._key = "retired_simulated" if simulated else "retired"

    @property
    def all(self) -> tuple[str, ...]:
        stored = self._journal.settings.get(self._key)
        return tuple(map(str, stored)) if isinstance(stored, list) else ()

    def missing_from(self, header: Header) -> tuple[str, ...]:
        """Never more of a face than the set has."""
        pieces = header.game.pieces(header.contents)
        left, missing = Counter(map(face_of, pieces)), []
        for piece in self.all:
            if piece.removesuffix(ANY_COPY) in pieces and left[face_of(piece)]:
                left[face_of(piece)] -= 1
                missing.append(piece)
        return tuple(missing)

    def follow(self, header: Header, before: Sequence[str], after: Sequence[str]) -> None:
        """A match's retired pieces have changed, by a correction or by its undoing."""
        if before == after:
            return
        listed, here = Counter(self.all), Counter((*header.retired, *after))
        lost, found = Counter(after) - Counter(before), Counter(before) - Counter(after)
        # A match that began before a piece was lost does not know of it, and retires it again.
        listed += lost & (here - listed)
        self._store((listed - found).elements())

    def put_back(self, piece: str) -> None:
        if piece in self.all:
            self._store((Counter(self.all) - Counter([piece])).elements())

    def _store(self, lost: Iterable[str]) -> None:
        self._journal.remember(self._key, [*lost])
