"""Options that several commands share."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, redirect_stdout
from functools import wraps
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any

import typer
from platformdirs import user_config_path

from companion.core.game import Game
from companion.core.registry import GAMES
from companion.core.sets import Sets, load_sets
from companion.core.words import ENGLISH, speaking
from companion.files.feed import STANDARD_OUTPUT, Feed
from companion.session.happenings import Happenings
from companion.session.session import Session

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
        help="With commas. Monkeyland: forgetful, fair, perfect. Durian: beginner, odds, sharp."
        " Or your own file, such as mine.py.",
    ),
]
InsideFlag = Annotated[bool, typer.Option("--inside", help="Open the Inside view beside the game.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Fullscreen = Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")]

# The default of a parameter that `with_game_flags` fills in.
NO_FLAGS: Mapping[Any, Any] = MappingProxyType({})
SetFiles = Mapping[Game, Path]
EventsFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Write each public event there as a line of JSON. - is standard output.",
        readable=False,
    ),
]


def _game_flags(group: str) -> Iterator[tuple[str, object, object]]:
    """For each flag in the group: its name, its key in the group's mapping, and its type."""
    for game in GAMES.values():
        if group == "set_files" and game.set_flag:
            info = typer.Option(metavar="CSV", help=game.set_flag.help)
            yield game.set_flag.name, game, Annotated[Path | None, info]
        for option in game.options:
            if group == "options" and option.flag:
                *others, last = option.words
                info = typer.Option(help=f"{game.title}: {', '.join(others)} or {last}.")
                yield option.key.replace("-", "_"), option.key, Annotated[str | None, info]


def with_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's parameters `set_files` and `options` into the flags that games declare."""
    parameters, destinations = {}, {}
    for group, parameter in inspect.signature(command).parameters.items():
        if parameter.default is not NO_FLAGS:
            parameters[group] = parameter
        for name, key, kind in _game_flags(group):
            parameters[name] = parameter.replace(name=name, annotation=kind, default=None)
            destinations[name] = group, key

    @wraps(command)
    def run(**given: Any) -> None:
        for name, (group, key) in destinations.items():
            if value := given.pop(name):
                given.setdefault(group, {})[key] = value
        command(**given)

    # Typer finds a command's flags in these two.
    run.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    vars(run)["__signature__"] = inspect.Signature([*parameters.values()])
    return run


def owners_sets(given: SetFiles) -> Sets:
    """The files given, or else those in the config folder, such as `deck.csv` for `--deck`."""
    folder = user_config_path("companion", appauthor=False)
    usual = {game: folder / f"{game.set_flag.name}.csv" for game in GAMES.values() if game.set_flag}
    return load_sets({**{game: path for game, path in usual.items() if path.exists()}, **given})


@contextmanager
def reporting(path: Path | None) -> Iterator[Callable[[Session], None]]:
    """Gives a function that sends a session's new events. Other output makes way for them."""
    if path is None:
        yield lambda session: None
        return
    happenings = Happenings()
    with (
        closing(Feed(path)) as feed,
        redirect_stdout(sys.stderr) if path == STANDARD_OUTPUT else nullcontext(),
    ):

        def report(session: Session) -> None:
            with speaking(ENGLISH):  # Programs read these, whatever the players speak.
                for event in happenings.news(session):
                    feed.send(json.dumps(event))

        yield report
