"""A review as one HTML file, which needs nothing else and prints on any paper."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path

from companion.art.colours import CORAL, SPROUT
from companion.classroom.review import Cell, Chapter, Review
from companion.core.names import runs_leftward, without_overrides
from companion.core.words import _, language
from companion.files.text import writing

_STYLE = """
body { font: 11pt sans-serif; color: #3A2317; max-width: 60em; margin: 2em auto; padding: 0 1em }
section { break-inside: avoid }
table { border-collapse: collapse; margin: .5em 0 }
caption { text-align: left; font-style: italic; padding: .3em 0 }
th, td { border: 1px solid #B49B74; padding: .3em .5em; min-width: 4em; overflow-wrap: anywhere }
td { text-align: center; print-color-adjust: exact; -webkit-print-color-adjust: exact }
.marked > * { border-top: 3px solid #D63B2F; border-bottom: 3px solid #D63B2F; font-weight: bold }
"""


def save(review: Review, path: Path) -> None:
    with writing(path) as file:
        file.write("\n".join(_page(review)).encode())


def save_in_documents(review: Review) -> Path:
    """Never over an earlier one."""
    folder = user_documents_path() if user_documents_path().is_dir() else Path.home()
    paths = (folder / f"jungle-review-{number}.html" for number in count(1))
    path = next(path for path in paths if not path.exists())
    save(review, path)
    return path


def _page(review: Review) -> Iterator[str]:
    title = f"{_(review.game.title)}: {', '.join(review.names)}"
    yield f'<!doctype html><html lang="{language()}"><meta charset="utf-8">'
    yield f"<title>{_text(title)}</title>"
    yield f"<style>{_STYLE}</style>"
    yield f"<h1>{_text(title, review.names)}</h1>"
    for chapter in review.chapters:
        yield f"<section><h2>{_text(chapter.title, review.names)}</h2>"
        yield from _table(chapter, review.names) if chapter.columns else ()
        yield from (f"<p>{_text(remark, review.names)}</p>" for remark in chapter.remarks)
        yield "</section>"


def _table(chapter: Chapter, names: Sequence[str]) -> Iterator[str]:
    """Turned on its side, as paper has more room downward."""
    yield f"<table><caption>{_text(chapter.caption, names)}</caption><tr><td>"
    heads = [title for _picture, title in chapter.row_heads] or names
    yield from (f"<th>{_text(head, names)}" for head in heads)
    for number, column in enumerate(chapter.columns):
        title = column.title if column.seat is None else f"{names[column.seat]}: {column.title}"
        heading = f"{title} {column.note}" if column.note else title
        style = "marked" if column.note else ""
        yield f'<tr class="{style}"><th>{_text(heading, names)}'
        yield from (_cell(row[number], chapter.risk) for row in chapter.rows)
    yield "</table>"


def _cell(cell: Cell | None, risk: bool) -> str:
    if cell is None:
        return "<td>"
    colour, share = CORAL if risk else SPROUT, f"{cell.part / cell.whole:.0%}"
    bar = f"linear-gradient(90deg, {colour} {share}, #FFF 0)"
    return f'<td style="background: {bar}">{_text(cell.label)}'


def _text(words: str, names: Sequence[str] = ()) -> str:
    """As HTML in which no name can reorder the words around it."""
    html = escape(without_overrides(words))
    leftward = [escape(without_overrides(name)) for name in names if runs_leftward(name)]
    any_name = "|".join(map(re.escape, sorted(leftward, key=len, reverse=True)))
    return re.sub(any_name, r"<bdi>\g<0></bdi>", html) if leftward else html
