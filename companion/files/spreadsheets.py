"""CSV as spreadsheets save it, and as they will open it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import CompanionError
from companion.files.text import UNICODE, read_text

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20


class Row(NamedTuple):
    # `FILE:LINE`, for messages.
    where: str
    cells: tuple[str, ...]


def read_rows(
    path: Path, columns: Sequence[str], optional: Mapping[str, Callable[[str], bool]] | None = None
) -> list[Row]:
    """The cells of those columns, for each row that is not blank.

    Whatever stands above the row of column names is a title. Without such a row, the columns are
    taken in order. An `optional` column under another name is the spare column with the most
    cells, its heading among them, that pass its test.
    """
    text = read_text(path, (*UNICODE, "cp1252"))
    rows = _split(path, text, _separator(text, columns))
    names = list(columns)
    if headers := [row for row in rows[:_TITLE_ROWS] if _named(columns, row.cells)]:
        header = max(headers, key=lambda row: (_named(columns, row.cells), len(row.cells)))
        names = [cell.casefold() for cell in header.cells]
        rows = rows[rows.index(header) + 1 :]
    places: list[int | None] = []
    for column in columns:
        if column in names:
            places.append(names.index(column))
        elif optional and column in optional:
            table = [names, *(row.cells for row in rows)]
            places.append(_column_most_like(optional[column], table, taken=places))
        else:
            found = ", ".join(filter(None, names))[:80]
            raise CompanionError(f"{path}: the column '{column}' is missing. It has: {found}.")
    numbered = ((row.where, dict[int | None, str](enumerate(row.cells))) for row in rows)
    return [Row(where, tuple(cells.get(at, "") for at in places)) for where, cells in numbered]


def _column_most_like(
    passes: Callable[[str], bool], table: Iterable[Sequence[str]], taken: Sequence[int | None]
) -> int | None:
    cells = (each for row in table for each in enumerate(row))
    votes = Counter(place for place, cell in cells if cell and place not in taken and passes(cell))
    return max(votes, key=votes.__getitem__, default=None)


def _named(columns: Sequence[str], cells: Iterable[str]) -> int:
    """How many of the columns' names are among the cells."""
    return len({*columns} & {cell.strip(' "').casefold() for cell in cells})


def _separator(text: str, columns: Sequence[str]) -> str:
    """Titles and short rows mislead the sniffer, so it sees one line: the header, if any."""
    separator = re.compile(f"[{_SEPARATORS}]")
    lines = filter(separator.search, text.split("\n"))
    sample = max(lines, key=lambda line: _named(columns, separator.split(line)), default=",")
    sample = re.sub(r";[0-9,]+\s*$", ";", sample)  # These commas are part of a number.
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t"]  # A comma or a semicolon may be part of a heading.
    return sniffer.sniff(sample.replace(",\t", ","), _SEPARATORS).delimiter


def _split(path: Path, text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [Row(f"{path}:{reader.line_num}", tuple(map(str.strip, cells))) for cells in reader]
    except csv.Error as error:
        raise CompanionError(f"{path}:{reader.line_num}: this is not CSV: {error}.") from error
    return [row for row in rows if any(row.cells)]


def as_text(cell: object) -> object:
    """Keeps a spreadsheet from running a name as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """Text is quoted, so that no separator that a spreadsheet may choose can split a name."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(as_text, row) for row in rows)
    return out.getvalue()


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return ",".join(columns) + "\n" + csv_lines(rows)


def hyphenated(text: str) -> str:
    """A name as typed in a cell, spelt as pieces are."""
    return unicodedata.normalize("NFC", re.sub(r"[\s-]+", "-", text.casefold()))
