"""A game's options. Each is declared once, and gives a line-up button, a heading and a flag."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

V = TypeVar("V")
# As a header stores them: from each option's key to its value's word.
Options = Mapping[str, str]


@dataclass(frozen=True)
class Option(Generic[V]):
    key: str
    # Each value and its label, the default first. A value's word is `str(value)`.
    values: Mapping[V, str]
    # For its button behind the line-up's Options. With none, nobody is asked.
    title: str = ""
    picture: str = "star"
    # Where the line-up begins with another value than scripts do.
    in_menu: V | None = None
    # For a value that takes more than the slot: the kind of reader, as such readers' names begin.
    # At least one value must need none.
    needs: Mapping[V, str] = field(default_factory=dict)
    # Whether `companion play` and `companion experiment` take it as a flag.
    flag: bool = False
    # False where other options leave this one nothing to decide.
    asked_if: Callable[[Options], bool] = lambda options: True

    @cached_property
    def words(self) -> dict[str, V]:
        return {str(value): value for value in self.values}

    @property
    def default(self) -> str:
        return next(iter(self.words))

    @property
    def choices(self) -> str:
        """For a message. A long run of numbers is given by its ends."""
        numbers = sorted((word for word in self.words if word.isdecimal()), key=int)
        if len(numbers) > 3:
            numbers = [f"{numbers[0]} to {numbers[-1]}"]
        return " or ".join([*numbers, *(word for word in self.words if not word.isdecimal())])

    def of(self, options: Options) -> V:
        return self.words[options.get(self.key, self.default)]

    def words_for(self, readers: Collection[str]) -> list[str]:
        """Of the values that can be played with those readers."""
        kinds = {reader.partition("-")[0] for reader in readers}
        lacking = [value for value, kind in self.needs.items() if kind not in kinds]
        return [word for word, value in self.words.items() if value not in lacking]


class Way(NamedTuple):
    """A way to play: a picture in the line-up that sets some options."""

    name: str
    title: str
    picture: str
    # Empty for the rulebook's game.
    options: Options
