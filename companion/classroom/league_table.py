"""A league's results: a CSV file for the teacher, and a page with no errors for the projector."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil
from pathlib import Path

from companion.art import BADGE_COLOURS, art_url
from companion.art.colours import CANOPY, CREAM, FADED, GOLD, INK, SAND, SHADE, SPROUT, UNDERGROWTH
from companion.classroom.league import League, Row
from companion.core.game import Game
from companion.core.roster import Player
from companion.core.words import _, language
from companion.files.spreadsheets import to_csv
from companion.files.text import write_csv, writing

_COLUMNS = ("place", "robot", "matches", "win_rate", "low_95", "high_95", "mean_score", "fault")
# More rows than this go in two columns, so that a whole class fits the screen.
_ONE_COLUMN = 12
# The height for the rows, and the most for one of them, in hundredths of the screen's.
_ROOM, _TALLEST_ROW, _LOWEST_ROW = 75, 8, 3
_STYLE = f"""
* {{ box-sizing: border-box; margin: 0; print-color-adjust: exact }}
html {{ background: radial-gradient(circle at 30% 0, {CANOPY}, {UNDERGROWTH} 75%) fixed }}
body {{ font: bold 2.6vh sans-serif; color: {CREAM}; padding: 2vh 2vw; display: grid;
  grid-template-columns: minmax(0, 1fr) 19vw; gap: 2vh 2vw }}
header {{ grid-column: span 2; display: flex; align-items: center; gap: 1.5vw; height: 14vh }}
header img {{ height: 13vh }}
h1 {{ font-size: min(6.4vh, 3.6vw); color: {GOLD}; text-shadow: 0 .5vh {SHADE} }}
p {{ font-weight: normal; font-size: min(2.6vh, 1.5vw) }}
main, aside {{ background: {SHADE}; border-radius: 3vh; padding: 2vh 1.5vw }}
main {{ column-gap: 2.5vw; align-self: start }}
.row {{ display: grid; grid-template-columns: 1.3em 5fr 5fr 2.5em; gap: .5em; align-items: center;
  height: var(--row); font-size: calc(var(--row) * .55); break-inside: avoid }}
.row > b {{ text-align: right }}
bdi {{ overflow: hidden; white-space: nowrap; text-overflow: ellipsis; text-align: left }}
bdi img {{ height: 1.1em; margin-right: .3em; vertical-align: -.2em }}
.track {{ position: relative; height: 1.1em }}
.track > * {{ position: absolute; border-radius: 1em }}
.bar {{ height: 100%; background: var(--colour, {SPROUT}); transform-origin: left }}
.interval {{ top: 42%; height: 16%; background: {INK}; box-shadow: 0 0 0 1px {CREAM} }}
.finalist {{ --colour: {GOLD}; color: {GOLD} }}
.ours {{ --colour: {FADED}; color: {SAND}; font-weight: normal; font-style: italic }}
aside {{ display: flex; flex-direction: column; align-items: center; justify-content: space-evenly;
  height: 79vh; text-align: center }}
h2 {{ font-size: min(5vh, 2.8vw); color: {GOLD} }}
h2 img {{ display: block; height: 7vh; margin: auto }}
figure {{ width: 100%; min-height: 0; display: flex; flex-direction: column; align-items: center }}
figure img {{ height: 14vh; min-height: 0; border-radius: 50%; border: .6vh solid {CREAM} }}
figure bdi {{ max-width: 100%; font-size: 3.2vh; flex: none }}
@media screen and (prefers-reduced-motion: no-preference) {{
  .row {{ animation: appear .4s var(--wait) backwards }}
  .bar {{ animation: grow .8s var(--wait) backwards }}
  figure {{ animation: appear .6s 5s backwards }}
}}
@keyframes appear {{ from {{ opacity: 0 }} }}
@keyframes grow {{ from {{ transform: scaleX(0) }} }}
"""
# The rows appear from the last place up, in this many seconds.
_SUSPENSE = 4


def save_league(
    league: League, finalists: Sequence[Player], game: Game, matches: int, folder: Path
) -> Path:
    """Returns the page."""
    lines = []
    for row in league.rows:
        figures = [round(figure, 4) for figure in (*row.wins, row.mean_score)]
        faults = " ".join(map(str, row.faults))
        lines.append((league.place_of(row), row.player.name, matches, *figures, faults))
    write_csv(folder / "league.csv", to_csv(_COLUMNS, lines))
    with writing(page := folder / "league.html") as file:
        file.write("\n".join(_page(league, finalists, game)).encode())
    return page


def _page(league: League, finalists: Sequence[Player], game: Game) -> Iterator[str]:
    title = escape(_("Robot league: {game}").format(game=_(game.title)))
    legend = escape(_("A bar is the share of matches won. Its dark line is the 95% interval."))
    yield f'<!doctype html><html lang="{language()}"><meta charset="utf-8">'
    yield f"<title>{title}</title><style>{_STYLE}</style>"
    yield f"<header>{_picture('badge-robot')}{_picture(game.cover[0])}"
    yield f"<div><h1>{title}</h1><p>{legend}</div></header>"
    columns = 2 if len(league.rows) > _ONE_COLUMN else 1
    height = max(_LOWEST_ROW, min(_TALLEST_ROW, _ROOM / ceil(len(league.rows) / columns)))
    yield f'<main style="columns: {columns}; --row: min({height:.2f}vh, {5 / columns}vw)">'
    yield from (_row(league, row, finalists) for row in league.rows)
    final = escape(_("The final"))
    yield f"</main><aside><h2>{_picture('crown')}{final}</h2>"
    for player in finalists:
        badge = _picture(f"badge-{player.badge}", BADGE_COLOURS[player.badge])
        yield f"<figure>{badge}<bdi>{escape(player.name)}</bdi></figure>"
    yield "</aside>"


def _row(league: League, row: Row, finalists: Sequence[Player]) -> str:
    place, longest = league.place_of(row), max(each.wins.high for each in league.rows)
    share, low, high = (figure / longest for figure in row.wins)
    wait = _SUSPENSE * (1 - place / len(league.rows))
    kind = "ours" if row.built_in else ""
    if any(player.robot == row.player.robot for player in finalists):
        kind = "finalist"
    return (
        f'<div class="row {kind}" style="--wait: {wait:.2f}s"><b>{place}</b>'
        f"<bdi>{_picture('badge-robot') if row.built_in else ''}{escape(row.label)}</bdi>"
        f'<div class="track"><div class="bar" style="width: {share:.1%}"></div>'
        f'<div class="interval" style="left: {low:.1%}; width: {high - low:.1%}"></div></div>'
        f"<b>{row.wins.value:.0%}</b></div>"
    )


def _picture(name: str, ground: str = "none") -> str:
    return f'<img alt="" src="{art_url(name)}" style="background: {ground}">'
