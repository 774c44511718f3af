"""The people whom the table knows. The line-up, the match, the phones and the album all use these.

A person is stored once. Everything else holds their id, so a new name reaches it all, and so does
forgetting.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count
from secrets import token_hex
from typing import NamedTuple, Self, TypeVar

from companion.core.corrections import Join
from companion.core.errors import CompanionError
from companion.core.names import check_name, name_key, same_name
from companion.core.roster import Player
from companion.core.words import LANGUAGES, _, speaking

Seated = TypeVar("Seated", Player, Join)


def animal_name(animal: str) -> str:
    return {
        "toucan": _("Toucan"),
        "tiger": _("Tiger"),
        "frog": _("Frog"),
        "elephant": _("Elephant"),
        "parrot": _("Parrot"),
        "sloth": _("Sloth"),
        "crocodile": _("Crocodile"),
        "butterfly": _("Butterfly"),
    }.get(animal, animal)


class StockNames(NamedTuple):
    """What the table calls those who gave no name."""

    player: str
    team: str
    whole_class: str

    @classmethod
    def of(cls, badge: str) -> Self:
        animal = animal_name(badge)
        return cls(animal, _("Team {animal}").format(animal=animal), _("Class"))


@cache
def _stock_names_in_any_language(badge: str) -> dict[str, int]:
    """From each to its place in StockNames."""
    places: dict[str, int] = {}
    for code in LANGUAGES:
        with speaking(code):
            places |= {name: place for place, name in enumerate(StockNames.of(badge))}
    return places


class Person(NamedTuple):
    # Random, so that it says nothing of a person who has been forgotten.
    id: str
    name: str
    badge: str = ""
    # Whether the screen helps them, in a game that can.
    helped: bool = False

    @classmethod
    def new(cls, name: str, badge: str = "", helped: bool = False) -> Self:
        return cls(token_hex(6), name, badge, helped)

    def player(self) -> Player:
        return Player(self.name, self.badge, helped=self.helped, person=self.id)

    def joining(self, after: int | None = None) -> Join:
        return Join(self.name, self.badge, helped=self.helped, person=self.id, after=after)

    @property
    def has_own_name(self) -> bool:
        return self.name not in _stock_names_in_any_language(self.badge)

    def translated(self) -> Self:
        """A stock name follows the language."""
        if self.has_own_name:
            return self
        place = _stock_names_in_any_language(self.badge)[self.name]
        return self._replace(name=StockNames.of(self.badge)[place])


@dataclass(frozen=True, eq=False)
class People:
    # In the order of their names.
    everybody: tuple[Person, ...] = ()

    @cached_property
    def _by_id(self) -> dict[str, Person]:
        return {person.id: person for person in self.everybody}

    def get(self, person_id: str) -> Person | None:
        return self._by_id.get(person_id)

    def called(self, name: str) -> Person | None:
        """An exact spelling comes first, as an old match may have had both Ana and ana."""
        key = name_key(name)
        namesakes = [person for person in self.everybody if name_key(person.name) == key]
        exact = (person for person in namesakes if person.name == name)
        return next(exact, namesakes[0] if namesakes else None)

    def player_called(self, name: str, badge: str) -> Player:
        """Whoever gives no name of their own is stored only once they play."""
        known = self.called(name)
        return known.player() if known else Player(name, badge)

    def is_taken(self, wanted: Person) -> bool:
        """Whether that person would be taking somebody else's name."""
        known = self.get(wanted.id)
        keeps_name = known is not None and same_name(known.name, wanted.name)
        return not keeps_name and self.called(wanted.name) is not None

    def including(self, persons: Iterable[Person]) -> "People":
        everybody = self._by_id | {person.id: person for person in persons}
        return People(tuple(sorted(everybody.values(), key=lambda person: name_key(person.name))))

    def without(self, person_id: str) -> "People":
        return People(tuple(person for person in self.everybody if person.id != person_id))

    def recognised(self, player: Seated) -> Seated:
        """With its person's id, which may be new. A script's player comes with only a name."""
        if self.get(player.person) or (player.robot and not player.person):
            return self.named(player)
        try:
            name = check_name(player.name)
        except CompanionError:
            return replace(player, person="")  # The roster will say what is wrong.
        if known := self.called(name):
            return replace(player, name=name, badge=known.badge or player.badge, person=known.id)
        return replace(player, name=name, person=player.person or Person.new(name).id)

    def as_seen(self, player: Player) -> Person:
        """A script may spell a name anew. Its help is only for its own match."""
        known = self.get(player.person) or player
        return Person(player.person, player.name, player.badge, known.helped)

    def stand_ins(self, players: Sequence[Player | Join]) -> "People":
        """The people of one match. Those who are forgotten are Someone 1, Someone 2 and so on."""
        ids = dict.fromkeys(player.person for player in players if player.person)
        known = [person for each in ids if (person := self.get(each))]
        taken = {person.name for person in known}
        names = (_("Someone {number}").format(number=number) for number in count(1))
        spare = (name for name in names if name not in taken)
        return People(tuple(self.get(each) or Person(each, next(spare)) for each in ids))

    def named(self, player: Seated) -> Seated:
        """With the name and the badge that its person has now."""
        person = self.get(player.person)
        return replace(player, name=person.name, badge=person.badge) if person else player
