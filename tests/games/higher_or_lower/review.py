"""Looking back at a finished match."""

from collections.abc import Iterator, Sequence

from companion.classroom.review import Cell, Chapter, Column
from companion.core.words import _

from .rules import HigherOrLower


def chapters(state: HigherOrLower, names: Sequence[str]) -> Iterator[Chapter]:
    if state.winners:
        yield Chapter(
            title=_("How well did we guess?"),
            caption=_("Right guesses, out of all guesses"),
            columns=(Column(_("Right")),),
            rows=tuple((_tally(state, seat),) for seat in range(state.seats)),
            risk=False,
            remarks=(_("After a low card, higher is the better guess."),),
        )


def _tally(state: HigherOrLower, seat: int) -> Cell:
    right, guesses = state.scores[seat], sum(result.seat == seat for result in state.results)
    return Cell(right, guesses, _("{done} of {total}").format(done=right, total=guesses))


REVIEW = chapters
