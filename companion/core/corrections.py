"""What players tell the table outside their turns: a slip to put right, or a change of players."""

from dataclasses import dataclass
from types import MappingProxyType

from companion.core.offers import Action
from companion.core.words import N_


@dataclass(frozen=True, slots=True)
class Correction(Action):
    """An action that is never on offer, and that counts in a pause too."""


@dataclass(frozen=True, slots=True)
class GiveTurn(Correction):
    seat: int


@dataclass(frozen=True, slots=True)
class PassTurn(Correction):
    pass


@dataclass(frozen=True, slots=True)
class Retire(Correction):
    """A piece is lost. Its name may end in `-any`, as nobody knows which copy that was."""

    piece: str


@dataclass(frozen=True, slots=True)
class Join(Correction):
    """A `Player`, and where they sit. Whoever has left comes back to their own seat."""

    name: str
    badge: str = ""
    robot: str = ""
    helped: bool = False
    person: str = ""
    # The seat that this one follows in the order of turns. With None, a new seat comes last.
    after: int | None = None


@dataclass(frozen=True, slots=True)
class Leave(Correction):
    seat: int


@dataclass(frozen=True, slots=True)
class HandOver(Correction):
    """That kind of robot takes the seat. With "", its player takes it back."""

    seat: int
    robot: str = ""


@dataclass(frozen=True, slots=True)
class SetHelp(Correction):
    """For a game that can help a player to list among its actions."""

    seat: int
    helped: bool


@dataclass(frozen=True, slots=True)
class EndMatch(Correction):
    pass


RosterChange = Join | Leave | HandOver | SetHelp | EndMatch

# Those that any game may list among its actions, each with its rule.
SHARED_CORRECTIONS = MappingProxyType[type[Action], str](
    {
        GiveTurn: N_("The players may say whose turn it really is."),
        PassTurn: N_("A player who is away may be passed over."),
        Retire: N_("A lost piece leaves the set, and play goes on without it."),
        Join: N_("A newcomer may sit down anywhere."),
        Leave: N_("Whoever leaves keeps their score, and cannot win."),
        HandOver: N_("A robot may mind a seat until its player is back."),
        EndMatch: N_("A match may be ended early, and the scores stand."),
    }
)
