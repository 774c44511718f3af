"""`companion mock`."""

from pathlib import Path
from typing import Annotated

import typer


def mock(
    script: Annotated[
        Path, typer.Argument(help="A Python file for an RC522.", exists=True, dir_okay=False)
    ],
    arguments: Annotated[list[str] | None, typer.Argument(help="For the script.")] = None,
) -> None:
    """Run your own script on a mocked reader, and lay and lift tags from the keyboard."""
    from companion.breadboard.console import run_script

    raise typer.Exit(run_script(script, arguments or ()))
