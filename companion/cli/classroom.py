"""`companion experiment`, `companion league` and `companion review`."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from companion.classroom import printout
from companion.classroom.guesses import whole_review
from companion.classroom.league import League, fill_seats, misnamed_files, play_league, robot_files
from companion.classroom.review import REVIEWS
from companion.classroom.robots import (
    ROBOTS,
    check_takes_files,
    fit_to_seats,
    is_file,
    kinds_of,
    one_of_each_kind,
    robot_label,
    robot_names,
)
from companion.cli.game_flags import given_options, given_sets
from companion.cli.options import GAME_NAMES, Data, Language, RobotNames, chosen_language
from companion.core.errors import CompanionError
from companion.core.game import Game, Header
from companion.core.installing import extra_command
from companion.core.options import Options
from companion.core.registry import find_game
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.core.words import speaking
from companion.files.text import make_folder
from companion.journal.archive import Archive
from companion.journal.database import default_folder

MAX_MATCHES = 1_000_000
_RESULTS, _REVIEW = Path("results"), Path("review.html")
Results = Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")]
Seed = Annotated[int, typer.Option(metavar="S", help="One seed gives the same tables.")]


def experiment(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help=GAME_NAMES)],
    matches: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 1_000,
    seed: Seed = 0,
    out: Results = _RESULTS,
    robots: RobotNames = "",
) -> None:
    """Let robots play many matches, and save the results as tables and charts."""
    from rich.console import Console
    from rich.progress import track

    from companion.classroom.cast import Cast
    from companion.classroom.experiment import run_trials
    from companion.classroom.report import write_tables

    chosen = find_game(game)
    _check_matches(matches)
    seated = robot_names(chosen, robots) or one_of_each_kind(chosen)
    header = robots_header(chosen, seated, given_options(context), given_sets(context), seed)
    names = [*map(robot_label, seated)]
    try:
        with closing(Cast()) as cast:
            trials = run_trials(header, matches, cast)
            shown = track(trials, "Playing", matches, console=Console(stderr=True))
            standings, faults = write_tables(shown, names, out), cast.faults
    except KeyboardInterrupt:
        print(f"Stopped. Nothing in {out} has changed.", file=sys.stderr)
        raise
    print(f"{'Robot':<18}{'Wins':>7}  {'95% interval':<16}Mean score")
    for player, name in enumerate(names):
        rate, low, high = standings.win_rate(player)
        interval, score = f"{low:.1%} to {high:.1%}", standings.mean_score(player)
        print(f"{player + 1} {name:<16}{rate:>7.1%}  {interval:<16}{score:.2f}")
    for fault in faults:
        print(fault)
    if find_spec("matplotlib"):
        from companion.classroom.charts import draw_charts

        draw_charts(standings, names, out)
    else:
        print(f"For charts too, run: {extra_command('plots')}", file=sys.stderr)
    print(f"The results are in {out}.")


def league(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help=GAME_NAMES)],
    folder: Annotated[Path, typer.Argument(help="It holds one .py file for each robot.")],
    matches: Annotated[int, typer.Option(metavar="N", help="For each robot.")] = 200,
    seed: Seed = 0,
    out: Results = _RESULTS,
    robots: Annotated[
        str, typer.Option(metavar="NAMES", help="Built-in opponents, in place of each other.")
    ] = "",
    final: Annotated[
        bool, typer.Option("--final", help="Then show the best robots' final on the big screen.")
    ] = False,
    language: Language = None,
    data: Data = None,
) -> None:
    """Let the robots in a folder play each other, and make a table for the projector."""
    from rich.console import Console

    from companion.classroom.league_table import save_league

    chosen = find_game(game)
    check_takes_files(chosen)
    _check_matches(matches)
    kinds, language = kinds_of(chosen), chosen_language(language, data)
    named = robot_names(chosen, robots, people=1)
    if any(map(is_file, named)):
        raise CompanionError("A league's opponents are built in. Put that file in the folder.")
    opponents = named or fit_to_seats(chosen, kinds[:-1], people=1)
    options, sets = given_options(context), given_sets(context)
    header = robots_header(chosen, (kinds[0], *opponents), options, sets, seed)
    for name in misnamed_files(folder):
        print(f"{name} is left out, as its name does not end in .py.")
    entrants = robot_files(folder) | {kind: kind for kind in kinds}
    make_folder(out)
    with Console(stderr=True).status(f"{len(entrants)} robots are playing…"):
        played = play_league(header, entrants, matches, mixed=not named)
    for fault in played.refusals:
        print(f"{fault} It is left out.")
    if all(row.built_in for row in played.rows):
        raise CompanionError(f"No robot in {folder} loads.")
    finalists = played.finalists(len(header.players))
    with speaking(language):
        page = save_league(played, finalists, chosen, matches, out)
    _print_league(played)
    print(f"For the projector, open {page} in a browser.")
    if final:
        from companion.cli.demo import watch

        print("Then press Enter here to start the final.", flush=True)
        sys.stdin.readline()
        last = replace(header, players=fill_seats(header, finalists))
        watch(last, sets, language=language, fullscreen=True)


def _print_league(played: League) -> None:
    width = max(len(row.player.name) for row in played.rows) + 2
    print(f"    {'Robot':<{width}}{'Wins':>7}  95% interval")
    for row in played.rows:
        place, (rate, low, high) = played.place_of(row), row.wins
        print(f"{place:>3} {row.player.name:<{width}}{rate:>7.1%}  {low:.1%} to {high:.1%}")
    for row in played.rows:
        for fault in row.faults:
            print(fault)


def _check_matches(matches: int) -> None:
    if not 1 <= matches <= MAX_MATCHES:
        raise CompanionError(f"--matches runs from 1 to {MAX_MATCHES:,}, not {matches:,}.")


def robots_header(
    game: Game, robots: Sequence[str], options: Options, sets: Sets, seed: int
) -> Header:
    players = [Player(str(number), robot=name) for number, name in enumerate(robots, start=1)]
    options, contents = {**options, **ROBOTS[game].options}, sets.contents(game)
    return make_header(game, players, options, contents=contents, seed=seed)


def review(
    match: Annotated[
        int | None,
        typer.Argument(help="Its number in `companion history`. The latest, if left out."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="HTML", help="The file to save.")] = _REVIEW,
    data: Data = None,
) -> None:
    """Save a stored match's review, as far as it has been played, as one page to print."""
    folder = data or default_folder()
    with Archive(folder, lambda words: print(words, file=sys.stderr)) as stored:
        named = None if match is None else stored.load(match)
        if named and (game := named.match.header.game) not in REVIEWS:
            raise CompanionError(f"{game.title} has no review.")
        entries = [named] if named else stored.entries(newest_first=True)
        reviews = (whole_review(entry.match) for entry in entries)
        found = next((review for review in reviews if review.chapters), None)
    if found is None:
        where = folder if match is None else f"match {match}"
        raise CompanionError(f"There is nothing to review yet in {where}.")
    printout.save(found, out)
    print(f"Saved as {out}. Open it in a browser to print it.")
