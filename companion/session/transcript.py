"""What has happened in a session, line by line, for a terminal."""

from collections.abc import Collection, Iterator, Sequence

from companion.core.game import Header
from companion.core.match import Narrator
from companion.core.words import ENGLISH, listed, speaking
from companion.session.session import Session


def title(header: Header) -> str:
    return f"{header.game.title}: {', '.join(header.names)}"


def standings(
    names: Sequence[str],
    scores: Sequence[int],
    winners: Sequence[int] | None,
    gone: Collection[int],
    ended_early: bool,
) -> str:
    """`winners` is None until the match is over."""
    points = [f"{name} {score}" for name, score in zip(names, scores, strict=True)]
    for seat in gone:
        points[seat] += " (left)"
    outcome = "Unfinished" if winners is None else "Lost by all"
    if winners:
        with speaking(ENGLISH):
            outcome = f"Won by {listed([names[seat] for seat in winners])}"
    if ended_early:
        outcome = f"Ended early. {outcome}" if winners else "Ended early"
    return f"{outcome}. Scores: {', '.join(points)}."


class Transcript:
    def __init__(self) -> None:
        self._header: Header | None = None
        self._narrator: Narrator | None = None
        self._remarks: set[str] = set()

    def news(self, session: Session) -> Iterator[str]:
        """The lines that are new since the last call."""
        view, referee = session.view, session.referee
        if referee is None or view.match is None:
            return
        header, records = referee.match.header, referee.match.records
        if self._narrator is None or header != self._header:
            self._header, self._narrator = header, Narrator(header)
            # Undo has reached back into this match, whose story has been told already.
            self._narrator.catch_up(records[:-1] if view.match.rewound else [])
            yield title(header)
        lines = self._narrator.catch_up(records)
        yield from (f"  {line}" for line in lines)
        if lines and view.match.over:
            roster, scores, winners = view.match.roster, view.match.scores, view.match.winners
            yield standings(roster.names, scores, winners, roster.gone, roster.ended_early)
        pause = view.match.prompt.text if view.match.paused else None
        remarks = [view.match.notice, pause, *view.warnings]
        remarks += [f"The reader of {reader} is down." for reader in view.faults]
        yield from (f"  ! {remark}" for remark in remarks if remark and remark not in self._remarks)
        self._remarks = {remark for remark in remarks if remark}
