"""Everything that can be sent to the session."""

from dataclasses import dataclass

from companion.core.ballots import Ballot
from companion.core.corrections import Correction
from companion.core.game import Header
from companion.core.offers import Gesture
from companion.referee.inputs import Input
from companion.referee.match_view import UnknownTag
from companion.session.album.pages import AlbumCommand
from companion.session.inside.moments import InsideCommand
from companion.session.rehearsal import RehearsalCommand


@dataclass(frozen=True, slots=True)
class Start:
    """Begin a new match. The one before it stays as it is, and can be carried on."""

    header: Header


@dataclass(frozen=True, slots=True)
class SkipShow:
    """Reveal the result now, on every screen."""


@dataclass(frozen=True, slots=True)
class HoldClock:
    """Stop the turn's clock while a question covers the screen, or let it go on."""

    held: bool


@dataclass(frozen=True, slots=True)
class Vote:
    """It is no input: nobody has done anything at the table."""

    ballot: Ballot


@dataclass(frozen=True, slots=True)
class PutBack:
    """A retired piece has been found. It is in the set again from the next match on."""

    piece: str


@dataclass(frozen=True, slots=True)
class CarryOn:
    """Put that stored match on the table again, paused."""

    match: int


@dataclass(frozen=True, slots=True)
class EndUnfinished:
    """End that stored match, with the scores as they stand."""

    match: int


@dataclass(frozen=True, slots=True)
class Enrol:
    """Pause any match and ask for these pieces' tags. With no pieces, only name what is tapped."""

    pieces: tuple[str, ...]
    # Ask for pieces that have a tag too: the new tag takes the place of the old.
    replace: bool = False


@dataclass(frozen=True, slots=True)
class SkipPiece:
    """Leave the piece that enrolment is asking for as it is."""


@dataclass(frozen=True, slots=True)
class StopEnrolling:
    pass


@dataclass(frozen=True, slots=True)
class ThisIs:
    """The tag that the table is asking about is on this piece, or on a copy of it."""

    piece: str


@dataclass(frozen=True, slots=True)
class ThisWas:
    """A tag that was tapped in a pause is on this piece, and this correction plays it."""

    tag: UnknownTag
    piece: str
    correction: Correction


@dataclass(frozen=True, slots=True)
class Examine:
    """Pause any match and let the doctor test the readers and buttons."""


@dataclass(frozen=True, slots=True)
class WalkRound:
    """Have the doctor ask for each reader and button in turn."""


@dataclass(frozen=True, slots=True)
class StopExamining:
    pass


@dataclass(frozen=True, slots=True)
class Remember:
    """Store a setting. `value` is anything that JSON can hold."""

    key: str
    value: object


Upkeep = Enrol | SkipPiece | StopEnrolling | ThisIs | ThisWas | Examine | WalkRound | StopExamining
Command = (
    Input
    | Start
    | SkipShow
    | HoldClock
    | Vote
    | CarryOn
    | EndUnfinished
    | PutBack
    | Remember
    | Upkeep
    | Gesture
    | InsideCommand
    | AlbumCommand
    | RehearsalCommand
)
