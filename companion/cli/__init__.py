"""The `companion` command. Each command imports what it needs when it runs, to start quickly."""

import io
import sys

import typer

from companion import __version__
from companion.cli import classroom, demo, doctor, flash, history, play, print_kit, run, tags
from companion.core.errors import CompanionError

app = typer.Typer(
    help="A referee for the table games Monkeyland and Durian. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    demo.demo,
    play.enrol,
    doctor.doctor,
    run.run,
    history.history,
    classroom.review,
    classroom.experiment,
    flash.flash,
):
    app.command()(command)
app.command("print")(print_kit.print_kit)
app.add_typer(tags.app, name="tags")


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
        app(arguments, prog_name="companion")
    except CompanionError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
