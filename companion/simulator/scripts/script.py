"""Table scripts. The whole of one is checked before any of it is played."""

import json
import math
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from companion.core import setup
from companion.core.errors import CompanionError, one_of
from companion.core.game import Header
from companion.core.names import tidy_name
from companion.core.registry import GAMES, SHOWCASE, find_game
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.words import ENGLISH, LANGUAGE
from companion.files.text import blame
from companion.session.summary import Summary
from companion.simulator.scripts.corrections import CORRECTIONS, action_of
from companion.simulator.scripts.table import Table
from companion.simulator.scripts.vocabulary import Vocabulary

# Each keyword is a method of `Table`, and each word in capitals a method of `Vocabulary`.
_FORMS = {
    "put": "PIECE on READER",
    "lift": "PIECE",
    "tap": "PIECE",
    "press": "BUTTON",
    "enter": "ENTRY",
    "pause": "",
    "choose": "PLAYER",
    "pick": "COUNT",
    "was-holding": "",
    "miss": "READERS PERCENT",
    "garble": "READERS PERCENT",
    "ghost": "PIECE on READER",
    "overhear": "READER from NEIGHBOUR",
    "bounce": "BUTTON COUNT",
    "pulse": "BUTTON SECONDS",
    "unplug": "READERS",
    "plug": "READERS",
    "brown-out": "READERS",
    "power-cut": "",
    "pace": "SECONDS",
    "wait": "SECONDS",
    **{step: form for step, (form, _action) in CORRECTIONS.items()},
}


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


class ScriptStep(NamedTuple):
    method: str
    arguments: tuple[object, ...]


class Script(NamedTuple):
    header: Header
    # By line number.
    instructions: dict[int, ScriptStep | Expectation]
    language: str = ENGLISH


class _Line(NamedTuple):
    number: int
    keyword: str
    rest: str


def parse_script(text: str, source: str, sets: Sets) -> Script:
    """Raises CompanionError as `SOURCE:LINE: cause`."""
    options = [option.key for game in GAMES.values() for option in game.options]
    keywords = ["game", "players", "clock", "seed", "help", LANGUAGE, *options, *_FORMS, "expect"]
    headings: dict[str, _Line] = {}
    steps: list[_Line] = []
    for number, raw in enumerate(text.split("\n"), start=1):
        if words := raw.partition("#")[0].split():
            with blame(f"{source}:{number}"):
                line = _Line(number, one_of(words[0], keywords, "instruction"), " ".join(words[1:]))
                if line.keyword in (*_FORMS, "expect"):
                    steps.append(line)
                elif steps:
                    raise CompanionError(f"'{line.keyword}' is a heading: put it before the steps.")
                elif headings.setdefault(line.keyword, line) is not line:
                    raise CompanionError(f"'{line.keyword}' is given twice.")
    with blame(f"{source}:{steps[0].number if steps else 1}"):
        for keyword, example in (("game", SHOWCASE.name), ("players", "Ana, Bo")):
            if keyword not in headings:
                raise CompanionError(
                    f"The '{keyword}' heading is missing. Add one: {keyword} {example}"
                )
    vocabulary = Vocabulary(sets)
    language = ENGLISH
    if heading := headings.pop(LANGUAGE, None):
        with blame(f"{source}:{heading.number}"):
            language = setup.check_language(heading.rest)
    header = _header(headings, source, sets, vocabulary)
    instructions, names = {}, header.names
    for line in steps:
        with blame(f"{source}:{line.number}"):
            if line.keyword in CORRECTIONS:
                action_of(line.keyword, header.game)
            instructions[line.number] = _instruction(line, vocabulary, names)
            if line.keyword == "join":
                names += (vocabulary.newcomer(line.rest),)
    return Script(header, instructions, language)


def _header(headings: dict[str, _Line], source: str, sets: Sets, words: Vocabulary) -> Header:
    with blame(f"{source}:{headings['game'].number}"):
        game = find_game(headings["game"].rest)
    players: tuple[Player, ...] = ()
    options: dict[str, str] = {}
    clock: float | Literal["default"] | None = "default"
    seed = 0
    for number, keyword, rest in headings.values():
        with blame(f"{source}:{number}"):
            if keyword == "players":
                names = rest.split(",") if rest else []
                players = setup.check_players(game, [Player(name) for name in names])
            elif keyword == "clock":
                off = rest.casefold() == "off"
                clock = None if off else setup.check_turn_seconds(words.seconds(rest))
            elif keyword == "seed":
                if not re.fullmatch(r"-?\d{1,40}", rest):
                    raise CompanionError(f"The seed must be a whole number, not '{rest[:40]}'.")
                seed = int(rest)
            elif keyword not in ("game", "help"):
                options[keyword] = setup.check_option(game, keyword, rest)
    if heading := headings.get("help"):
        with blame(f"{source}:{heading.number}"):
            players = words.with_help(heading.rest, game, players)
    contents = sets.contents(game)
    return setup.make_header(
        game, players, options, turn_seconds=clock, contents=contents, seed=seed
    )


def _instruction(
    line: _Line, words: Vocabulary, names: tuple[str, ...]
) -> ScriptStep | Expectation:
    if line.keyword == "expect":
        return Expectation.parse(line.rest, names)
    form = _FORMS[line.keyword]
    if not (found := re.fullmatch(re.sub("[A-Z]+", "(.+?)", form), line.rest, re.IGNORECASE)):
        raise CompanionError(f"Write it as: {line.keyword} {form}".strip())
    arguments = (
        words.player(word, names) if kind == "PLAYER" else getattr(words, kind.lower())(word)
        for kind, word in zip(re.findall("[A-Z]+", form), found.groups(), strict=True)
    )
    return ScriptStep(line.keyword.replace("-", "_"), tuple(arguments))


def play(
    script: Script, table: Table, after_step: Callable[[], None] = lambda: None
) -> tuple[int, str] | None:
    """Gives the line and the complaint of the first failed `expect`, which ends the run."""
    table.begin(script.header, script.language)
    after_step()
    for line, instruction in script.instructions.items():
        if not isinstance(instruction, Expectation):
            getattr(table, instruction.method)(*instruction.arguments)
            after_step()
        elif complaint := instruction.complaint(table.summary):
            return line, complaint
    table.simulation.settle()
    after_step()
    return None
