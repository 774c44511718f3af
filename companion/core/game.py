"""What every game has in common."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from itertools import pairwise
from pkgutil import resolve_name
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, Self

from companion.core.offers import Action, Chance, Gesture, Offer
from companion.core.options import Option, Options, Way
from companion.core.roster import Player, Roster
from companion.core.words import N_

# Ends the name of a piece that was entered by its face, so that its copy is not known.
ANY_COPY = "-any"


@dataclass(frozen=True, slots=True)
class Header:
    """All that is settled before a match's first action."""

    game: "Game"
    players: tuple[Player, ...]
    options: Options
    # What the set of pieces is made from, copied so that a match outlives a change of set.
    contents: tuple[str, ...]
    turn_seconds: float | None = None
    seed: int = 0
    first: int = 0
    # Class mode: the people's seat is a whole class, which may ask to see its odds.
    lesson: bool = False
    # The pieces that were lost before this match.
    retired: tuple[str, ...] = ()
    # The screen teaches the game as it goes.
    coached: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def roster(self) -> Roster:
        return Roster(self.players, self.game.player_counts, tuple(range(len(self.players))))


class State(Protocol):
    @property
    def roster(self) -> Roster: ...

    @property
    def phase(self) -> StrEnum:
        """One of the game's own. Its value is the summary's `waiting_for`."""

    @property
    def on_turn(self) -> int | None: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def over(self) -> bool: ...

    @property
    def winners(self) -> tuple[int, ...]:
        """Seats, in order. Empty until the match is over, and in one that all have lost."""

    @property
    def next_first(self) -> int:
        """Who starts the match after this one."""

    def offers(self, seat: int | None = None) -> Sequence[Offer]:
        """What that seat may do now. With None: what anybody at the table may do."""

    def resolve(self, gesture: Gesture, chance: Chance) -> Action:
        """The action for an offered gesture, with chance in place of real pieces."""

    def apply(self, action: Action) -> Self:
        """The state after `action`. Raises IllegalAction."""

    def tell(self, action: Action, names: Sequence[str]) -> str:
        """What `action` does from here, in words that hold no secret."""


class TeamScore(NamedTuple):
    """How all the players are doing together. Fewer moves are better."""

    # Equal for matches that can fairly be compared. It is stored, so its wording must not change.
    kind: str
    moves: int


class Ladder(NamedTuple):
    """Levels that are played one after another. Each has a sticker for its winners."""

    # The option that names the level.
    key: str = ""
    # From each level's word to its sticker's picture, in order.
    stickers: Mapping[str, str] = MappingProxyType({})

    def sticker_for(self, options: Options) -> str | None:
        return self.stickers.get(options.get(self.key, ""))

    def climb(self, options: Options, won: bool) -> Options:
        """The options for the next match."""
        following = dict(pairwise(self.stickers)).get(options.get(self.key, ""))
        return {**options, self.key: following} if following and won else options


class SetFlag(NamedTuple):
    """The command-line flag that names an owner's own set of pieces."""

    name: str
    help: str


@dataclass(frozen=True, eq=False)
class Game:
    """A game's entry in the registry. It must load quickly: its other parts come when wanted."""

    # The `__name__` of its package, which holds this as GAME.
    package: str
    name: str
    title: str
    # For the menu: a large picture, and up to four around it.
    cover: tuple[str, ...]
    player_counts: range
    contents: tuple[str, ...]
    actions: tuple[type[Action], ...]
    start: Callable[[Header], State]
    # Whether a piece's name is this game's, in any set.
    owns: Callable[[str], bool]
    options: tuple[Option[Any], ...] = ()
    # The line-up shows these as pictures. The first is the rulebook's.
    ways: tuple[Way, ...] = ()
    # From the contents to the names of all pieces, in the order that they are enrolled.
    pieces: Callable[[tuple[str, ...]], tuple[str, ...]] = tuple
    needs_tag: Callable[[str, Options], bool] = lambda piece, options: True
    # What a real table plays with while none of this game's pieces has a tag.
    untagged: Options = field(default_factory=dict)
    # Raises CompanionError if those contents are too few for so many players.
    check_contents: Callable[[tuple[str, ...], int], None] = lambda contents, players: None
    default_turn_seconds: Callable[[Options], float | None] = lambda options: None
    # Whether a low score is the good one.
    fewest_wins: bool = False
    # In class mode the class has one seat against these robots. With none, it plays in teams.
    class_opponents: tuple[str, ...] = ()
    set_flag: SetFlag | None = None
    # How the line-up asks for the first player.
    who_starts: str = N_("Who starts?")
    # Set for a game that can help a player: what the help is, for the line-up.
    help: str = ""
    # From the options and the state. None unless all play together.
    team_score: Callable[[Options, Any], TeamScore | None] = lambda options, state: None
    # From the state: the options that the header left open, as they turned out in play.
    settled: Callable[[Any], Options] = lambda state: {}
    ladder: Ladder = field(default_factory=Ladder)

    @property
    def menu_options(self) -> dict[str, str]:
        """Those that the line-up asks about, as it first shows them."""
        in_a_way = {key for way in self.ways for key in way.options}
        asked = (option for option in self.options if option.title or option.key in in_a_way)
        return {option.key: str(option.in_menu or option.default) for option in asked}

    def wired_options(self, readers: Collection[str]) -> dict[str, str]:
        """Those that nobody is asked about, as these readers decide them."""
        wired = (option for option in self.options if option.needs and not option.title)
        return {option.key: option.words_for(readers)[0] for option in wired}

    def needs(self, kind: str, options: Options) -> bool:
        """Whether a match with those options uses that kind of reader."""
        return any(option.needs.get(option.of(options)) == kind for option in self.options)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process finds the game by its package."""
        return resolve_name, (f"{self.package}:GAME",)


def copies(face: str, count: int) -> tuple[str, ...]:
    """Names for identical pieces: `face`, `face-b`, `face-c` and so on."""
    return tuple(f"{face}-{chr(ord('a') + n)}" if n else face for n in range(count))


def face_of(piece: str) -> str:
    """The name that all its copies share."""
    face, _dash, copy = piece.rpartition("-")
    is_copy = (len(copy) == 1 and "b" <= copy <= "z") or piece.endswith(ANY_COPY)
    return face if face and is_copy else piece


def shuffled(names: Iterable[str], seed: str) -> list[str]:
    """Ordered by hash, as `random.shuffle` may change between Pythons and stored games may not."""
    return sorted(names, key=lambda name: blake2b(f"{seed}/{name}".encode()).digest())


def seats_with(best: object, results: Sequence[object]) -> tuple[int, ...]:
    return tuple(seat for seat, result in enumerate(results) if result == best)
