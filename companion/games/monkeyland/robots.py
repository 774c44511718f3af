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
from companion.games.monkeyland.rules.position import Glimpse, Sighting, Storm
from companion.games.monkeyland.rules.state import Monkeyland

# A jump's fruit shows for 3 s, and people want to see it.
_THINKING_TIME = 3_500 * MILLISECOND


class Seen(NamedTuple):
    treats: tuple[str, ...]
    shown: tuple[Glimpse | None, ...]
    sightings: tuple[Sighting, ...]
    storms: tuple[Storm, ...]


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
        shown = [(seen.move, liana, seen.fruit) for liana, seen in enumerate(view.shown, 1) if seen]
        known = {
            liana: fruit
            for move, liana, fruit in sorted(shown)
            if random.random() < self.retention ** (len(view.sightings) - move)
        }
        right = [jump for jump in jumps if known.get(jump.source) in view.treats]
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
    view=lambda state, seat: Seen(state.treats, state.shown, state.sightings, state.storms),
    announce=_announce,
    length=lambda state: state.moves,
    recalls=recalls,
    options={TOKENS.key: Tokens.SCREEN},
)
