"""A script's `expect PATH VALUE` line."""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from companion.core.errors import CompanionError
from companion.core.names import tidy_name
from companion.session.summary import Summary


@dataclass(frozen=True, slots=True)
class Expectation:
    path: str
    text: str

    @classmethod
    def parse(cls, words: str, names: Collection[str]) -> Self:
        """A player's name at the end of the path may have spaces in it."""
        words = tidy_name(words)
        path = words.partition(" ")[0]
        for name in sorted(names, key=len):
            start = words.find(f".{name} ")
            if 0 <= start < len(path):
                path = words[: start + 1 + len(name)]
        if not (text := words[len(path) :].strip()):
            raise CompanionError("Write it as: expect PATH VALUE")
        return cls(path, text)

    def complaint(self, summary: Summary) -> str | None:
        """Why the summary does not meet this, if it does not."""
        names = summary["scores"].keys()
        found = _look_up(summary, self.path, names)
        if self.text == "*":
            met = found is not None
        else:
            met = found == self.text or _same(found, self._value, names)
        shown = json.dumps(found, ensure_ascii=False)
        return None if met else f"expected {self.path} to be {self.text[:200]}, but it is {shown}"

    @property
    def _value(self) -> object:
        literal = self.text.casefold() in ("null", "true", "false")
        try:
            return json.loads(self.text.casefold() if literal else self.text)
        except (ValueError, RecursionError):
            return self.text


def _look_up(value: object, path: str, names: Collection[str]) -> object:
    if isinstance(value, list):
        value = {str(index): item for index, item in enumerate(value)}
    if not isinstance(value, dict):
        return None
    if path in value:
        return value[path]
    key, dot, rest = path.partition(".")
    if value.keys() != names:
        key = key.casefold()
    return _look_up(value.get(key), rest, names) if dot else value.get(key)


def _same(found: object, wanted: object, names: Collection[str]) -> bool:
    """Players' names keep their case. No other word does."""
    match found, wanted:
        case str(), str():
            return found == wanted if found in names else found.casefold() == wanted.casefold()
        case list(), list() if len(found) == len(wanted):
            return all(_same(a, b, names) for a, b in zip(found, wanted, strict=True))
        case dict(), dict() if len(found) == len(wanted):
            if found.keys() != names:
                wanted = {key.casefold(): item for key, item in wanted.items()}
            return all(key in wanted and _same(found[key], wanted[key], names) for key in found)
        case float(), float():
            return math.isclose(found, wanted, abs_tol=1e-6)
    return found == wanted and isinstance(found, bool) == isinstance(wanted, bool)
