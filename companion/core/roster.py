"""Who is at the table now. The header says only who was there at the start."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from companion.core.corrections import (
    GiveTurn,
    HandOver,
    Join,
    Leave,
    PassTurn,
    RosterChange,
    SetHelp,
)
from companion.core.errors import CompanionError, IllegalAction
from companion.core.names import check_name, same_name
from companion.core.words import _

# Those who have left keep their seats, and every seat needs room on the screen.
MOST_SEATS = 10


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    badge: str = ""
    # The kind of robot in this seat, or "" for people.
    robot: str = ""
    # Whether the screen helps this player, in a game that can.
    helped: bool = False
    # The id of its `Person`. A robot has none, unless it minds somebody's seat.
    person: str = ""


def lone_human(players: Sequence[Player]) -> int | None:
    """The seat of the only player who is no robot, if there is just one."""
    humans = [seat for seat, player in enumerate(players) if not player.robot]
    return humans[0] if len(humans) == 1 else None


class Roster(NamedTuple):
    """A seat keeps its number for the whole match, even after its player has left."""

    players: tuple[Player, ...]
    # How many may play at once.
    counts: range
    # Every seat, in the order of turns. A latecomer may sit between two others.
    order: tuple[int, ...]
    gone: frozenset[int] = frozenset()
    ended_early: bool = False
    # The seats that people have lent to robots.
    lent_to_robot: frozenset[int] = frozenset()
    # Somebody's help was switched on or off in mid-match.
    help_changed: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def present(self) -> tuple[int, ...]:
        """In the order of turns."""
        return tuple([seat for seat in self.order if seat not in self.gone])

    def seat_after(self, seat: int, among: Collection[int] | None = None) -> int:
        """The next of those seats in the order of turns, or else the next who is present."""
        place, wanted = self.order.index(seat) + 1, self.present if among is None else among
        return next(other for other in self.order[place:] + self.order[:place] if other in wanted)

    @property
    def has_room(self) -> bool:
        return len(self.present) < self.counts[-1] and len(self.players) < MOST_SEATS

    @property
    def lone_human(self) -> int | None:
        """The seat of the only player present who is no robot, if there is just one."""
        humans = [seat for seat in self.present if not self.players[seat].robot]
        return humans[0] if len(humans) == 1 else None

    @property
    def people(self) -> tuple[int, ...]:
        """The seats of all who may see the screen. Whoever is away can come back to their card."""
        seats = enumerate(self.players)
        return tuple(
            seat for seat, player in seats if seat in self.lent_to_robot or not player.robot
        )

    @property
    def sole_viewer(self) -> int | None:
        """The only such seat, if there is just one. The screen may then show what it sees."""
        return self.people[0] if len(self.people) == 1 else None

    def ended_blank(self, scores: Sequence[int]) -> bool:
        """A match that is ended before anybody has scored has no winners."""
        return self.ended_early and not any(scores)

    def seated(self, seat: int) -> int:
        """That seat, if somebody sits there."""
        if seat in self.gone:
            raise IllegalAction(_("{name} has left.").format(name=self.players[seat].name))
        if seat not in range(len(self.players)):
            raise IllegalAction(_("Nobody sits there."))
        return seat

    def apply(self, change: RosterChange) -> Self:
        match change:
            case Join(name, badge, robot, helped, person, after):
                return self._join(Player(name, badge, robot, helped, person), after)
            case SetHelp(seat, helped):
                player = replace(self.players[self.seated(seat)], helped=helped)
                return self._seat(seat, player)._replace(help_changed=True)
            case Leave(seat):
                if self.present == (self.seated(seat),):
                    raise IllegalAction(_("The last player cannot leave. End the match instead."))
                too_few = len(self.present) <= self.counts[0]
                return self._replace(gone=self.gone | {seat}, ended_early=too_few)
            case HandOver(seat, robot):
                player = replace(self.players[self.seated(seat)], robot=robot)
                lent = robot and seat in self.people
                lent_to_robot = self.lent_to_robot | {seat} if lent else self.lent_to_robot - {seat}
                return self._seat(seat, player)._replace(lent_to_robot=lent_to_robot)
        return self._replace(ended_early=True)

    def with_seats_given_back(self) -> Self:
        """A robot minds a seat for one match only."""
        players = tuple(
            replace(player, robot="") if seat in self.lent_to_robot else player
            for seat, player in enumerate(self.players)
        )
        return self._replace(players=players, lent_to_robot=frozenset())

    def seat_of(self, player: Player | Join) -> int | None:
        """Even if they have left. Only those who are no stored person go by their names."""
        for seat, other in enumerate(self.players):
            is_known = bool(player.person) or same_name(player.name, other.name)
            if is_known and player.person == other.person:
                return seat
        return None

    def _join(self, player: Player, after: int | None) -> Self:
        if not player.person:
            player = replace(player, name=_checked(player.name))
        if (seat := self.seat_of(player)) is None:
            seat = len(self.players)
        elif seat in self.gone:
            player = self.with_seats_given_back().players[seat]
        else:
            raise IllegalAction(_("{name} is playing already.").format(name=self.names[seat]))
        if len(self.present) == self.counts[-1] or seat == MOST_SEATS:
            raise IllegalAction(_("There is no seat left at this table."))
        order = self.order if seat in self.order else (*self.order, seat)
        if after is not None:
            others = tuple(other for other in order if other != seat)
            place = others.index(self.seated(after)) + 1
            order = (*others[:place], seat, *others[place:])
        return self._seat(seat, player)._replace(
            gone=self.gone - {seat}, lent_to_robot=self.lent_to_robot - {seat}, order=order
        )

    def _seat(self, seat: int, player: Player) -> Self:
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))


def _checked(name: str) -> str:
    try:
        return check_name(name)
    except CompanionError as fault:
        raise IllegalAction(str(fault)) from fault


def best_of(seats: Sequence[int], merits: Sequence[Any]) -> tuple[int, ...]:
    """Those of `seats` with the highest merit. `merits` has one for every seat."""
    best = max(merits[seat] for seat in seats)
    return tuple(sorted(seat for seat in seats if merits[seat] == best))


def tell_change(change: RosterChange | GiveTurn | PassTurn, names: Sequence[str], turn: int) -> str:
    match change:
        case GiveTurn(seat):
            return f"The turn is given to {names[seat]}."
        case PassTurn():
            return f"{names[turn]} passes."
        case Join(name):
            return f"{name} joins."
        case Leave(seat):
            return f"{names[seat]} leaves."
        case SetHelp(seat, helped):
            return f"{names[seat]} gets {'help' if helped else 'no more help'}."
        case HandOver(seat, ""):
            return f"{names[seat]} takes the seat back."
        case HandOver(seat):
            return f"A robot plays for {names[seat]}."
    return "The match is ended early."
