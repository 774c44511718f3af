"""Help for a young player. It knows only what everybody has been shown, and forgets none of it."""

from companion.core.game import shuffled
from companion.games.monkeyland.rules.state import Monkeyland, Phase

CHOICES = 3


def shown_fruits(state: Monkeyland) -> dict[int, str]:
    """By liana: the fruit that its monkey has shown."""
    shown: dict[int, str] = {}
    for leap, fruit, _treat in state.sightings[state.reseated_at :]:
        shown.pop(leap.source, None)
        shown[leap.target] = fruit
    return shown


def lianas_to_try(state: Monkeyland) -> tuple[int, ...]:
    """The right monkey is always among them. Until it has been shown, they are the unseen ones."""
    player = state.roster.players[state.turn]
    if state.phase is not Phase.MOVE or player.robot or not player.helped:
        return ()
    shown = shown_fruits(state)
    seats = enumerate(state.seating, start=1)
    jumpers = [liana for liana, monkey in seats if monkey not in (None, state.barred)]
    if state.treat not in shown.values():
        return tuple(liana for liana in jumpers if liana not in shown)
    # Mixed, or the right one would stand out. The match's seed is a secret, so it has no part.
    mixed = [*map(int, shuffled(map(str, jumpers), f"{state.moves}/{state.treat}"))]
    mixed.sort(key=lambda liana: shown.get(liana) != state.treat)
    return tuple(sorted(mixed[:CHOICES]))
