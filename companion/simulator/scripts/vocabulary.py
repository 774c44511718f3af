"""The words that a step may take. Each method gives the usual spelling, or says what is wrong."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.core.errors import CompanionError, one_of, suggest
from companion.core.game import ANY_COPY, Game
from companion.core.names import check_name, same_name
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import MAX_SECONDS
from companion.referee.inputs import UNREADABLE
from companion.sensing.signals import LIANA_PADS, LIANAS, PADS, READERS, Button
from companion.sensing.uids import parse_uid

MAX_COUNT = 1_000
SIDES = ("left", "right")


class Vocabulary:
    def __init__(self, sets: Sets) -> None:
        self._pieces = dict.fromkeys(sets.all_pieces)

    def piece(self, word: str) -> str:
        if word[:4].casefold() == "uid:":
            return f"uid:{parse_uid(word[4:])}"
        return one_of(word, self._pieces, "piece")

    def face(self, word: str) -> str:
        """A piece, or any copy of one."""
        if word.casefold().endswith(ANY_COPY):
            return one_of(word[: -len(ANY_COPY)], self._pieces, "piece") + ANY_COPY
        return one_of(word, self._pieces, "piece")

    def side(self, word: str) -> str:
        return one_of(word, SIDES, "side")

    def newcomer(self, word: str) -> str:
        return check_name(word)

    def with_help(self, words: str, game: Game, players: Sequence[Player]) -> tuple[Player, ...]:
        """`words` name those who get it, with commas between."""
        if not game.help:
            raise CompanionError(f"{game.title} has no help for a player.")
        names = [player.name for player in players]
        helped = {self.player(name.strip(), names) for name in words.split(",")}
        return tuple(replace(player, helped=player.name in helped) for player in players)

    def entry(self, word: str) -> str:
        if word.casefold().endswith(ANY_COPY):
            return self.face(word)
        return one_of(word, [*self._pieces, *LIANAS, UNREADABLE], "piece")

    def reader(self, word: str) -> str:
        return _reader(word)

    def readers(self, word: str) -> str:
        return _reader(word, "all")

    def neighbour(self, word: str) -> str:
        return _reader(word, "nothing")

    def button(self, word: str) -> Button:
        return Button(one_of(word, list(Button), "button"))

    def player(self, word: str, names: Collection[str]) -> str:
        for name in names:
            if same_name(word, name):
                return name
        raise CompanionError(f"No player is called '{word[:60]}'. {suggest(word, names)}")

    def seconds(self, word: str | float) -> float:
        return _number(word, MAX_SECONDS, "a number of seconds")

    def percent(self, word: str | float) -> float:
        return _number(str(word).removesuffix("%"), 100, "a percentage")

    def count(self, word: str | int) -> int:
        if (number := _number(word, MAX_COUNT, "a whole number")) % 1:
            raise CompanionError(f"'{word}' is not a whole number.")
        return int(number)


def _reader(word: str, *others: str) -> str:
    """The simulated table is a full one, so two of its lianas are the pads."""
    name = one_of(word, [*READERS, *PADS, *others], "reader")
    return dict(zip(PADS, LIANA_PADS, strict=True)).get(name, name)


def _number(word: str | float, most: int, kind: str) -> float:
    try:
        if 0 <= (number := float(word)) <= most:
            return number
    except ValueError:
        pass
    hint = " Use a decimal point, and no commas." if "," in str(word) else ""
    raise CompanionError(f"'{str(word)[:40]}' is not {kind} from 0 to {most}.{hint}")
