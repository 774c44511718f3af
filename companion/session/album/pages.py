"""The album as the screen sees it, and what the screen may ask of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.classroom.review import Review
from companion.core.game import Game
from companion.core.options import Options
from companion.core.people import Person
from companion.core.roster import Player

MATCHES_A_PAGE = 3


class Section(StrEnum):
    TONIGHT = "tonight"
    MATCHES = "matches"
    PLAYERS = "players"


class PastMatch(NamedTuple):
    id: int
    started: str
    game: Game
    players: tuple[Player, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    # Of a team game that was played to its end.
    team_moves: int = 0


class Best(NamedTuple):
    """The best result among matches that are alike."""

    game: Game
    seats: int
    options: Options
    figure: int
    # The figure is the moves of a team game, and not a score.
    team: bool


class Standing(NamedTuple):
    player: Player
    wins: int
    played: int
    # Team games, which are in neither of those counts.
    together: int
    # The kind of match that was played last comes first.
    bests: tuple[Best, ...]
    # The pictures for the levels that they have won.
    stickers: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class AlbumView:
    section: Section
    page: int = 0
    # On this page of the matches, and whether there are older ones.
    matches: tuple[PastMatch, ...] = ()
    has_older: bool = False
    # Of tonight, or of all time.
    standings: tuple[Standing, ...] = ()
    # The match whose review was last asked for, and that review.
    reviewed: int | None = None
    review: Review | None = None
    notice: str | None = None


@dataclass(frozen=True, slots=True)
class Browse:
    """Open the album. With no section: at tonight, or if nothing was played, at the matches."""

    section: Section | None = None
    page: int = 0


@dataclass(frozen=True, slots=True)
class LookBack:
    """Put the review of that finished match in the open album."""

    match: int


@dataclass(frozen=True, slots=True)
class Keep:
    """Store a new person, or a change to one. A name that is somebody else's is ignored."""

    person: Person


@dataclass(frozen=True, slots=True)
class Forget:
    """Erase a name wherever it is stored. The matches stay."""

    name: str


@dataclass(frozen=True, slots=True)
class CloseAlbum:
    pass


AlbumCommand = Browse | LookBack | Keep | Forget | CloseAlbum
