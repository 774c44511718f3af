"""Monkeyland's options."""

from enum import StrEnum

from companion.core.options import Option, Options
from companion.core.words import N_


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


MONKEYS = Option("monkeys", {n: str(n) for n in (6, 7, 8)}, N_("Monkeys"), "monkey", flag=True)
TOKENS = Option(
    "tokens",
    {Tokens.TAGGED: N_("Tagged"), Tokens.SCREEN: N_("On screen")},
    N_("Tokens"),
    "frond",
    in_menu=Tokens.SCREEN,  # They need no tags.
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
    tucked_away=True,
)
TEAM = Option(
    "team",
    {Team.OFF: N_("Off"), Team.ON: N_("On")},
    N_("All together"),
    "monkey-happy",
    tucked_away=True,
)


def is_team_game(options: Options) -> bool:
    return TEAM.of(options) is Team.ON


def has_tagged_tokens(options: Options) -> bool:
    return TOKENS.of(options) is Tokens.TAGGED


def forgives(options: Options) -> bool:
    return FORGIVE.of(options) is Forgive.ON


def has_one_reader(options: Options) -> bool:
    return FITTED.of(options) is Readers.SINGLE
