"""A game's options. Each is declared once, and gives a line-up button, a heading and a flag."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

V = TypeVar("V")
# As a header stores them: from each option's key to its value's word.
Options = Mapping[str, str]


@dataclass(frozen=True)
class Option(Generic[V]):
    key: str
    # Each value and its label, the default first. A value's word is `str(value)`.
    values: Mapping[V, str]
    # For its button in the line-up.
    title: str = ""
    picture: str = "star"
    # Where the line-up begins with another value than scripts do.
    in_menu: V | None = None
    # Set for an option that the wiring decides: its value on a table with no lianas.
    without_lianas: V | None = None
    # Set for an option that only a table with order pads is asked: its value that uses them.
    with_pads: V | None = None
    # Whether `companion play` and `companion experiment` take it as a flag.
    flag: bool = False
    # Whether it waits a touch away from the line-up, whose row of buttons is full.
    tucked_away: bool = False

    @cached_property
    def words(self) -> dict[str, V]:
        return {str(value): value for value in self.values}

    @property
    def default(self) -> str:
        return next(iter(self.words))

    def of(self, options: Options) -> V:
        return self.words[options.get(self.key, self.default)]
