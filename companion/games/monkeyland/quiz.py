"""What a class is asked before each jump: which liana, and how sure it is."""

from companion.classroom.questions import Choice, Question, Quiz
from companion.core.words import N_
from companion.games.monkeyland.rules.actions import Carry
from companion.games.monkeyland.rules.position import Phase
from companion.games.monkeyland.rules.state import Monkeyland


def ask(state: Monkeyland) -> tuple[Question, tuple[float, ...]] | None:
    """The true odds are those of perfect memory. Unseen monkeys are all as likely."""
    lianas = state.jumpers
    if state.phase is not Phase.MOVE or state.roster.players[state.turn].robot or len(lianas) < 2:
        return None
    known = state.shown_for_treats
    unseen = [liana for liana in lianas if not state.shown[liana - 1]]
    chances = dict.fromkeys(known, 1.0)
    chances |= {liana: (len(state.treats) - len(known)) / len(unseen) for liana in unseen}
    label = N_("Liana {number}")
    question = Question(
        moment=state.sightings and (state.moves, state.sightings[-1].leap),
        words=N_("Which monkey likes the treat?"),
        choices=tuple(Choice(Carry(n, state.free_liana), label, "monkey", n) for n in lianas),
        estimate=N_("How likely is it that you are right?"),
        pictures=state.treats,
    )
    return question, tuple(chances.get(liana, 0.0) for liana in lianas)


def outcome(then: Monkeyland, now: Monkeyland) -> tuple[bool, ...] | None:
    """A secret until the treat's monkey has shown itself."""
    shown_since = {seen.fruit for seen in now.sightings[then.moves :]}
    if not (now.over or shown_since.issuperset(then.treats)):
        return None
    monkeys = (then.seating[liana - 1] or "" for liana in then.jumpers)
    return tuple(then.taste_of(monkey) in then.treats for monkey in monkeys)


QUIZ = Quiz(ask, outcome)
