"""A review, as the screen and the printed page both show it: a table and a few remarks a game."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import Any, NamedTuple

from companion.classroom.votes import Guess, Votes, nickname, ranking
from companion.core.game import Game, Header, State, seats_with
from companion.core.match import Match
from companion.core.registry import Part
from companion.core.words import _, listed

# In per cent. A class's guesses are charted in these groups.
_GUESS_GROUPS = ((0, 10), (20, 30), (40, 60), (70, 80), (90, 100))
_BEST_NAMED = 3


class Cell(NamedTuple):
    part: int
    whole: int
    label: str


class Column(NamedTuple):
    title: str
    # For a column that is one turn: who played it, and what the game's screen draws for it.
    seat: int | None = None
    figure: object = None
    # Marks a turn that mattered, and says why.
    note: str = ""


class Highlight(NamedTuple):
    """One picture of a child's review: who did the most of something, and how much."""

    picture: str
    title: str
    seats: tuple[int, ...]
    figure: int


class Chapter(NamedTuple):
    title: str
    caption: str
    columns: tuple[Column, ...]
    # A row for each seat. None where there is nothing to show.
    rows: tuple[tuple[Cell | None, ...], ...]
    # Whether a full cell is bad news.
    risk: bool
    remarks: tuple[str, ...]
    # Of the match up to the end of this game. Three fit the screen.
    highlights: tuple[Highlight, ...] = ()
    # A picture and a title for each row, if the rows are not the seats.
    row_heads: tuple[tuple[str, str], ...] = ()


class Review(NamedTuple):
    game: Game
    names: tuple[str, ...]
    chapters: tuple[Chapter, ...]


# From a state and the names. A game that is still being played gets no chapter: it has secrets.
REVIEWS = Part[Callable[[Any, Sequence[str]], Iterable[Chapter]]]("review", lambda state, names: ())


def review_of(header: Header, state: State, votes: Votes | None = None) -> Review:
    names = state.roster.names
    chapters = [*REVIEWS[header.game](state, names)]
    if votes and (guesses := [*votes.guesses()]):
        highlights = chapters[-1].highlights if chapters else ()
        chapters.append(_guesses_chart(guesses, votes)._replace(highlights=highlights))
    return Review(header.game, names, tuple(chapters))


def whole_review(match: Match[Any]) -> Review:
    return review_of(match.header, match.state, Votes(match) if match.header.lesson else None)


def _guesses_chart(guesses: Sequence[Guess], votes: Votes) -> Chapter:
    groups = [[g for g in guesses if low <= g.percent <= high] for low, high in _GUESS_GROUPS]
    best = ranking(votes.view().totals)[:_BEST_NAMED]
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


def share_of(outcomes: Sequence[bool]) -> Cell | None:
    label = _("{done} of {total}").format(done=sum(outcomes), total=len(outcomes))
    return Cell(sum(outcomes), len(outcomes), label) if outcomes else None


def highlights_of(*feats: tuple[str, str, Sequence[int]]) -> tuple[Highlight, ...]:
    """From a picture, a title and each seat's figure. What nobody did is left out."""
    return tuple(
        Highlight(picture, title, seats_with(max(figures), figures), max(figures))
        for picture, title, figures in feats
        if any(figures)
    )


def longest_run(successes: Iterable[bool]) -> int:
    return max((len([*run]) for success, run in groupby(successes) if success), default=0)
