"""`companion history`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Data, JsonFlag
from companion.core.errors import CompanionError
from companion.core.match import Narrator
from companion.files.spreadsheets import to_csv
from companion.files.text import write_csv
from companion.journal import archive
from companion.journal.archive import Outcome
from companion.journal.database import default_folder
from companion.session.transcript import standings, title

_COLUMNS = ("match", "started", "game", "over", "seat", "player", "score", "winner")


def history(
    match: Annotated[
        int | None, typer.Argument(help="Tell this match move by move.", show_default=False)
    ] = None,
    as_json: JsonFlag = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="One row a player a match.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Save the CSV, ready for a spreadsheet.")
    ] = None,
    forget: Annotated[
        str | None, typer.Option(metavar="NAME", help="Erase a player's name from every match.")
    ] = None,
    data: Data = None,
) -> None:
    """List, export or retell the stored matches, oldest first."""
    folder = data or default_folder()
    if as_json and (as_csv or out):
        raise CompanionError("--csv and --out give CSV, so they cannot go with --json.")
    if forget is not None:
        print(f"Forgotten, in {archive.forget(folder, forget)} stored match(es).")
        return
    story = [] if match is None else _story(folder, match)
    outcomes = [found for found in archive.outcomes(folder) if match in (None, found.id)]
    if out:
        write_csv(out, to_csv(_COLUMNS, _rows(outcomes)))
    elif as_csv:
        print(to_csv(_COLUMNS, _rows(outcomes)), end="")
    elif as_json:
        moves = {} if match is None else {"moves": story}
        print(json.dumps([_as_object(found) | moves for found in outcomes], ensure_ascii=False))
    elif outcomes:
        print(*map(_as_line, outcomes), *(f"  {line}" for line in story), sep="\n")
    else:
        print(f"No matches are stored in {folder}.")


def _story(folder: Path, match_id: int) -> list[str]:
    match = archive.load(folder, match_id).match
    return Narrator(match.header).catch_up(match.records)


def _as_line(outcome: Outcome) -> str:
    result = standings(outcome.header.names, outcome.scores, outcome.winners)
    return f"{outcome.id}  {outcome.started[:10]}  {title(outcome.header)}. {result}"


def _as_object(outcome: Outcome) -> dict[str, object]:
    names = outcome.header.names
    return {
        "id": outcome.id,
        "started": outcome.started,
        "simulated": outcome.simulated,
        "game": outcome.header.game.name,
        "options": outcome.header.options,
        "players": names,
        "scores": dict(zip(names, outcome.scores, strict=True)),
        "over": bool(outcome.winners),
        "winners": [names[seat] for seat in outcome.winners],
    }


def _rows(outcomes: list[Outcome]) -> Iterator[tuple[object, ...]]:
    for match_id, started, _, header, scores, winners in outcomes:
        match = (match_id, started, header.game.name, bool(winners))
        for seat, name in enumerate(header.names):
            yield *match, seat + 1, name, scores[seat], seat in winners
