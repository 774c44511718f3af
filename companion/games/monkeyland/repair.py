"""A repair: the players put misplaced monkeys back, one step at a time."""

from dataclasses import dataclass

from companion.core.words import N_, _
from companion.games.monkeyland.board_view import RepairStep
from companion.games.monkeyland.lianas import Lianas
from companion.games.monkeyland.rules.actions import Seating
from companion.games.monkeyland.rules.state import Monkeyland

JUST_FED = N_("That monkey has just been fed, so this jump does not count.")


@dataclass(slots=True)
class Repair:
    step: RepairStep
    # Why it began.
    cause: str
    # The monkey whose jump does not count. The repair lasts until it is back.
    recalled: str | None

    def next_step(self, lianas: Lianas, seating: Seating) -> RepairStep | None:
        """None once it is done. Any other monkey may be in the air by then, as in play."""
        if self.recalled in lianas.missing(seating).values() or lianas.misplaced(seating):
            return lianas.next_step(seating)
        return None


def begin_repair(
    step: RepairStep, state: Monkeyland, recalled: str | None, after_undo: bool
) -> Repair:
    if recalled:
        cause = N_("That jump was taken back.") if after_undo else JUST_FED
    elif step.target is None:
        cause = N_("That monkey is not in this round.")
    elif step.source is None:
        cause = N_("A monkey is missing from its liana.")
    elif state.storms and state.storms[-1].after_moves == state.moves and not state.terms.dealt:
        cause = N_("The storm makes two monkeys change places.")
    elif step.source != state.free_liana:
        cause = N_("A monkey may jump only to the free liana.")
    elif state.seating[step.target - 1] == state.barred:
        cause = N_("The same monkey may not jump twice in a row.")
    else:
        cause = N_("That jump did not count as a move.")
    return Repair(step, cause, recalled)


def describe(step: RepairStep) -> str:
    if step.target is None:
        text = _("The monkey on liana {source} is not in this round. Put it back in the box.")
    elif step.source is None:
        text = _("Put the missing monkey back on liana {target}.")
    else:
        text = _("Move the monkey on liana {source} to liana {target}.")
    return text.format(source=step.source, target=step.target)
