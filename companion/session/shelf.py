"""What is kept off the table: the other stored matches, and the list of lost pieces."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.core.corrections import EndMatch
from companion.core.game import ANY_COPY, Header, face_of
from companion.journal.journal import Journal
from companion.journal.rows import Entry
from companion.session.view import Unfinished


class Shelf:
    """Which stored matches are unfinished, and which came last."""

    def __init__(self, journal: Journal, simulated: bool) -> None:
        self._journal, self._simulated = journal, simulated
        # Its value is the id of the match last resumed, and of the newest match at that time.
        self._key = "carried-on-simulated" if simulated else "carried-on"
        self._unfinished: tuple[Unfinished, ...] | None = None

    def unfinished(self, on_table: Entry | None) -> tuple[Unfinished, ...]:
        """The match on the table first, and then the newest, wherever they were played."""
        if self._unfinished is None:
            self._unfinished = tuple(
                Unfinished(
                    found.id,
                    found.started,
                    found.header.game,
                    found.players,
                    tuple(found.scores),
                    found.simulated,
                )
                for found in self._journal.unfinished()
            )
        if on_table is None or on_table.id is None:
            return self._unfinished
        others = tuple(match for match in self._unfinished if match.id != on_table.id)
        game, state = on_table.match.header.game, on_table.match.state
        players = state.roster.players
        own = Unfinished(
            on_table.id, on_table.started, game, players, state.scores, self._simulated, True
        )
        return others if state.over else (own, *others)

    def look_again(self) -> None:
        self._unfinished = None

    def resume(self, match_id: int) -> Entry | None:
        """To carry on with it, if it began at this table. From now on it is the last one played."""
        newest = self._journal.latest(simulated=self._simulated)
        entry = self._load(match_id)
        if entry is None or entry.simulated != self._simulated:
            return None
        self._journal.remember(self._key, [match_id, newest and newest.id])
        return entry

    def last_played(self, before: Entry | None = None) -> Entry | None:
        newest = self._journal.latest(simulated=self._simulated, before=before)
        match self._journal.settings.get(self._key):
            case [int(resumed), int(newest_then)] if newest and newest.id == newest_then:
                return self._load(resumed) or newest
        return newest

    def end(self, match_id: int) -> None:
        entry = self._load(match_id)
        if entry and not entry.match.state.over:
            records = entry.match.records
            entry.match.apply(EndMatch(), records[-1].played if records else 0)
            self._journal.save(entry)
        self.look_again()

    def _load(self, match_id: int) -> Entry | None:
        if entry := self._journal.load(match_id):
            # Other matches have come between, so undo no longer reaches the one before it.
            entry.rematch = False
        return entry


class LostPieces:
    """The retired pieces, which stay out from match to match until they are put back."""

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
