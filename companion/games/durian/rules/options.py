"""Durian's options."""

from enum import StrEnum

from companion.core.options import Option, Options
from companion.core.words import N_
from companion.games.durian.rules.moods import CHANGING, Mood


class RuleSet(StrEnum):
    STANDARD = "standard"
    BOXED = "boxed"


class Orders(StrEnum):
    BUTTONS = "buttons"
    PADS = "pads"


ORDERS = Option(
    "orders",
    {Orders.BUTTONS: N_("Buttons"), Orders.PADS: N_("Pads")},
    N_("Order with"),
    "reader",
    in_menu=Orders.PADS,
    needs={Orders.PADS: "pad"},
)
RULES = Option(
    "rules",
    {RuleSet.STANDARD: N_("Standard"), RuleSet.BOXED: N_("Boxed")},
    N_("Rules"),
    "manager",
    flag=True,
)
MOOD = Option(
    "mood",
    {
        Mood.CALM: N_("Calm"),
        CHANGING: N_("Changing"),
        Mood.DELIVERY: N_("Delivery"),
        Mood.SPOILED: N_("Spoiled fruit"),
        Mood.SALAD: N_("Fruit salad"),
        Mood.RUSH: N_("Rush hour"),
    },
    N_("The manager's mood"),
    "mood-changing",
    flag=True,
)


def is_boxed(options: Options) -> bool:
    return RULES.of(options) is RuleSet.BOXED


def has_pads(options: Options) -> bool:
    return ORDERS.of(options) is Orders.PADS
