"""Looking back at a round, finished or not: how well each player remembered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.classroom.review import (
    Cell,
    Chapter,
    Column,
    Highlight,
    highlights_of,
    longest_run,
    share_of,
)
from companion.classroom.robots import Recall
from companion.core.words import _, ngettext
from companion.games.monkeyland.robots import recalls
from companion.games.monkeyland.rules.state import Monkeyland

_SPANS = (range(1, 3), range(3, 6), range(6, 11), range(11, 10**6))


def monkeys_shown(state: Monkeyland) -> list[int]:
    """Each seat's misses, which won nothing but taught the others."""
    misses = [seen.leap.seat for seen in state.sightings if not seen.leap.hit]
    return [*map(misses.count, range(len(state.scores)))]


def highlights(state: Monkeyland) -> tuple[Highlight, ...]:
    seats = range(len(state.scores))
    hits = [[seen.leap.hit for seen in state.sightings if seen.leap.seat == seat] for seat in seats]
    found = [recall for recall in recalls(state) if recall.hit]
    memories = [max((r.moves_ago for r in found if r.seat == seat), default=0) for seat in seats]
    return highlights_of(
        ("star", _("Most treats in a row"), [*map(longest_run, hits)]),
        ("monkey-happy", _("Longest memory, in moves"), memories),
        ("monkey-jump", _("Most monkeys shown to the others"), monkeys_shown(state)),
    )


def chapters(state: Monkeyland, names: Sequence[str]) -> Iterator[Chapter]:
    if not (state.over or state.sightings):
        return
    settled = [*recalls(state if state.over else _up_to_last_find(state))]
    tries = [[r for r in settled if r.seat == seat] for seat in range(len(names))]
    titles = [f"{span[0]}–{span[-1]}" for span in _SPANS[:-1]] + [f"{_SPANS[-1][0]}+"]
    yield Chapter(
        title=_("How well did we remember?"),
        caption=_("Treats found, by how many moves ago their monkey was last seen"),
        columns=tuple(map(Column, titles)),
        rows=tuple(tuple(_recall(own, span) for span in _SPANS) for own in tries),
        risk=False,
        remarks=tuple(map(_praise, names, tries, monkeys_shown(state), state.scores)),
        highlights=highlights(state),
    )


def _up_to_last_find(state: Monkeyland) -> Monkeyland:
    """A try at the open treat would tell whether its monkey has been shown, and how long ago."""
    finds = (move for move, seen in enumerate(state.sightings, start=1) if seen.leap.hit)
    return replace(state, sightings=state.sightings[: max(finds, default=0)])


def _recall(tries: Sequence[Recall], span: range) -> Cell | None:
    return share_of([recall.hit for recall in tries if recall.moves_ago in span])


def _praise(name: str, tries: Sequence[Recall], shown: int, tokens: int) -> str:
    if best := max((recall.moves_ago for recall in tries if recall.hit), default=0):
        return ngettext(
            "{name} found a monkey again after {count} move.",
            "{name} found a monkey again after {count} moves.",
            best,
        ).format(name=name, count=best)
    if not shown:
        return (_("{name} never missed.") if tokens else _("{name} kept watch.")).format(name=name)
    return ngettext(
        "{name} helped everybody by showing {count} monkey.",
        "{name} helped everybody by showing {count} monkeys.",
        shown,
    ).format(name=name, count=shown)


REVIEW = chapters
