"""What the session publishes, and all that a screen may ask of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from companion.classroom.review import Review
from companion.classroom.votes import VoteView
from companion.core.clock import Clock
from companion.core.game import Game
from companion.core.offers import Gesture
from companion.core.people import People
from companion.core.roster import Player
from companion.doctor.checkup import Checkup
from companion.referee.match_view import MatchView
from companion.sensing.signals import Scan, WiredPress
from companion.session.album.pages import AlbumView
from companion.session.commands import Command
from companion.session.inside.moments import InsideView
from companion.session.rehearsal import RehearsalView

# The settings.
REDUCED_MOTION = "reduced-motion"
# At a real table: play with the pieces on the screen instead.
ON_SCREEN = "on-the-screen"


@dataclass(frozen=True, slots=True)
class EnrolmentView:
    # The piece whose tag to tap now. None once all are done: then taps are only named.
    piece: str | None
    done: int
    total: int
    # The piece that the latest tap belongs to.
    tapped: str | None
    # While a piece is wanted, no tap counts until OK, or `ThisIs`, has answered it.
    notice: str | None
    taps: int
    # There is a tag for `ThisIs` to be about.
    can_name: bool
    can_go_back: bool


class RobotPlan(NamedTuple):
    """What the robot on turn is about to do, or on a real table wants done for it."""

    text: str
    # What somebody is asked to do with the real pieces.
    request: Gesture | None = None


class Unfinished(NamedTuple):
    """A stored match that can be carried on or ended."""

    id: int
    started: str
    game: Game
    players: tuple[Player, ...]
    scores: tuple[int, ...]
    simulated: bool
    on_table: bool = False


@dataclass(frozen=True, slots=True)
class View:
    simulated: bool
    readers: tuple[str, ...]
    # The readers that are down.
    faults: tuple[str, ...]
    # Trouble that lasts, such as a full disk, in words for the players.
    warnings: tuple[str, ...]
    # The pieces that have a tag.
    enrolled: frozenset[str]
    settings: Mapping[str, object]
    people: People
    # There are real readers, and `ON_SCREEN` chooses between them and the simulated table.
    has_both_tables: bool = False
    # The readers that can be the left and the right order pad, if the table has any.
    pads: tuple[str, ...] = ()
    # The lost pieces of every game, which new matches go without.
    retired: tuple[str, ...] = ()
    # Changes whenever the match gains a record but a ballot, or another match takes its place.
    revision: int = 0
    # Tells one stored match from another, even after a restart.
    match_key: str = ""
    match: MatchView[object] | None = None
    # The family's first match of this game, which the screen teaches as it goes.
    coached: bool = False
    # In a team game: the fewest moves of any other match like it.
    moves_to_beat: int | None = None
    unfinished: tuple[Unfinished, ...] = ()
    enrolment: EnrolmentView | None = None
    checkup: Checkup | None = None
    robot_plan: RobotPlan | None = None
    # Of the games that are finished, between games.
    review: Review | None = None
    # In class mode.
    vote: VoteView | None = None
    # While the Inside view is open.
    inside: InsideView | None = None
    # While the album is open.
    album: AlbumView | None = None
    # While the real table is only being rehearsed.
    rehearsal: RehearsalView | None = None

    @property
    def panels(self) -> int:
        """How many share the screen with the game."""
        return sum(panel is not None for panel in (self.inside, self.rehearsal))

    def until_reveal(self, now: int) -> int:
        """For how long the screen, the voice and the phones must still hold the result back."""
        if self.match is None or self.settings.get(REDUCED_MOTION) is True:
            return 0
        return max(0, self.match.reveal_at - now)

    def offers(self, review: Review) -> bool:
        return review in (self.review, self.album and self.album.review)


# From a press, the match as it stands and its revision: whether the screen takes the press.
ButtonRoute = Callable[[WiredPress, MatchView[object] | None, int], bool]


class Link(Protocol):
    """The session as a screen sees it. Every member is safe to use from any thread."""

    @property
    def clock(self) -> Clock: ...

    @property
    def view(self) -> View: ...

    @property
    def failed(self) -> bool:
        """The loop has stopped. A screen with no referee behind it would still look alive."""

    def tag_uids(self) -> frozenset[str]:
        """The enrolled UIDs, with nothing to say which piece has which."""

    def seat_view(self, seat: int) -> MatchView[object] | None:
        """The match as one seat sees it. That may hold the other seats' secrets."""

    def send(self, command: Command, *, at: int | None = None, revision: int | None = None) -> None:
        """Queue a command. With a revision, it is dropped if the match has moved on since."""

    def report(self, signal: Scan | WiredPress) -> None:
        """Queue what the window has heard of the table: a reader that types, or a learned key."""

    def on_view(self, listener: Callable[[View], None]) -> None:
        """Call `listener`, in the session's thread, with each new view."""

    def on_button(self, route: ButtonRoute) -> None:
        """Ask `route`, in the session's thread, about each press at the table."""
