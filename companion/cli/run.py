"""`companion run`."""

import json
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.game_flags import given_sets
from companion.cli.options import EventsFile, JsonFlag, reporting
from companion.files.text import read_text, writing
from companion.session.view import Link


def run(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A table script.", readable=False)],
    as_json: JsonFlag = False,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save the screen as it stands at the end.")
    ] = None,
    via: Annotated[
        str,
        typer.Option(
            help="mock; keyboard (the slot types); or, on the chip model, spi (Pi driver) or hub."
        ),
    ] = "mock",
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the journal there.")
    ] = None,
    events: EventsFile = None,
    speech: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write there what the voice would say.", readable=False),
    ] = None,
) -> None:
    """Play a table script on a simulated clock. Exits with 1 if an `expect` fails."""
    from companion.session.transcript import Transcript
    from companion.simulator.scripts.script import parse_script, play
    from companion.simulator.scripts.table import Table

    sets = given_sets(context)
    script, transcript = parse_script(read_text(file), str(file), sets), Transcript()
    with (
        Table(via=via, data=data, sets=sets) as table,
        reporting(events) as report,
        _listening(speech) as listen,
    ):

        def tell() -> None:
            report(table.simulation.session)
            listen(table.simulation.session)
            for line in () if as_json else transcript.news(table.simulation.session):
                print(line)

        with warnings.catch_warnings(record=True) as cautions:
            failure = play(script, table, after_step=tell)
        for caution in dict.fromkeys(str(each.message) for each in cautions):
            print(f"{file}: {caution}", file=sys.stderr)
        session, summary = table.simulation.session, table.summary
        if screenshot:
            from companion.screen.screenshot import save_screenshot

            save_screenshot(session.view, session.clock.now, sets, screenshot)
        if not as_json and session.view.match and not session.view.match.over:
            print(f"Next: {session.view.match.prompt.text}")
        told = () if as_json else session.journal.warnings
    for warning in session.journal.warnings:  # Damage may be found as late as at closing.
        if warning not in told:
            print(warning, file=sys.stderr)
    if as_json:
        print(json.dumps(summary, ensure_ascii=False))
    if failure:
        print(f"{file}:{failure[0]}: {failure[1]}", file=sys.stderr)
        raise typer.Exit(1)


@contextmanager
def _listening(path: Path | None) -> Iterator[Callable[[Link], None]]:
    """Gives a function that follows a session. What is heard is written at the end."""
    if path is None:
        yield lambda session: None
        return
    from companion.screen.listener import Listener

    listener = Listener()
    yield listener.follow
    with writing(path) as file:
        file.write("".join(f"{line}\n" for line in listener.heard).encode())
