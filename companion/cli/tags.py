"""`companion tags`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.game_flags import WithSetFlags, owners_sets
from companion.cli.options import Data
from companion.core.errors import CompanionError
from companion.files.text import write_csv
from companion.journal.archive import Archive
from companion.journal.database import default_folder
from companion.journal.journal import Journal
from companion.journal.tag_list import clashes, read_tag_list, to_tag_list

app = typer.Typer(help="Save the enrolled tags as CSV, or load them.", no_args_is_help=True)


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="Printed if left out.")] = None,
    data: Data = None,
) -> None:
    """Save which tag is on which piece."""
    with Archive(data or default_folder(), lambda words: print(words, file=sys.stderr)) as stored:
        uids = stored.tags()
    if file is None:
        print(to_tag_list(uids), end="")
    elif not uids:  # On a new SD card, this would wipe the very list that was meant for import.
        raise CompanionError(f"No tags are enrolled, so {file} was not written.")
    else:
        write_csv(file, to_tag_list(uids))
        print(f"Saved {len(uids)} tag(s) in {file}.")


@app.command("import", cls=WithSetFlags)
def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Columns: piece, uid.", readable=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Overrule enrolled tags.")] = False,
    data: Data = None,
) -> None:
    """Enrol every tag in a list, or none if anything is wrong with it."""
    uids = read_tag_list(file, owners_sets(context).all_pieces)
    with Journal(data or default_folder()) as journal:
        if not replace and (losers := clashes(uids, journal.tags)):
            raise CompanionError(
                f"{file} disagrees with the enrolled tags of {', '.join(losers)}. "
                "Nothing has changed. Add --replace to let the list win."
            )
        journal.assign(uids)
        if journal.failure:
            raise CompanionError(f"Nothing could be stored in {journal.folder}: {journal.failure}.")
    # Damage may be found as late as at closing.
    print(*journal.warnings, f"Enrolled {len(uids)} tag(s).", sep="\n")
