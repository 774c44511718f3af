"""A league's results: a spreadsheet, and one page for the projector that needs nothing else."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from companion.art.colours import CORAL, SPROUT
from companion.classroom.league import Row
from companion.core.words import _
from companion.files.spreadsheets import to_csv
from companion.files.text import write_csv, writing

Table = Sequence[tuple[int, Row]]

_COLUMNS = ("place", "robot", "matches", "win_rate", "low_95", "high_95", "mean_score", "fault")
# More rows than this go in two columns, so that a whole class fits the screen.
_ONE_COLUMN = 14
_STYLE = f"""
body {{ font: 2.7vh sans-serif; color: #3A2317; background: #FFF8E7; margin: 2vh 3vw }}
h1 {{ font-size: 1.7em; margin: 0 }}
p {{ margin: .4em 0 .7em }}
main {{ column-gap: 4vw }}
.row {{ display: grid; grid-template-columns: 1.6em 5fr 6fr 2.6em; gap: .6em; align-items: center;
  padding: .2em 0; break-inside: avoid }}
.row > b {{ text-align: right }}
.name {{ overflow: hidden; white-space: nowrap; text-overflow: ellipsis }}
.track {{ position: relative; height: 1.1em; background: #EADFC4 }}
.track > * {{ position: absolute; box-sizing: border-box; print-color-adjust: exact }}
.bar {{ height: 100%; background: {SPROUT} }}
.ours .bar {{ background: #B49B74 }}
.ours .name {{ font-style: italic }}
.faulty .bar {{ background: {CORAL} }}
.interval {{ top: 42%; height: 16%; background: #3A2317 }}
li {{ font-size: .8em; overflow-wrap: anywhere }}
"""


def save_league(table: Table, game: str, matches: int, folder: Path) -> None:
    lines = []
    for place, row in table:
        figures = [round(figure, 4) for figure in (*row.wins, row.mean_score)]
        lines.append((place, row.robot, matches, *figures, " ".join(map(str, row.faults))))
    write_csv(folder / "league.csv", to_csv(_COLUMNS, lines))
    with writing(folder / "league.html") as file:
        file.write("\n".join(_page(table, game)).encode())


def _page(table: Table, game: str) -> Iterator[str]:
    title = escape(_("Robot league: {game}").format(game=_(game)))
    yield f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    yield f"<h1>{title}</h1><p>"
    yield escape(_("A bar is the share of matches won. Its dark line is the 95% interval."))
    yield f'<main style="columns: {1 + (len(table) > _ONE_COLUMN)}">'
    longest = max(row.wins.high for _place, row in table)
    for place, row in table:
        share, low, high = (figure / longest for figure in row.wins)
        kind = "ours" if row.built_in else "faulty" if row.faults else ""
        yield (
            f'<div class="row {kind}"><b>{place}</b><bdi class="name">{escape(row.robot)}</bdi>'
            f'<div class="track"><div class="bar" style="width: {share:.1%}"></div>'
            f'<div class="interval" style="left: {low:.1%}; width: {high - low:.1%}"></div></div>'
            f"<b>{row.wins.value:.0%}</b></div>"
        )
    yield "</main><ul>"
    yield from (f"<li>{escape(str(fault))}" for _place, row in table for fault in row.faults)
    yield "</ul>"
