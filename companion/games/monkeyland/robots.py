"""Monkeyland's robots. Each has seen what everybody was shown, and remembers some of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.classroom.robots import Announcement, Recall, RobotKind, Robots
from companion.core.clock import MILLISECOND
from companion.core.offers import Offer, TurnOver
from companion.core.words import N_, _
from companion.games.monkeyland.rules.actions import Carry
from companion.games.monkeyland.rules.options import TOKENS, Tokens
from companion.games.monkeyland.rules.state import Monkeyland, Sighting

# A jump's fruit shows for 3 s, and people want to see it.
_THINKING_TIME = 3_500 * MILLISECOND


class Seen(NamedTuple):
    treat: str | None
    sightings: tuple[Sighting, ...]


def recalls(state: Monkeyland) -> Iterator[Recall]:
    """Each try at a treat whose monkey had been shown before."""
    last_shown: dict[str | None, int] = {}
    for move, (leap, fruit, treat) in enumerate(state.sightings):
        if treat in last_shown:
            yield Recall(leap.seat, move - last_shown[treat], leap.hit)
        last_shown[fruit] = move


@dataclass(frozen=True)
class Rememberer:
    # The chance that a memory outlasts each move.
    retention: float

    def choose(self, view: Seen, seat: int, offers: Sequence[Offer], random: Random) -> Offer:
        if not (jumps := [offer for offer in offers if isinstance(offer, Carry)]):
            return TurnOver()
        shown: dict[int, tuple[str, int]] = {}
        for move, (leap, fruit, _treat) in enumerate(view.sightings):
            shown.pop(leap.source, None)
            shown[leap.target] = fruit, len(view.sightings) - move
        known = {n: f for n, (f, ago) in shown.items() if random.random() < self.retention**ago}
        right = [jump for jump in jumps if known.get(jump.source) == view.treat]
        return random.choice(right or [jump for jump in jumps if jump.source not in known] or jumps)


def _announce(view: Seen, offer: Offer) -> Announcement:
    if not isinstance(offer, Carry):
        return Announcement(_("Turn a token for {name}."))
    words = _("Move the monkey on liana {liana} for {name}.")
    return Announcement(words.format(name="{name}", liana=offer.source), _THINKING_TIME)


ROBOTS = Robots(
    kinds={
        "forgetful": RobotKind(N_("Forgetful"), Rememberer(0.6)),
        "fair": RobotKind(N_("Fair memory"), Rememberer(0.9)),
        "perfect": RobotKind(N_("Perfect memory"), Rememberer(1)),
    },
    view=lambda state, seat: Seen(state.treat, state.sightings),
    announce=_announce,
    length=lambda state: state.moves,
    recalls=recalls,
    options={TOKENS.key: Tokens.SCREEN},
)
