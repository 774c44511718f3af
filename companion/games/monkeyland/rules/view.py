"""Monkeyland as everybody may see it: all monkeys look alike."""

from dataclasses import dataclass

from companion.core.game import shuffled
from companion.games.monkeyland.rules.options import Terms
from companion.games.monkeyland.rules.position import Leap, Phase, Position, Storm

# How many lianas help lights where nobody is a rival.
_CHOICES = 3


@dataclass(frozen=True, slots=True)
class MonkeylandView:
    terms: Terms
    # Lianas 1 to this are in use.
    lianas: int
    # None during the seating.
    free_liana: int | None
    # Empty during the seating, when each new fruit would name the monkey that just sat down.
    fruits_in_play: tuple[str, ...]
    # Only a picnic has two.
    treats: tuple[str, ...]
    face_down: int
    # For each seat, the fruits of the tokens won.
    heaps: tuple[tuple[str, ...], ...]
    leaps: tuple[Leap, ...]
    # So far. In the phase STORM, the last is still blowing.
    storms: tuple[Storm, ...]
    barred_liana: int | None
    asleep: int | None
    # Both None with no crocodile.
    slip_limit: int | None
    slips_left: int | None
    # On the turn of a player who gets help.
    lianas_to_try: tuple[int, ...]
    # Those lianas are the ones whose monkeys nobody has seen, as the right one is among them.
    trying_the_unseen: bool

    @property
    def treat(self) -> str | None:
        return self.treats[0] if self.treats else None

    @property
    def moves(self) -> int:
        return len(self.leaps)

    @property
    def last_leap(self) -> Leap | None:
        return self.leaps[-1] if self.leaps else None


def shared_view(state: Position) -> MonkeylandView:
    to_try = lianas_to_try(state)
    return MonkeylandView(
        terms=state.terms,
        lianas=len(state.seating),
        free_liana=state.free_liana if state.tastes else None,
        fruits_in_play=state.fruits_in_play,
        treats=state.treats,
        face_down=state.tokens_left - len(state.face_up),
        heaps=tuple(tuple(map(state.fruit_on, heap)) for heap in state.won),
        leaps=tuple(seen.leap for seen in state.sightings),
        storms=state.storms,
        barred_liana=state.liana_of(state.barred) if state.barred else None,
        asleep=state.asleep,
        slip_limit=state.slip_limit,
        slips_left=state.slips_left,
        lianas_to_try=to_try,
        trying_the_unseen=bool(to_try) and not state.shown_for_treats,
    )


def lianas_to_try(state: Position) -> tuple[int, ...]:
    """Every right monkey is among them. The rest depends only on what has been shown."""
    player = state.roster.players[state.turn]
    if state.phase is not Phase.MOVE or player.robot or not player.helped:
        return ()
    jumpers, right = state.jumpers, state.shown_for_treats
    unseen = [liana for liana in jumpers if not state.shown[liana - 1]]
    if len(right) < len(state.treats):
        return tuple(sorted(right + unseen))
    # Mixed, or the right one would stand out. The match's seed is a secret, so it has no part.
    wrong = (str(liana) for liana in jumpers if liana not in right)
    mixed = [*map(int, shuffled(wrong, f"{state.moves}/{state.treat}"))]
    # Help that lit every monkey would be none.
    decoys = min(_choices(state) - len(right), len(mixed) - 1)
    return tuple(sorted(right + mixed[: max(0, decoys)]))


def _choices(state: Position) -> int:
    """A third of the monkeys in a tie, and a sixth more or fewer for each token of lead."""
    scores = state.scores
    rivals = [scores[seat] for seat in state.roster.present if seat != state.turn]
    if state.terms.team or not rivals:
        return _CHOICES
    lead = scores[state.turn] - max(rivals)
    return round(state.monkey_count * (2 + lead) / 6)
