"""Durian's options."""

from enum import StrEnum

from companion.core.options import Option, Options
from companion.core.words import N_


class RuleSet(StrEnum):
    STANDARD = "standard"
    BOXED = "boxed"


RULES = Option(
    "rules",
    {RuleSet.STANDARD: N_("Standard"), RuleSet.BOXED: N_("Boxed")},
    N_("Rules"),
    "manager",
    flag=True,
)


def is_boxed(options: Options) -> bool:
    return RULES.of(options) is RuleSet.BOXED
