"""`companion print`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.game_flags import owners_sets
from companion.cli.options import Data, Language, Paper, chosen_language
from companion.core.errors import CompanionError, one_of
from companion.core.registry import GAMES, find_game
from companion.core.words import speaking
from companion.files.text import writing


def print_kit(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The PDF to write.", readable=False)],
    paper: Paper = "a4",
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help=f"Only {', or only '.join(GAMES)}.")
    ] = None,
    language: Language = None,
    tokens: Annotated[
        bool,
        typer.Option("--tokens", help="Add Monkeyland's tokens, which the screen can replace."),
    ] = False,
    data: Data = None,
) -> None:
    """Make a print-and-play kit: the pieces at true size, and the rules."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from companion.kit.document import PAPERS, sheets, to_pdf
    from companion.kit.game_kit import KITS

    if file.suffix.casefold() != ".pdf":  # Perhaps a list whose --fruits was left out.
        raise CompanionError(f"{file}: the kit is a PDF, so give it a name that ends in .pdf.")
    paper = one_of(paper, PAPERS, "paper")
    games = [find_game(game)] if game else [each for each in GAMES.values() if each in KITS]
    sets = owners_sets(context)
    with speaking(chosen_language(language, data)):
        pages = list(sheets(sets, games, tokens))
        pdf = to_pdf(pages, paper)
    with writing(file) as output:
        output.write(pdf)
    print(f"Saved {len(pages)} pages in {file}. Print them on one side, at 100%.")
    for warning in (warning for each in games for warning in KITS[each].warnings(sets)):
        print(warning, file=sys.stderr)
