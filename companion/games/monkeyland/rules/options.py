"""Monkeyland's options, and the terms of a round that follow from them."""

from enum import StrEnum
from typing import Final, Literal, NamedTuple

from companion.core.options import Option, Options
from companion.core.words import N_
from companion.games.monkeyland.rules.adventure import LEVELS, Twist
from companion.games.monkeyland.rules.pieces import is_monkey

OFF: Final = "off"
# As many monkeys as the players seat.
ANY: Final = "any"
# As many slips as the round has treats.
AUTO: Final = "auto"
MONKEY_COUNTS = range(4, 9)
USUAL_MONKEYS = 6
_MOST_SLIPS = 200


class Tastes(StrEnum):
    PRINTED = "printed"
    DEALT = "dealt"


class Tokens(StrEnum):
    TAGGED = "tagged"
    SCREEN = "screen"


class Readers(StrEnum):
    FULL = "full"
    SINGLE = "single"


class Forgive(StrEnum):
    OFF = "off"
    ON = "on"


class Team(StrEnum):
    OFF = "off"
    ON = "on"


MONKEYS = Option[int | Literal["any"]](
    "monkeys",
    {6: "6", 7: "7", 8: "8", ANY: "4–8", 4: "4", 5: "5"},
    N_("Monkeys"),
    "monkey",
    flag=True,
    asked_if=lambda options: not terms_of(options).level,
)
TASTES = Option(
    "tastes",
    {Tastes.PRINTED: N_("On their bases"), Tastes.DEALT: N_("Any things")},
    N_("Monkeys' fruits"),
    "tag",
    flag=True,
)
TOKENS = Option(
    "tokens",
    {Tokens.TAGGED: N_("Tagged"), Tokens.SCREEN: N_("On screen")},
    N_("Tokens"),
    "frond",
    in_menu=Tokens.SCREEN,  # They need no tags.
    asked_if=lambda options: not (terms_of(options).level or terms_of(options).dealt),
)
FORGIVE = Option(
    "forgive",
    {Forgive.OFF: N_("A move"), Forgive.ON: N_("Forgiven")},
    N_("Putting back"),
    "icon-undo",
    in_menu=Forgive.ON,
)
FITTED = Option("readers", dict.fromkeys(Readers, ""), needs={Readers.FULL: "liana"})
PER_FRUIT = Option(
    "tokens-per-fruit",
    {n: str(n) for n in (3, 2, 1)},
    N_("Tokens per fruit"),
    "banana",
    flag=True,
    asked_if=lambda options: not terms_of(options).level,
)
# For scripts and stored matches. In the line-up, the crocodile is the way to play together.
TEAM = Option("team", dict.fromkeys(Team, ""))
SLIPS = Option[int | Literal["off", "auto"]](
    "slips", dict.fromkeys((OFF, AUTO, *range(1, _MOST_SLIPS + 1)), ""), flag=True
)
ADVENTURE = Option[int | Literal["off"]]("adventure", dict.fromkeys((OFF, *LEVELS), ""), flag=True)

# For a real table with no monkeys of its own.
ANY_THINGS: Options = {TASTES.key: Tastes.DEALT, MONKEYS.key: ANY, TOKENS.key: Tokens.SCREEN}


class Terms(NamedTuple):
    """What a round is played with, once a level and the other options have had their say."""

    monkeys: range
    # How often each fruit is the treat. In a short round, any of its tokens will do.
    per_fruit: int
    slips: int | Literal["off", "auto"]
    twists: tuple[Twist, ...]
    level: int | None
    dealt: bool
    screen_tokens: bool
    team: bool
    one_reader: bool

    @property
    def crocodile(self) -> bool:
        return self.slips != OFF


def terms_of(options: Options) -> Terms:
    monkeys, per_fruit, slips = MONKEYS.of(options), PER_FRUIT.of(options), SLIPS.of(options)
    number, dealt = ADVENTURE.of(options), TASTES.of(options) is Tastes.DEALT
    twists: tuple[Twist, ...] = ()
    if number != OFF:
        monkeys, per_fruit, slips, _sticker, twists = LEVELS[number]
    return Terms(
        monkeys=MONKEY_COUNTS if monkeys == ANY else range(monkeys, monkeys + 1),
        per_fruit=per_fruit,
        slips=slips,
        twists=twists,
        level=None if number == OFF else number,
        dealt=dealt,
        screen_tokens=dealt or number != OFF or TOKENS.of(options) is Tokens.SCREEN,
        team=slips != OFF or TEAM.of(options) is Team.ON,
        one_reader=has_one_reader(options),
    )


def is_team_game(options: Options) -> bool:
    return terms_of(options).team


def has_tagged_tokens(options: Options) -> bool:
    return not terms_of(options).screen_tokens


def needs_tag(piece: str, options: Options) -> bool:
    return not terms_of(options).dealt if is_monkey(piece) else has_tagged_tokens(options)


def forgives(options: Options) -> bool:
    return FORGIVE.of(options) is Forgive.ON


def has_one_reader(options: Options) -> bool:
    return FITTED.of(options) is Readers.SINGLE
