"""What the voice may say, and how it picks its words so that it does not repeat itself."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

# In one match, no words are said more often than this.
MOST_TIMES = 4


class Talk(StrEnum):
    """The setting: how much is said."""

    QUIET = "quiet"
    PROMPTS = "prompts"
    HOST = "host"

    @property
    def following(self) -> "Talk":
        """One level less, and from quiet back to the top."""
        levels: list[Talk] = list(Talk)
        return levels[levels.index(self) - 1]

    def allows(self, line: "Line") -> bool:
        return self in (line.level, Talk.HOST)


class Line(NamedTuple):
    """One thing to say, in any one of its wordings. A plain `Line` is a prompt."""

    wordings: tuple[str, ...]
    level: Talk = Talk.PROMPTS
    # News is told once. A prompt is said again whenever it comes back, as after a pause.
    is_news: bool = False
    # An order or a fruit's name, which is said however often it comes.
    is_call: bool = False
    # Tells apart two pieces of news that have the same words.
    about: Hashable = None

    @property
    def in_order(self) -> list[str]:
        """The plain first wording, and then the rest: for each player in another, fixed order."""
        first, *others = self.wordings
        return [first, *sorted(others, key=lambda words: crc32(ascii(words).encode()))]


class Speech(NamedTuple):
    """All that the voice has to do with one frame."""

    lines: Sequence[Line] = ()
    # The move that they are about. With the next, the same line is new again.
    occasion: Hashable = None
    # Lists what may be said next, the likeliest first, so that the voice can get it ready.
    expected: Callable[[], Iterable[Line]] = tuple
    # Of the background, from 0 to 1. None for no background.
    tension: float | None = None


def plain(text: str) -> Line:
    return Line((text,))


@lru_cache(maxsize=512)
def prompt(wordings: str, **blanks: Hashable) -> Line:
    """A bar parts the wordings, so each language can have its own, and as many as it likes."""
    return Line(tuple(each.strip().format(**blanks) for each in wordings.split("|")))


def news(wordings: str, **blanks: Hashable) -> Line:
    """What the players need to know, such as a verdict."""
    return prompt(wordings, **blanks)._replace(is_news=True)


def chat(wordings: str, **blanks: Hashable) -> Line:
    """What only the host says. The game can be played without it."""
    return news(wordings, **blanks)._replace(level=Talk.HOST)


def call(text: str, level: Talk = Talk.PROMPTS) -> Line:
    return Line((text,), level=level, is_news=True, is_call=True)


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves a German noun its capital."""
    return words[:1].upper() + words[1:]


def always_ready(words: str) -> bool:
    return True


class Memory:
    """What has been said in one match. It uses no chance, so the next words can be foreseen."""

    def __init__(self) -> None:
        self._times = Counter[str]()
        self._occasion: Hashable = None
        self._told: set[Line] = set()

    def choices(self, line: Line) -> list[str]:
        """The wordings that are not worn out, the freshest first."""
        usable = (w for w in line.in_order if line.is_call or self._times[w] < MOST_TIMES)
        return sorted(usable, key=self._times.__getitem__)

    def use(self, line: Line, is_ready: Callable[[str], bool] = always_ready) -> str:
        """A slow voice says a wording that it has ready, since a repeat is better than a wait."""
        choices = self.choices(line)
        words = next(chain(filter(is_ready, choices), choices), "")
        self._times[words] += 1
        return words

    def go_back(self) -> None:
        """What was undone is news again, if it happens again."""
        self._told = set()

    def what_is_new(self, speech: Speech) -> list[Line]:
        """Its lines that have not been told yet. From now on they have."""
        if speech.lines and speech.occasion != self._occasion:
            self._occasion, self._told = speech.occasion, set()
        fresh = [line for line in speech.lines if line not in self._told]
        self._told = {*speech.lines, *(line for line in self._told if line.is_news)}
        return fresh
