"""From what people choose to a checked match header."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from companion.core.direction import without_overrides
from companion.core.errors import CompanionError, suggest
from companion.core.game import Game, Header, Player
from companion.core.options import Options
from companion.core.words import LANGUAGES, _

MAX_NAME_LENGTH = 60
MAX_SECONDS = 86_400


def tidy_name(name: str) -> str:
    """One spelling for one name, whichever keyboard or editor it came from."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def check_name(typed: str) -> str:
    name = tidy_name(without_overrides(typed))
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise CompanionError(_("A player's name is empty."))
    if len(name) > MAX_NAME_LENGTH:
        words = _("The name '{start}…' is longer than {limit} characters.")
        raise CompanionError(words.format(start=name[:20], limit=MAX_NAME_LENGTH))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise CompanionError(_("The name {name} has a control character.").format(name=ascii(name)))
    return name


def check_players(game: Game, players: Sequence[Player]) -> tuple[Player, ...]:
    counts = game.player_counts
    if len(players) not in counts:
        raise CompanionError(
            _("{game} is for {least} to {most} players, not {count}.").format(
                game=_(game.title), least=counts[0], most=counts[-1], count=len(players)
            )
        )
    names = [check_name(player.name) for player in players]
    for name in names:
        if names.count(name) > 1:
            raise CompanionError(_("Two players are called {name}.").format(name=name))
    return tuple(replace(player, name=name) for player, name in zip(players, names, strict=True))


def check_option(game: Game, key: str, value: str) -> str:
    words = {option.key: option.words for option in game.options}
    if key not in words:
        raise CompanionError(f"{game.title} has no option '{key}'. {suggest(key, words)}")
    if value.casefold() not in words[key]:
        raise CompanionError(f"'{key}' can be {' or '.join(words[key])}, not '{value[:40]}'.")
    return value.casefold()


def check_language(code: str) -> str:
    if code.casefold() not in LANGUAGES:
        raise CompanionError(f"The language can be {' or '.join(LANGUAGES)}, not '{code[:40]}'.")
    return code.casefold()


def check_turn_seconds(seconds: float | None) -> float | None:
    """Zero, like None, is no limit."""
    if seconds and not 1 <= seconds <= MAX_SECONDS:
        raise CompanionError(f"A turn limit runs from 1 to {MAX_SECONDS} seconds, not {seconds:g}.")
    return seconds or None


def make_header(
    game: Game,
    players: Sequence[Player],
    options: Options | None = None,
    *,
    turn_seconds: float | Literal["default"] | None = "default",
    contents: tuple[str, ...] | None = None,
    seed: int = 0,
    first: int = 0,
) -> Header:
    """Raises CompanionError, naming the cause, for anything that the game does not allow."""
    chosen = {option.key: option.default for option in game.options}
    chosen |= {key: check_option(game, key, value) for key, value in (options or {}).items()}
    if turn_seconds == "default":
        turn_seconds = game.default_turn_seconds(chosen)
    players = check_players(game, players)
    game.check_contents(contents or game.contents, len(players))
    return Header(
        game=game,
        players=players,
        options=chosen,
        contents=contents or game.contents,
        turn_seconds=check_turn_seconds(turn_seconds),
        seed=seed,
        first=first % len(players),
    )
