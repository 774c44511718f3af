"""Options that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from companion.core.registry import GAMES
from companion.core.setup import check_language
from companion.core.words import ENGLISH, LANGUAGES, language_in, speaking
from companion.files.feed import STANDARD_OUTPUT, Feed
from companion.journal.archive import Archive
from companion.journal.database import default_folder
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
Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help=f"{', '.join(LANGUAGES)}. By default, the screen's."),
]
Paper = Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")]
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


def chosen_language(code: str | None, data: Path | None) -> str:
    """The one that was asked for, or else the table's own."""
    if code is not None:
        return check_language(code)
    with Archive(data or default_folder()) as archive:
        return language_in(archive.settings())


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
