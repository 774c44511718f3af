"""Who plays and how: the choices before a match, and their place in the settings."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import randbits
from typing import Any

from companion.art import BADGES
from companion.art.badges import spare_badges
from companion.classroom.robots import kinds_of
from companion.core.errors import CompanionError
from companion.core.game import Game, Header
from companion.core.options import Option, Options, Way
from companion.core.people import People, Person, StockNames
from companion.core.roster import Player, lone_human
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.core.words import _
from companion.sensing.signals import PADS
from companion.session.album.pages import Keep
from companion.session.commands import Command, Remember, Start
from companion.session.line_up import LINE_UP, as_stored, robot_player, seated_again
from companion.session.phones import PHONES
from companion.session.view import View

# In seconds. 0 is no limit.
TURN_LIMITS = (0, 15, 30, 60, 120, 300)
_TEAMS = 4


class Lineup:
    """It begins with last time's choices. A stored value that is not valid gives way."""

    def __init__(self, game: Game, view: View) -> None:
        self.game, self._view = game, view
        self.players = [*seated_again(game, view.settings.get(LINE_UP), view.people)]
        self.first = 0
        # In class mode: the players and the turn limit to go back to.
        self._after_class: tuple[list[Player], int | None] | None = None
        stored = view.settings.get(f"options-{game.name}")
        last = stored if isinstance(stored, dict) else {}
        # None until somebody chooses: the rules then set it.
        self.chosen_limit = last["turn-limit"] if last.get("turn-limit") in TURN_LIMITS else None
        self.chosen = game.menu_options
        for option in game.options:
            if option.key in self.chosen and last.get(option.key) in list(option.words):
                self.chosen[option.key] = last[option.key]
        if not self.players:
            for badge in BADGES[:2]:
                self.join(badge)
        self._go_on_from_the_last_level()
        self._remembered = self.remember()

    def _go_on_from_the_last_level(self) -> None:
        """One level leads to the next with no line-up between."""
        match, ladder = self._view.match, self.game.ladder
        if match and match.game is self.game and ladder.sticker_for(self.chosen):
            reached = ladder.climb(match.options, won=bool(match.winners))
            if ladder.sticker_for(reached):
                self.chosen[ladder.key] = reached[ladder.key]

    @property
    def people(self) -> People:
        return self._view.people

    def remember(self) -> tuple[Remember, ...]:
        if self.lesson:
            return ()
        options = {**self.chosen, "turn-limit": self.chosen_limit}
        return (
            Remember(LINE_UP, as_stored(self.game, self.players)),
            Remember(f"options-{self.game.name}", options),
        )

    def follow(self, view: View) -> tuple[Remember, ...]:
        """Catch up with the table. Gives what has been chosen since, so that Back loses nothing."""
        self._view = view
        for seat, player in enumerate(self.players):
            if person := view.people.get(player.person):
                self.players[seat] = person.player()
        before, self._remembered = self._remembered, self.remember()
        return tuple(choice for choice in self._remembered if choice not in before)

    def person_at(self, seat: int) -> Person:
        player = self.players[seat]
        return self.people.get(player.person) or Person.new(player.name, player.badge)

    def seat(self, seat: int, person: Person) -> Keep:
        """In place of whoever sits there, who may be the same person under another name."""
        self.players[seat], self._remembered = person.player(), ()
        return Keep(person)

    def add(self, person: Person) -> None:
        self.players.append(person.player())

    def swap(self, left: int) -> None:
        """With the neighbour on the right. Whoever was chosen to start still does."""
        right = left + 1
        self.players[left], self.players[right] = self.players[right], self.players[left]
        if self.first and self.first in (left, right):
            self.first = left + right - self.first

    def start(self, header: Header) -> tuple[Command, ...]:
        # Too many seeds to search, as the seed gives away every card.
        start = Start(replace(header, seed=randbits(128)))
        if self.lesson:
            return (start,)
        return *self.remember(), Remember("game", self.game.name), start

    @property
    def turn_limit(self) -> int:
        return self.usual_turn_limit if self.chosen_limit is None else self.chosen_limit

    @property
    def usual_turn_limit(self) -> int:
        return int(self.game.default_turn_seconds(self.options) or 0)

    @property
    def spare_badges(self) -> list[str]:
        return spare_badges(self.players, self.people)

    def join(self, badge: str) -> None:
        names = StockNames.of(badge)
        name = names.team if self.lesson else names.player
        self.players.append(self.people.player_called(name, badge))

    @property
    def takes_phones(self) -> bool:
        return self.game in PHONES and not self.lesson

    def add_robot(self, kind: str = "") -> None:
        badge = spare_badges(self.players, self.people, reversed(BADGES))[0]
        kind = kind or kinds_of(self.game)[0]
        self.players.append(robot_player(badge, kind))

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
            self.players.append(
                self.people.player_called(StockNames.of(BADGES[0]).whole_class, BADGES[0])
            )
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

    def toggle_help(self, seat: int) -> Keep:
        return self.seat(seat, self.person_at(seat)._replace(helped=not self.players[seat].helped))

    def next_limit(self) -> None:
        self.chosen_limit = next((s for s in TURN_LIMITS if s > self.turn_limit), 0)

    def next_value(self, option: Option[Any]) -> None:
        words, shown = self._words(option), self.options[option.key]
        self.chosen[option.key] = words[(words.index(shown) + 1) % len(words)]

    @property
    def way(self) -> Way | None:
        """The one that fits the options best, as a flag or a level may have set them."""
        usual = self.game.menu_options

        def fit(way: Way) -> int:
            return sum(self.chosen[key] != usual[key] for key in way.options)

        return max(self.game.ways, key=fit, default=None)

    def take_way(self, options: Options) -> None:
        usual = self.game.menu_options
        self.chosen |= {key: usual[key] for way in self.game.ways for key in way.options}
        self.chosen |= options

    @property
    def asked(self) -> list[Option[Any]]:
        """The options that leave a choice, at this table and with the others as they are."""
        options = self.options
        return [
            option
            for option in self.game.options
            if option.title and option.asked_if(options) and len(self._words(option)) > 1
        ]

    @property
    def options(self) -> dict[str, str]:
        return self._as_allowed(self.chosen)

    @property
    def usual_options(self) -> dict[str, str]:
        return self._as_allowed(self.game.menu_options)

    def _as_allowed(self, wanted: Options) -> dict[str, str]:
        """Each option as it is wanted or, failing that, the first value that this table allows."""
        options = {}
        for option in self.game.options:
            word, allowed = wanted.get(option.key, ""), self._words(option)
            options[option.key] = word if word in allowed else allowed[0]
        return options

    def _words(self, option: Option[Any]) -> list[str]:
        view, untagged = self._view, self.game.untagged
        has_pieces = view.simulated or any(map(self.game.owns, view.enrolled))
        if option.key in untagged and not has_pieces:
            return [str(untagged[option.key])]
        return option.words_for(_readers(view))

    def header(self, sets: Sets) -> Header:
        """With no seed yet. Raises CompanionError."""
        if self.lesson and self.game.class_opponents and lone_human(self.players) is None:
            raise CompanionError(_("In class mode the class has one seat, and robots the rest."))
        header = make_header(
            self.game,
            self.players,
            self.options,
            turn_seconds=self.turn_limit,
            contents=sets.contents(self.game),
            first=self.first,
        )
        return replace(header, lesson=self.lesson, coached=not self.lesson)


def _readers(view: View) -> set[str]:
    """Other readers may serve as the order pads. A card on the screen has no need of one."""
    pads = PADS if view.pads and not view.simulated else ()
    return {*view.readers}.difference(PADS).union(pads)
