"""What every game has in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import ClassVar, Protocol, Self

from companion.core.errors import CompanionError

# Ends the name of a piece that was entered by its face, so that its copy is not known.
ANY_COPY = "-any"


class IllegalAction(CompanionError):
    """The rules forbid this now. The message says why, and gives no secret away."""


@dataclass(frozen=True, slots=True)
class Action:
    """Something that happened in a match. Class and field names are the stored format."""

    # Undo takes a minor action back together with the one before it.
    minor: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    badge: str = ""
    # The kind of robot in this seat, or "" for people.
    robot: str = ""
    # The ticket of the phone that this seat was given to, if any. It is no secret.
    phone: str = ""


@dataclass(frozen=True, slots=True)
class Header:
    """All that is settled before a match's first action."""

    game: str
    players: tuple[Player, ...]
    options: Mapping[str, str]
    # The fruits or the deck, copied so that a match outlives a change of set.
    contents: tuple[str, ...]
    turn_seconds: float | None = None
    seed: int = 0
    first: int = 0
    # Class mode: the people's seat is a whole class, which may ask to see its odds.
    lesson: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


def lone_human(players: Sequence[Player]) -> int | None:
    """The seat of the only player who is no robot, if there is just one."""
    humans = [seat for seat, player in enumerate(players) if not player.robot]
    return humans[0] if len(humans) == 1 else None


class State(Protocol):
    @property
    def phase(self) -> str: ...

    @property
    def turn(self) -> int: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]:
        """Seats, in order. Empty until the match is over."""

    @property
    def next_first(self) -> int:
        """Who starts the match after this one."""

    def apply(self, action: Action) -> Self:
        """The state after `action`. Raises IllegalAction."""

    def tell(self, action: Action, names: Sequence[str]) -> str:
        """What `action` does from here, in words that hold no secret."""


@dataclass(frozen=True, slots=True)
class Game:
    """A game's entry in the catalogue. Menus, scripts and the journal know no more than this."""

    name: str
    title: str
    player_counts: range
    # Each option's values, the default first.
    options: Mapping[str, tuple[str, ...]]
    contents: tuple[str, ...]
    actions: tuple[type[Action], ...]
    start: Callable[[Header], State]
    # From the contents to the names of all pieces, in the order that they are enrolled.
    pieces: Callable[[tuple[str, ...]], tuple[str, ...]]
    default_turn_seconds: Callable[[Mapping[str, str]], float | None]


def copies(face: str, count: int) -> tuple[str, ...]:
    """Names for identical pieces: `face`, `face-b`, `face-c` and so on."""
    return tuple(f"{face}-{chr(ord('a') + n)}" if n else face for n in range(count))


def shuffled(names: Iterable[str], seed: str) -> list[str]:
    """Ordered by hash, as `random.shuffle` may change between Pythons and stored games may not."""
    return sorted(names, key=lambda name: blake2b(f"{seed}/{name}".encode()).digest())


def seats_with(best: object, results: Sequence[object]) -> tuple[int, ...]:
    return tuple(seat for seat, result in enumerate(results) if result == best)
