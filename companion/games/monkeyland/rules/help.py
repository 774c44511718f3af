"""Help for a young player. It knows only what everybody has been shown, and forgets none of it."""

from companion.core.game import shuffled
from companion.games.monkeyland.rules.state import Monkeyland, Phase

CHOICES = 3


def lianas_to_try(state: Monkeyland) -> tuple[int, ...]:
    """The right monkey is among them once it has been shown. Until then, unseen ones come first."""
    player = state.company.players[state.turn]
    if state.phase is not Phase.MOVE or player.robot or not player.helped:
        return ()
    shown: dict[int, str] = {}
    for leap, fruit, _treat in state.sightings[state.reseated_at :]:
        shown.pop(leap.source, None)
        shown[leap.target] = fruit
    jumpers = [
        str(liana)
        for liana, monkey in enumerate(state.seating, start=1)
        if monkey not in (None, state.barred)
    ]
    # Mixed, or the right one would stand out. The match's seed is a secret, so it has no part.
    mixed = [*map(int, shuffled(jumpers, f"{state.moves}/{state.treat}"))]
    if state.treat in shown.values():
        mixed.sort(key=lambda liana: shown.get(liana) != state.treat)
    else:
        mixed.sort(key=lambda liana: liana in shown)
    return tuple(sorted(mixed[:CHOICES]))
