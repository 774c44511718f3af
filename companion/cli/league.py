"""`companion league`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.classroom.robots import (
    check_takes_files,
    fit_to_seats,
    is_file,
    kinds_of,
    robot_names,
)
from companion.cli.classroom import Seed, check_matches, robots_header
from companion.cli.game_flags import given_options, given_sets
from companion.cli.options import GAME_NAMES
from companion.core.errors import CompanionError
from companion.core.registry import find_game

_RESULTS = Path("results")


def league(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help=GAME_NAMES)],
    folder: Annotated[Path, typer.Argument(help="It holds one .py file for each robot.")],
    matches: Annotated[int, typer.Option(metavar="N", help="For each robot.")] = 200,
    seed: Seed = 0,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")] = _RESULTS,
    robots: Annotated[
        str, typer.Option(metavar="NAMES", help="The opponents. By default, all but the strongest.")
    ] = "",
) -> None:
    """Let each robot in a folder play the built-in ones, and make a table for the projector."""
    from rich.console import Console
    from rich.progress import track

    from companion.classroom.league import (
        misnamed_files,
        play_league,
        ranked,
        robot_files,
        save_league,
    )

    chosen = find_game(game)
    check_takes_files(chosen)
    check_matches(matches)
    kinds = kinds_of(chosen)
    opponents = robot_names(chosen, robots, people=1) or fit_to_seats(chosen, kinds[:-1], people=1)
    if any(map(is_file, opponents)):
        raise CompanionError("A league's opponents are built in. Put that file in the folder.")
    options, sets = given_options(context), given_sets(context)
    header = robots_header(chosen, (kinds[0], *opponents), options, sets, seed)
    for name in misnamed_files(folder):
        print(f"{name} is left out, as its name does not end in .py.")
    entrants = [*robot_files(folder), *kinds]
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CompanionError(f"{out}: cannot take the results: {error.strerror}.") from error
    rows = play_league(header, entrants, matches)
    table = ranked(track(rows, "Playing", len(entrants), console=Console(stderr=True)))
    save_league(table, chosen.title, matches, out)
    width = max(len(row.robot) for _place, row in table) + 2
    print(f"    {'Robot':<{width}}{'Wins':>7}  95% interval")
    for place, row in table:
        rate, low, high = row.wins
        print(f"{place:>3} {row.robot:<{width}}{rate:>7.1%}  {low:.1%} to {high:.1%}")
    for fault in (fault for _place, row in table for fault in row.faults):
        print(fault)
    print(f"For the projector, open {out / 'league.html'} in a browser.")
