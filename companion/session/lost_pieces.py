"""The retired pieces, which stay out from match to match until they are put back."""

from collections import Counter
from collections.abc import Sequence

from companion.core.game import ANY_COPY, Header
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
        pieces = header.game.pieces(header.contents)
        return tuple(piece for piece in self.all if piece.removesuffix(ANY_COPY) in pieces)

    def follow(self, before: Sequence[str], after: Sequence[str]) -> None:
        """A match's retired pieces have changed, by a correction or by its undoing."""
        if before != after:
            lost, found = Counter(after) - Counter(before), Counter(before) - Counter(after)
            self._journal.remember(self._key, [*(Counter(self.all) + lost - found).elements()])

    def put_back(self, piece: str) -> None:
        self.follow([piece], [])
