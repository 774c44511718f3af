"""The `companion` command. To start quickly, only the command that was asked for is loaded."""

import gc
import io
import sys
from pkgutil import resolve_name

import typer

from companion import __version__
from companion.cli.game_flags import WithOptionFlags, WithSetFlags
from companion.core.errors import CompanionError
from companion.core.registry import GAMES

# Each one's module in this package, and its function or group there.
_COMMANDS = {
    "play": "play:play",
    "demo": "demo:demo",
    "enrol": "play:enrol",
    "doctor": "doctor:doctor",
    "run": "run:run",
    "history": "history:history",
    "review": "classroom:review",
    "lesson": "lesson:lesson",
    "experiment": "classroom:experiment",
    "league": "classroom:league",
    "flash": "flash:flash",
    "voice": "voice:voice",
    "print": "print_kit:print_kit",
    "mock": "mock:mock",
    "tags": "tags:app",
}
_CLASSES = {
    "play": WithOptionFlags,
    "experiment": WithOptionFlags,
    "league": WithOptionFlags,
    "enrol": WithSetFlags,
    "run": WithSetFlags,
    "print": WithSetFlags,
}


def _app(asked_for: str) -> typer.Typer:
    titles = " and ".join(game.title for game in GAMES.values())
    app = typer.Typer(
        help=f"A referee for the table games {titles}. With no command, it plays.",
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(lambda: None)  # Or typer would take a lone command for the whole program.
    for name in [asked_for] if asked_for in _COMMANDS else _COMMANDS:
        command = resolve_name(f"{__name__}.{_COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            # What follows the script that `mock` runs belongs to that script.
            settings = {"allow_interspersed_args": name != "mock"}
            app.command(name, cls=_CLASSES.get(name), context_settings=settings)(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(10_000)  # Loading makes many objects and no garbage, so look less often.
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Names in any script, into any pipe.
    if arguments == ["--version"]:
        print(f"Jungle Companion {__version__}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    try:
        _app(arguments[0])(arguments, prog_name="companion")
    except CompanionError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
