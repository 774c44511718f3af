"""The manager's moods: one public twist for a game."""

from enum import StrEnum

from companion.core.game import shuffled
from companion.games.durian.rules.cards import FRUITS

# Not a mood, but the choice of another for each game.
CHANGING = "changing"
RUSH_SECONDS = 15
SALAD_FRUITS = ("strawberry", "grape")

_APART = tuple((fruit,) for fruit in FRUITS)
_WITH_SALAD = (SALAD_FRUITS, *((fruit,) for fruit in FRUITS if fruit not in SALAD_FRUITS))
_EXTRA = {"delivery": 1, "spoiled": -1}


class Mood(StrEnum):
    CALM = "calm"
    DELIVERY = "delivery"
    SPOILED = "spoiled"
    SALAD = "salad"
    RUSH = "rush"

    @property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """The fruits that are counted together."""
        return _WITH_SALAD if self is Mood.SALAD else _APART

    @property
    def extra(self) -> int:
        """How many more of each fruit the stock has than its cards show."""
        return _EXTRA.get(self, 0)

    def affects(self, fruit: str) -> bool:
        return bool(self.extra) or (fruit,) not in self.groups

    @property
    def picture(self) -> str:
        return "manager-calm" if self is Mood.CALM else f"mood-{self}"


TWISTS = tuple(mood for mood in Mood if mood is not Mood.CALM)


def moods_in_turn(choice: str, seed: int) -> tuple[Mood, ...]:
    """For a match's games, round and round. So a changing mood does change with every game."""
    if choice == CHANGING:
        return tuple(map(Mood, shuffled(TWISTS, f"{seed}/moods")))
    return (Mood(choice),)
