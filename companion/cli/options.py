"""Options that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from companion.core.registry import GAMES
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
EventsFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Write each public event there as a line of JSON. - is standard output.",
        readable=False,
    ),
]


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
