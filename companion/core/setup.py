"""From what people choose to a checked match header."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from companion.core.errors import CompanionError, suggest
from companion.core.game import Game, Header
from companion.core.names import check_name, name_key
from companion.core.options import Options
from companion.core.roster import Player
from companion.core.words import LANGUAGES, _, ngettext

MAX_SECONDS = 86_400


def check_players(game: Game, players: Sequence[Player]) -> tuple[Player, ...]:
    if len(players) not in game.player_counts:
        raise CompanionError(_wrong_count(game, len(players)))
    names = [check_name(player.name) for player in players]
    keys = [*map(name_key, names)]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise CompanionError(_("Two players are called {name}.").format(name=name))
    return tuple(replace(player, name=name) for player, name in zip(players, names, strict=True))


def _wrong_count(game: Game, count: int) -> str:
    least, most = game.player_counts[0], game.player_counts[-1]
    if least == most:
        words = ngettext(
            "{game} is for {most} player, not {count}.",
            "{game} is for {most} players, not {count}.",
            most,
        )
    else:
        words = _("{game} is for {least} to {most} players, not {count}.")
    return words.format(game=_(game.title), least=least, most=most, count=count)


def check_option(game: Game, key: str, value: str) -> str:
    options = {option.key: option for option in game.options}
    if key not in options:
        raise CompanionError(f"{game.title} has no option '{key}'. {suggest(key, options)}")
    if value.casefold() not in options[key].words:
        raise CompanionError(f"'{key}' can be {options[key].choices}, not '{value[:40]}'.")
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
