"""`companion history`."""

import codecs
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Data, JsonFlag
from companion.core.errors import CompanionError
from companion.core.match import Narrator
from companion.core.names import without_overrides
from companion.files.spreadsheets import csv_lines, to_csv
from companion.files.text import writing
from companion.journal import archive
from companion.journal.archive import Archive
from companion.journal.database import default_folder
from companion.journal.rows import Entry, Outcome, result_of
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
    complain = partial(print, file=sys.stderr)
    if forget is not None:
        print(f"Forgotten, in {archive.forget(folder, forget, complain)} stored match(es).")
        return
    with Archive(folder, complain) as stored:
        entry = None if match is None else stored.load(match)
        story = Narrator(entry.match.header).catch_up(entry.match.records) if entry else []
        outcomes = iter([_outcome(entry)]) if entry else stored.outcomes()
        if out:
            with writing(out) as file:
                file.writelines(codecs.iterencode(_as_csv(outcomes), "utf-8-sig"))
        elif as_csv:
            sys.stdout.writelines(_as_csv(outcomes))
        elif as_json:
            moves = {"moves": story} if entry else {}
            sys.stdout.writelines(_as_array(_as_object(found) | moves for found in outcomes))
        else:
            lines = map(without_overrides, map(_as_line, outcomes))
            print(next(lines, f"No matches are stored in {folder}."))
            for line in chain(lines, (f"  {without_overrides(line)}" for line in story)):
                print(line)


def _outcome(entry: Entry) -> Outcome:
    assert entry.id is not None
    match = entry.match
    return Outcome(entry.id, entry.started, entry.simulated, match.header, **result_of(match))


def _as_array(objects: Iterable[object]) -> Iterator[str]:
    yield "["
    for index, each in enumerate(objects):
        if index:
            yield ", "
        yield json.dumps(each, ensure_ascii=False)
    yield "]\n"


def _as_line(outcome: Outcome) -> str:
    winners = outcome.winners if outcome.over else None
    result = standings(outcome.names, outcome.scores, winners, outcome.gone, outcome.ended_early)
    everybody = replace(outcome.header, players=outcome.players)
    return f"{outcome.id}  {outcome.started[:10]}  {title(everybody)}. {result}"


def _as_object(outcome: Outcome) -> dict[str, object]:
    names = outcome.names
    return {
        "id": outcome.id,
        "started": outcome.started,
        "simulated": outcome.simulated,
        "game": outcome.header.game.name,
        "options": outcome.header.options,
        "players": names,
        "scores": dict(zip(names, outcome.scores, strict=True)),
        "over": outcome.over,
        "winners": [names[seat] for seat in outcome.winners],
        "left": [names[seat] for seat in outcome.gone],
        "ended_early": outcome.ended_early,
    }


def _as_csv(outcomes: Iterable[Outcome]) -> Iterator[str]:
    yield to_csv(_COLUMNS, ())
    for found in outcomes:
        match = (found.id, found.started, found.header.game.name, found.over)
        seats = enumerate(zip(found.names, found.scores, strict=True))
        yield csv_lines((*match, n + 1, *player, n in found.winners) for n, player in seats)
