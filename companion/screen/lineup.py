"""Who plays and how: the choices before a match, and their place in the settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from secrets import randbits
from typing import Any, Self

from companion.art import BADGES
from companion.art.badges import with_badges
from companion.classroom.robots import kinds_of
from companion.core.errors import CompanionError
from companion.core.game import Game, Header
from companion.core.names import same_name
from companion.core.options import Option
from companion.core.people import People, Person, StockNames, animal_name
from companion.core.roster import Player, lone_human
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.core.words import _
from companion.sensing.signals import PADS
from companion.session.album.pages import Keep
from companion.session.commands import Command, Remember, Start
from companion.session.phones import PHONES
from companion.session.view import View

# In seconds. 0 is no limit.
TURN_LIMITS = (0, 15, 30, 60, 120, 300)
_TEAMS = 4


@dataclass
class Lineup:
    game: Game
    players: list[Player]
    options: dict[str, str]
    # None until somebody chooses: the rules then set it.
    chosen_limit: int | None = None
    first: int = 0
    # In class mode: the players and the turn limit to go back to.
    _after_class: tuple[list[Player], int | None] | None = None
    people: People = field(default_factory=People, compare=False)

    @classmethod
    def recall(cls, game: Game, view: View) -> Self:
        """Last time's choices. A stored value that is not valid is replaced by the default."""
        stored = view.settings.get(f"options-{game.name}")
        last, options = stored if isinstance(stored, dict) else {}, game.menu_options
        for option in game.options:
            if option.key in options and last.get(option.key) in list(option.words):
                options[option.key] = last[option.key]
        limit = last["turn-limit"] if last.get("turn-limit") in TURN_LIMITS else None
        lineup = cls(game, [], options, limit, people=view.people)
        lineup._seat_again(view.settings.get("players"))
        return lineup

    def _seat_again(self, stored: object) -> None:
        """A robot's rank may be another game's. It plays as well as it can here, or sits out."""
        robots = kinds_of(self.game)
        for entry in stored[: len(BADGES)] if isinstance(stored, list) else ():
            match entry:
                case {"person": str(known)} if person := self.people.get(known):
                    self.players.append(person.player())
                case {"robot": int(rank), "badge": badge} if badge in BADGES:
                    if kinds := robots[: max(1, rank)]:
                        self.players.append(_robot(badge, kinds[-1]))
                case {"badge": badge} if badge in BADGES:
                    self.join(badge)
        if not self.players:
            self.players = [self._called(animal_name(badge), badge) for badge in BADGES[:2]]

    def remember(self) -> tuple[Remember, ...]:
        if self.lesson:
            return ()
        options = {**self.options, "turn-limit": self.chosen_limit}
        return (
            Remember("players", [*map(self._as_stored, self.players)]),
            Remember(f"options-{self.game.name}", options),
        )

    def _as_stored(self, player: Player) -> dict[str, object]:
        """A robot is stored by its rank, so that it can play any game."""
        if player.robot:
            ranks = {kind: rank for rank, kind in enumerate(kinds_of(self.game), start=1)}
            return {"robot": ranks.get(player.robot, 1), "badge": player.badge}
        return {"person": player.person} if player.person else {"badge": player.badge}

    def follow(self, people: People) -> None:
        """Catch up with any change to those who are seated."""
        self.people = people
        for seat, player in enumerate(self.players):
            if person := people.get(player.person):
                self.players[seat] = replace(people.named(player), helped=person.helped)

    def change(self, seat: int, name: str, badge: str) -> Keep | None:
        """A name that the table knows brings that person. Any other renames whoever sits there."""
        player, namesake = self.players[seat], self.people.called(name)
        if any(same_name(name, p.name) for p in self.players if p is not player):
            self.players[seat] = Player(name, badge)
        elif namesake and namesake.id != player.person:
            self.players[seat] = namesake.player()
        else:
            return self._keep(seat, self._person(seat)._replace(name=name, badge=badge))
        return None

    def _person(self, seat: int) -> Person:
        player = self.players[seat]
        return self.people.get(player.person) or Person.new(player.name, player.badge)

    def _keep(self, seat: int, person: Person) -> Keep:
        self.players[seat] = person.player()
        return Keep(person)

    def _called(self, name: str, badge: str) -> Player:
        """Whoever gives no name is stored only once they play."""
        known = self.people.called(name)
        return known.player() if known else Player(name, badge)

    def start(self, header: Header) -> tuple[Command, ...]:
        # Too many seeds to search, as the seed gives away every card.
        start = Start(replace(header, seed=randbits(128)))
        if self.lesson:
            return (start,)
        return *self.remember(), Remember("game", self.game.name), start

    @property
    def turn_limit(self) -> int:
        if self.chosen_limit is None:
            return int(self.game.default_turn_seconds(self.options) or 0)
        return self.chosen_limit

    @property
    def spare_badges(self) -> list[str]:
        worn = {player.badge for player in with_badges(self.players)}
        return [badge for badge in BADGES if badge not in worn]

    def join(self, badge: str) -> None:
        names = StockNames.of(badge)
        self.players.append(self._called(names.team if self.lesson else names.player, badge))

    @property
    def takes_phones(self) -> bool:
        return self.game in PHONES and not self.lesson

    def add_robot(self, kind: str = "") -> None:
        badge = self.spare_badges[-1]
        kind = kind or kinds_of(self.game)[0]
        self.players.append(_robot(badge, kind))

    def set_robot(self, seat: int, kind: str) -> None:
        self.players[seat] = replace(self.players[seat], robot=kind)

    def play_against(self, robots: Sequence[str]) -> None:
        """The first person stays, or every team of a class."""
        people = [player for player in self.players if not player.robot]
        teams = self.lesson and not self.game.class_opponents
        self.players, self.first = people if teams else people[:1], 0
        if not self.players:
            self.join(BADGES[0])
        for kind in robots[: len(self.spare_badges)]:
            self.add_robot(kind)

    @property
    def lesson(self) -> bool:
        return self._after_class is not None

    def toggle_lesson(self) -> None:
        self.first = 0
        if self._after_class:
            (self.players, self.chosen_limit), self._after_class = self._after_class, None
            return
        self._after_class = self.players, self.chosen_limit
        self.players, self.chosen_limit = [], 0
        if self.game.class_opponents:
            self.players.append(self._called(StockNames.of(BADGES[0]).whole_class, BADGES[0]))
            self.play_against(self.game.class_opponents)
        else:
            for badge in BADGES[: min(_TEAMS, self.game.player_counts[-1])]:
                self.join(badge)

    def leave(self, seat: int) -> None:
        del self.players[seat]
        if seat == self.first:
            self.first = 0
        elif seat < self.first:
            self.first -= 1

    def next_first(self) -> None:
        self.first = (self.first + 1) % len(self.players)

    def next_value(self, option: Option[Any], view: View) -> None:
        words, shown = option.words_for(_readers(view)), self.options_at(view)[option.key]
        self.options[option.key] = words[(words.index(shown) + 1) % len(words)]

    def toggle_help(self, seat: int) -> Keep:
        return self._keep(seat, self._person(seat)._replace(helped=not self.players[seat].helped))

    def next_turn_limit(self) -> None:
        self.chosen_limit = next((s for s in TURN_LIMITS if s > self.turn_limit), 0)

    def asked(self, view: View) -> list[Option[Any]]:
        """The options in the line-up's row, where this table leaves a choice."""
        listed = (option for option in self.game.options if option.title and not option.tucked_away)
        return [option for option in listed if len(option.words_for(_readers(view))) > 1]

    @property
    def tucked_away(self) -> list[Option[Any]]:
        return [option for option in self.game.options if option.tucked_away]

    def options_at(self, view: View) -> dict[str, str]:
        """Each option as it was chosen or, failing that, the first value that this table allows."""
        options = {}
        for option in self.game.options:
            chosen, allowed = self.options.get(option.key, ""), option.words_for(_readers(view))
            options[option.key] = chosen if chosen in allowed else allowed[0]
        is_untagged = not (view.simulated or any(map(self.game.owns, view.enrolled)))
        return {**options, **self.game.untagged} if is_untagged else options

    def header(self, view: View, sets: Sets) -> Header:
        """With no seed yet. Raises CompanionError."""
        if self.lesson and self.game.class_opponents and lone_human(self.players) is None:
            raise CompanionError(_("In class mode the class has one seat, and robots the rest."))
        header = make_header(
            self.game,
            self.players,
            self.options_at(view),
            turn_seconds=self.turn_limit,
            contents=sets.contents(self.game),
            first=self.first,
        )
        return replace(header, lesson=self.lesson, coached=not self.lesson)


def _readers(view: View) -> set[str]:
    """Other readers may serve as the order pads. A card on the screen has no need of one."""
    pads = PADS if view.pads and not view.simulated else ()
    return {*view.readers}.difference(PADS).union(pads)


def _robot(badge: str, kind: str) -> Player:
    return Player(_("Robo {animal}").format(animal=animal_name(badge)), badge, kind)
