"""`companion print`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Deck, Fruits, owners_sets
from companion.core.errors import CompanionError, one_of
from companion.files.text import writing


def print_kit(
    file: Annotated[Path, typer.Argument(help="The PDF to write.", readable=False)],
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Only monkeyland, or only durian.")
    ] = None,
    fruits: Fruits = None,
    deck: Deck = None,
) -> None:
    """Make a print-and-play kit: the pieces at true size, and the rules."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from companion.kit.document import PAPERS, PIECES, sheets, to_pdf
    from companion.kit.fruits import unprintable_names

    if file.suffix.casefold() != ".pdf":  # Perhaps a list whose --fruits was left out.
        raise CompanionError(f"{file}: the kit is a PDF, so give it a name that ends in .pdf.")
    paper = one_of(paper, PAPERS, "paper")
    games = [one_of(game, PIECES, "game")] if game else list(PIECES)
    sets = owners_sets(fruits, deck)
    pages = list(sheets(sets, games))
    with writing(file) as output:
        output.write(to_pdf(pages, paper))
    print(f"Saved {len(pages)} pages in {file}. Print them on one side, at 100%.")
    if "monkeyland" in games and (names := unprintable_names(sets)):
        print(
            f"The kit's font lacks letters of {', '.join(names)}. "
            "Those pieces have a line to write the name on.",
            file=sys.stderr,
        )
