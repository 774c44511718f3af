"""The review's chart of a class's guesses against what happened."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from companion.classroom.ballot_box import BallotBox, Guess
from companion.classroom.review import Cell, Chapter, Column, Review, review_of, share_of
from companion.classroom.votes import nickname, ranking
from companion.core.match import Match
from companion.core.words import _, listed

# In per cent. A class's guesses are charted in these groups.
_GUESS_GROUPS = ((0, 10), (20, 30), (40, 60), (70, 80), (90, 100))
_BEST_NAMED = 3


def whole_review(match: Match[Any], box: BallotBox | None = None) -> Review:
    """The game's own chapters, and then any votes. A `box` that is at hand saves a replay."""
    review = review_of(match.header, match.state)
    if not match.header.lesson:
        return review
    box = box or BallotBox(match)
    if not (guesses := [*box.guesses()]):
        return review
    highlights = review.chapters[-1].highlights if review.chapters else ()
    chart = _chart(guesses, box.view().totals)._replace(highlights=highlights)
    return review._replace(chapters=(*review.chapters, chart))


def _chart(guesses: Sequence[Guess], totals: Mapping[int, int]) -> Chapter:
    groups = [[g for g in guesses if low <= g.percent <= high] for low, high in _GUESS_GROUPS]
    best = ranking(totals)[:_BEST_NAMED]
    names = listed([f"{nickname(pupil)} ({points})" for pupil, points in best])
    error = fmean(abs(guess.percent - 100 * guess.chance) for guess in guesses)
    return Chapter(
        title=_("Our guesses, and what happened"),
        caption=_("All our guesses, sorted by the chance that we gave"),
        columns=tuple(Column(f"{low}–{high}%") for low, high in _GUESS_GROUPS),
        rows=(
            tuple(_mean([guess.percent / 100 for guess in group]) for group in groups),
            tuple(_mean([guess.chance for guess in group]) for group in groups),
            tuple(share_of([guess.happened for guess in group]) for group in groups),
        ),
        risk=False,
        remarks=(
            _("A guess was {error}% from the true odds, on average.").format(error=round(error)),
            _("The best guesses: {names}").format(names=names),
        ),
        row_heads=(("hand", _("Our guess")), ("star", _("True odds")), ("tick", _("It happened"))),
    )


def _mean(chances: Sequence[float]) -> Cell | None:
    if not chances:
        return None
    percent = round(100 * fmean(chances))
    return Cell(percent, 100, f"{percent}%")
