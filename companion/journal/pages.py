"""Rows straight from the pages of an SQLite file that SQLite itself gives up on.

No page depends on the header, the schema or another page, so damage costs only the rows that it
touches. The layout is in section 1.6 of https://www.sqlite.org/fileformat2.html.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

PAGE_SIZE = 4096
_FILE_HEADER = 100
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = _KINDS = 0x0D, 0x0A, 0x02
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8)
_MOST_BYTES = 1_000_000
_LEAST_IN_PAGE = (PAGE_SIZE - 12) * 32 // 255 - 23


class Cell(NamedTuple):
    # None in an index, and in a table without row ids.
    rowid: int | None
    values: tuple[int | str | None, ...]


def cells(file: BinaryIO) -> Iterator[list[Cell]]:
    """Page by page, and in each page in the order of their keys."""
    number = 1
    while page := _page(file, number):
        page = page.ljust(PAGE_SIZE, b"\0")
        start = _FILE_HEADER if number == 1 else 0
        # The byte that gives the page's kind may be the damaged one.
        readings = ([*_cells(file, page, start, kind)] for kind in _likeliest_first(page[start]))
        yield next(filter(None, readings), [])
        number += 1


def _likeliest_first(stated: int) -> list[int]:
    return sorted(_KINDS, key=lambda kind: kind != stated)


def _page(file: BinaryIO, number: int) -> bytes:
    try:
        file.seek((number - 1) * PAGE_SIZE)
        return file.read(PAGE_SIZE)
    except OSError:  # A worn card fails block by block.
        return bytes(PAGE_SIZE if number * PAGE_SIZE <= file.seek(0, 2) else 0)


def _cells(file: BinaryIO, page: bytes, start: int, kind: int) -> Iterator[Cell]:
    count = int.from_bytes(page[start + 3 : start + 5])
    pointers = range(start + (12 if kind == _INDEX_BRANCH else 8), PAGE_SIZE, 2)
    for index, pointer in enumerate(pointers):
        at = int.from_bytes(page[pointer : pointer + 2])
        if pointer < at < PAGE_SIZE:
            with suppress(IndexError, ValueError):
                yield _cell(file, page, at + 4 * (kind == _INDEX_BRANCH), kind == _TABLE_LEAF)
        elif index >= count:  # The count alone is not trusted to end the list.
            return


def _cell(file: BinaryIO, page: bytes, at: int, has_rowid: bool) -> Cell:
    size, at = _varint(page, at)
    rowid, at = _varint(page, at) if has_rowid else (None, at)
    if size > _MOST_BYTES:
        raise ValueError("no row is that long")
    most = PAGE_SIZE - 35 if has_rowid else (PAGE_SIZE - 12) * 64 // 255 - 23
    here = size if size <= most else _LEAST_IN_PAGE + (size - _LEAST_IN_PAGE) % (PAGE_SIZE - 4)
    here = here if here <= most else _LEAST_IN_PAGE
    payload, link = page[at : at + here], page[at + here : at + here + 4]
    while len(payload) < size:
        if len(overflow := _page(file, int.from_bytes(link))) < PAGE_SIZE:
            raise ValueError("the rest of the row is missing")
        payload, link = payload + overflow[4:], overflow[:4]
    return Cell(rowid, tuple(_values(payload[:size])))


def _values(payload: bytes) -> Iterator[int | str | None]:
    header_size, at = _varint(payload, 0)
    body = header_size
    while at < header_size:
        kind, at = _varint(payload, at)
        if kind >= 13 and kind % 2:
            start, body = body, body + (kind - 13) // 2
            yield payload[start:body].decode(errors="replace")
        elif kind in (8, 9):
            yield kind - 8
        else:  # We store no floats and no blobs: for them this is an IndexError.
            start, body = body, body + _INTEGER_SIZES[kind]
            yield int.from_bytes(payload[start:body], signed=True) if kind else None
    if body != len(payload):
        raise ValueError("the values do not fill the row")


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """The number, and where the next thing starts."""
    number = 0
    for at in range(start, start + 8):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    raise ValueError("no number of ours is that large")
