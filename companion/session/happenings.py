"""A match as public events, for other programs. docs/makers/events.md promises their form."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from companion.core.ballots import Ballot
from companion.core.corrections import Correction, Join, Leave
from companion.core.game import Header, State
from companion.core.match import Match, Narrator, Record, Undo
from companion.core.offers import Action
from companion.core.registry import Part
from companion.session.session import Session

Happening = dict[str, object]

# From the state before, an action and the state after. Undo never comes here.
HAPPENINGS = Part[Callable[[Any, Action, Any], Iterable[Happening]]]("happenings")


class Chronicle:
    """One match's events. They come from its records, so every action has at least one."""

    def __init__(self, header: Header, earlier: Iterable[Record] = ()) -> None:
        self.match: Match[State] = Match(header, earlier)
        self._narrator = Narrator(header)
        self._narrator.catch_up(self.match.records)

    def opening(self) -> Iterator[Happening]:
        state = self.match.state
        players = [state.roster.names[seat] for seat in state.roster.present]
        yield self._scored(
            {"event": "start", "game": self.match.header.game.name, "players": players}
        )
        yield from self._turn(None)

    def tells_of(self, match: Match[Any]) -> bool:
        """Not once a name has been erased from it, even that of a player who joined."""
        told = self.match.records
        return self.match.header == match.header and told == match.records[: len(told)]

    def add(self, record: Record) -> Iterator[Happening]:
        before, action, game = self.match.state, record.action, self.match.header.game
        self.match.apply(*record)
        if isinstance(action, Ballot):
            return
        after, events = self.match.state, [*_shared(before, action, self.match.state)]
        if game in HAPPENINGS and not isinstance(action, Undo):
            events += HAPPENINGS[game](before, action, after)
        (text,) = self._narrator.catch_up(self.match.records)
        for event in events or [{"event": "other"}]:
            yield self._scored({**event, "text": text})
        yield from self._turn(before.on_turn)
        if after.over and _result(after) != _result(before):
            winners = [after.roster.names[seat] for seat in after.winners]
            yield self._scored({"event": "end", "winners": winners})

    def _turn(self, last: int | None) -> Iterator[Happening]:
        state = self.match.state
        if (seat := state.on_turn) is not None and seat != last:
            yield self._scored({"event": "turn", "player": state.roster.names[seat]})

    def _scored(self, event: Happening) -> Happening:
        state = self.match.state
        return {**event, "scores": dict(zip(state.roster.names, state.scores, strict=True))}


def _result(state: State) -> tuple[object, ...]:
    return state.over, state.winners, state.scores


def _shared(before: State, action: Action, after: State) -> Iterator[Happening]:
    match action:
        case Undo():
            yield {"event": "undo"}
        case Join():
            (seat,) = {*after.roster.present} - {*before.roster.present}
            yield {"event": "join", "player": after.roster.names[seat]}
        case Leave(seat):
            yield {"event": "leave", "player": after.roster.names[seat]}
        case Correction():
            yield {"event": "correction"}


class Happenings:
    """Follows a table from match to match, and through a power cut."""

    def __init__(self) -> None:
        self._chronicle: Chronicle | None = None

    def news(self, session: Session) -> Iterator[Happening]:
        """What is new since the last call."""
        if (referee := session.referee) is None:
            return
        header, records = referee.match.header, referee.match.records
        if self._chronicle is None or not self._chronicle.tells_of(referee.match):
            # A stored match comes back paused, or by an undo. Its past is no news.
            past = []
            if referee.paused:
                past = records
            elif referee.rewound:
                past = records[:-1]
            self._chronicle = Chronicle(header, past)
            yield from self._chronicle.opening()
        for record in records[len(self._chronicle.match.records) :]:
            yield from self._chronicle.add(record)
