"""What a game asks a class before each move, and how an answer is scored."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from companion.core.offers import Offer
from companion.core.registry import Part
from companion.core.words import _

FULL_MARKS = 100
PERCENTS = range(0, 101, 10)


class Choice(NamedTuple):
    offer: Offer
    # Not translated yet. It may hold {number}.
    label: str
    picture: str
    number: int = 0

    @property
    def name(self) -> str:
        return _(self.label).format(number=self.number)


class Question(NamedTuple):
    """Pupils pick a choice and estimate a chance. All of it is public, and not translated yet."""

    # Tells this question from a like one at another move.
    moment: Hashable
    words: str
    choices: tuple[Choice, ...]
    estimate: str
    # The choice whose chance everybody estimates. With None, each pupil estimates their own.
    about: int | None = None
    pictures: tuple[str, ...] = ()

    def estimated(self, choice: int) -> int:
        return choice if self.about is None else self.about

    def points(self, chances: Sequence[float], choice: int, percent: int) -> int:
        """Brier's rule, against the true chance and not the outcome, so that luck has no part."""
        chance = chances[self.estimated(choice)]
        loss = (percent / 100 - chance) ** 2
        if self.about is None:
            # Or it would pay to pick what is surely wrong, and to say so.
            loss = (loss + max(chances) ** 2 - chance**2) / 2
        return round(FULL_MARKS * (1 - loss))


class Quiz(NamedTuple):
    """A game's part in the votes."""

    # From a state: any question, and the chance that each choice is right, going by all that the
    # class has been shown.
    ask: Callable[[Any], tuple[Question, tuple[float, ...]] | None]
    # From the state that was asked about and the present one: whether each choice was right.
    # None while that is still a secret.
    outcome: Callable[[Any, Any], tuple[bool, ...] | None]


QUIZZES = Part("quiz", Quiz(lambda state: None, lambda then, now: None))
