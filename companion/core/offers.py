"""What can be done in a game. The rules say once what a seat may do, and all else reads that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol, TypeVar


@dataclass(frozen=True, slots=True)
class Action:
    """Something that happened in a match. Class and field names are the stored format."""

    # Undo takes a minor action back together with the one before it.
    minor: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Note(Action):
    """Only for the record. It changes no state, counts in a pause too, and is never undone."""

    # Its line in the match's story.
    told: ClassVar[str]


@dataclass(frozen=True, slots=True)
class Gesture:
    """A move made with hidden pieces. It becomes an action once a reader has said which."""


@dataclass(frozen=True, slots=True)
class TurnOver(Gesture):
    """Lay the next face-down piece on the slot."""


# An action is offered as itself only if it holds no secret.
Offer = Action | Gesture

T = TypeVar("T")


class Chance(Protocol):
    """The methods of `random.Random` that the rules may use."""

    def choice(self, seq: Sequence[T]) -> T: ...

    def sample(self, population: Sequence[T], k: int) -> list[T]: ...
