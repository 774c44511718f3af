"""The flags that games declare: `--deck` for an owner's own set, say, or `--rules` for an option.

A command takes them by its class, and reads them from its context.
"""

from dataclasses import make_dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_config_path
from typer.core import TyperCommand
from typer.main import get_command

from companion.core.game import Game
from companion.core.options import Options
from companion.core.registry import GAMES
from companion.core.sets import Sets, load_sets


class WithSetFlags(TyperCommand):
    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        # Typer makes flags only from parameters, so these are made as a dataclass's.
        fields = [(name.replace("-", "_"), kind, None) for name, kind in self._flags().items()]
        flags = typer.Typer(add_completion=False)
        flags.command()(make_dataclass("Flags", fields))
        self.params = [*self.params, *get_command(flags).params]

    def _flags(self) -> dict[str, Any]:
        declared = (game.set_flag for game in GAMES.values() if game.set_flag)
        return {name: _flag(name, Path, help, "CSV") for name, help in declared}


class WithOptionFlags(WithSetFlags):
    """The options' flags, as well as the sets'."""

    def _flags(self) -> dict[str, Any]:
        flags = super()._flags()
        for game in GAMES.values():
            for option in game.options:
                if option.flag:
                    flags[option.key] = _flag(option.key, str, f"{game.title}: {option.choices}.")
        return flags


def _flag(name: str, kind: type, help: str, metavar: str | None = None) -> Any:
    def keep(context: typer.Context, value: object) -> None:
        if value:
            context.meta[name] = value

    info = typer.Option(help=help, metavar=metavar, callback=keep, expose_value=False)
    return Annotated[kind | None, info]


def given_options(context: typer.Context) -> Options:
    keys = (option.key for game in GAMES.values() for option in game.options)
    return {key: context.meta[key] for key in keys if key in context.meta}


def given_sets(context: typer.Context) -> Sets:
    return load_sets(_given_files(context))


def owners_sets(context: typer.Context) -> Sets:
    """The files given, or else those in the config folder, such as `deck.csv` for `--deck`."""
    folder = user_config_path("companion", appauthor=False)
    usual = {game: folder / f"{game.set_flag.name}.csv" for game in GAMES.values() if game.set_flag}
    found = {game: path for game, path in usual.items() if path.exists()}
    return load_sets(found | _given_files(context))


def _given_files(context: typer.Context) -> dict[Game, Path]:
    names = {game: game.set_flag.name for game in GAMES.values() if game.set_flag}
    return {game: context.meta[name] for game, name in names.items() if name in context.meta}
