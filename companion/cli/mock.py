"""`companion mock`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Data
from companion.journal.database import default_folder


def mock(
    script: Annotated[
        Path, typer.Argument(help="A Python file for an RC522.", exists=True, dir_okay=False)
    ],
    arguments: Annotated[list[str] | None, typer.Argument(help="For the script.")] = None,
    wipe: Annotated[bool, typer.Option("--wipe", help="Begin with every tag as new.")] = False,
    data: Data = None,
) -> None:
    """Run your own script on a mocked reader, and lay and lift tags from the keyboard."""
    from companion.breadboard.console import run_script

    tags = (data or default_folder()) / "mock-tags"
    raise typer.Exit(run_script(script, arguments or (), tags, wipe))
