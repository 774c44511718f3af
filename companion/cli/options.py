"""Options that several commands share."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any

import typer
from platformdirs import user_config_path

from companion.core.game import Game
from companion.games.catalogue import GAMES
from companion.games.sets import Sets, load_sets

GAME_NAMES = " or ".join(GAMES) + "."
GameName = Annotated[str | None, typer.Argument(help=GAME_NAMES, show_default=False)]
Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder for tags, settings and matches.")
]
TableOption = Annotated[
    Path | None, typer.Option("--table", metavar="FILE", help="The table file: real wiring.")
]
Lesson = Annotated[
    bool, typer.Option("--class", help="Durian: a class against robots. Monkeyland: teams.")
]
RobotNames = Annotated[
    str,
    typer.Option(
        metavar="NAMES",
        help="With commas. Monkeyland: forgetful, fair, perfect. Durian: beginner, odds, sharp.",
    ),
]
InsideFlag = Annotated[bool, typer.Option("--inside", help="Open the Inside view beside the game.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Fullscreen = Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")]


# The default of a parameter that `with_game_flags` fills in.
NO_FLAGS: Mapping[Any, Any] = MappingProxyType({})
SetFiles = Mapping[Game, Path]


def with_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's parameters `set_files` and `options` into the flags that games declare."""
    flags: dict[str, dict[str, tuple[object, object]]] = {"set_files": {}, "options": {}}
    for game in GAMES.values():
        if flag := game.set_flag:
            info = typer.Option(metavar="CSV", help=flag.help)
            flags["set_files"][flag.name] = game, Annotated[Path | None, info]
        for option in (option for option in game.options if option.flag):
            *others, last = option.words
            info = typer.Option(help=f"{game.title}: {', '.join(others)} or {last}.")
            flags["options"][option.key.replace("-", "_")] = option.key, Annotated[str | None, info]
    parameters = inspect.signature(command).parameters

    def run(**given: object) -> None:
        for group in flags.keys() & parameters.keys():
            values = ((key, given.pop(name)) for name, (key, _) in flags[group].items())
            given[group] = {key: value for key, value in values if value}
        command(**given)

    expanded = []
    for parameter in parameters.values():
        group = flags.get(parameter.name, {}).items()
        own = [parameter.replace(name=n, annotation=kind, default=None) for n, (_, kind) in group]
        expanded += own if parameter.name in flags else [parameter]
    wrapper = wraps(command)(run)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in expanded}
    vars(wrapper)["__signature__"] = inspect.Signature(expanded)
    return wrapper


def owners_sets(given: SetFiles) -> Sets:
    """The files given, or else those in the config folder, such as `deck.csv` for `--deck`."""
    folder = user_config_path("companion", appauthor=False)
    usual = {game: folder / f"{game.set_flag.name}.csv" for game in GAMES.values() if game.set_flag}
    return load_sets({**{game: path for game, path in usual.items() if path.exists()}, **given})
