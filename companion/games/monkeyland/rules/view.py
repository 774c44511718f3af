"""Monkeyland as everybody may see it: all monkeys look alike."""

from dataclasses import dataclass

from companion.core.game import shuffled
from companion.games.monkeyland.rules.state import Leap, Monkeyland, Phase

CHOICES = 3


@dataclass(frozen=True, slots=True)
class MonkeylandView:
    # Lianas 1 to this are in use.
    lianas: int
    # None during the seating.
    free_liana: int | None
    # Empty during the seating, when each new fruit would name the monkey that just sat down.
    fruits_in_play: tuple[str, ...]
    treat: str | None
    face_down: int
    # For each seat, the fruits of the tokens won.
    heaps: tuple[tuple[str, ...], ...]
    moves: int
    last_leap: Leap | None
    barred_liana: int | None
    # On the turn of a player who gets help.
    lianas_to_try: tuple[int, ...]
    # Those lianas are the ones whose monkeys nobody has seen, as the right one is among them.
    trying_the_unseen: bool


def shared_view(state: Monkeyland) -> MonkeylandView:
    begun, to_try = state.phase is not Phase.SETUP, lianas_to_try(state)
    return MonkeylandView(
        lianas=len(state.seating),
        free_liana=state.free_liana if begun else None,
        fruits_in_play=state.fruits_in_play if begun else (),
        treat=state.treat,
        face_down=state.tokens_left - 1 if state.treat else state.tokens_left,
        heaps=tuple(tuple(map(state.fruit_on, heap)) for heap in state.won),
        moves=state.moves,
        last_leap=state.sightings[-1].leap if state.sightings else None,
        barred_liana=state.liana_of(state.barred) if state.barred else None,
        lianas_to_try=to_try,
        trying_the_unseen=bool(to_try) and state.treat not in shown_fruits(state).values(),
    )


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
