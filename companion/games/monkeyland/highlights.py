"""A child's review of a round. Even a player who found nothing can be in it."""

from companion.classroom.review import Highlight, highlights_of, longest_run
from companion.core.words import _
from companion.games.monkeyland.robots import recalls
from companion.games.monkeyland.rules.state import Monkeyland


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
