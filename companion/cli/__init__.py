"""The `companion` command. Each command imports what it needs when it runs, to start quickly."""

import io
import sys

import typer

from companion import __version__
from companion.cli import (
    classroom,
    demo,
    doctor,
    flash,
    history,
    league,
    mock,
    play,
    print_kit,
    run,
    tags,
)
from companion.cli.options import with_game_flags
from companion.core.errors import CompanionError
from companion.games.catalogue import GAMES


def _app() -> typer.Typer:
    titles = " and ".join(game.title for game in GAMES.values())
    app = typer.Typer(
        help=f"A referee for the table games {titles}. With no command, it plays.",
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    commands = (play.play, demo.demo, play.enrol, doctor.doctor, run.run, history.history)
    for command in (*commands, classroom.review, classroom.experiment, league.league, flash.flash):
        app.command()(with_game_flags(command))
    app.command("print")(with_game_flags(print_kit.print_kit))
    app.command(context_settings={"allow_interspersed_args": False})(mock.mock)
    app.add_typer(tags.app, name="tags")
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Names in any script, into any pipe.
    if arguments == ["--version"]:
        print(f"Jungle Companion {__version__}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    try:
        _app()(arguments, prog_name="companion")
    except CompanionError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
