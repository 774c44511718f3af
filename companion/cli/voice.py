"""`companion voice`."""

from typing import Annotated

import typer
from rich.progress import Progress

from companion.cli.options import Data
from companion.core.errors import CompanionError
from companion.core.installing import extra_command
from companion.core.words import LANGUAGES, language_in
from companion.journal.archive import Archive
from companion.journal.database import default_folder
from companion.sound.natural_voice import MEGABYTES, NATURAL_VOICES, can_speak, fetch, has_piper


def voice(
    language: Annotated[
        str | None,
        typer.Argument(help=f"{', '.join(LANGUAGES)}. By default, the table's language."),
    ] = None,
    data: Data = None,
) -> None:
    """Download a language's natural voice, which then needs no internet."""
    if language is None:
        with Archive(data or default_folder()) as archive:
            language = language_in(archive.settings())
    if (chosen := NATURAL_VOICES.get(language.lower())) is None:
        raise CompanionError(
            f"There is no voice for '{language[:20]}'. Choose from: {', '.join(LANGUAGES)}."
        )
    if not has_piper():
        raise CompanionError(f"The natural voice needs Piper. Run: {extra_command('voice')}")
    if not can_speak(chosen.model):
        with Progress() as progress:
            task = progress.add_task(f"{chosen.name}, {MEGABYTES} MB", total=1)
            fetch(chosen, lambda share: progress.update(task, completed=share))
    print(f"The voice {chosen.name} ({chosen.credit}) is ready, in {chosen.model.parent}.")
