"""`companion demo`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from companion.classroom.robots import robot_names
from companion.cli.options import (
    Fullscreen,
    Game,
    Inside,
    Robots,
)
from companion.cli.tables import simulated_table
from companion.clock import SECOND
from companion.games.setup import find_game
from companion.journal.journal import Journal
from companion.session.account import Account
from companion.session.commands import Start
from companion.session.inside.view import LookInside
from companion.session.runner import running
from companion.sets import Sets
from companion.simulator.demo import Host, demo_header
from companion.simulator.stage import Stage


def demo(
    game: Game = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same match.")] = 1,
    text: Annotated[bool, typer.Option("--text", help="Tell it as text, with no window.")] = False,
    picture: Annotated[
        Path, typer.Option(metavar="PNG", help="Where the text version saves the last screen.")
    ] = Path("companion-demo.png"),
    fullscreen: Fullscreen = False,
    robots: Robots = "",
    inside: Inside = False,
) -> None:
    """Watch a match play itself: in a window, or as text where there is no display."""
    game = find_game(game or "durian").name
    header = demo_header(game, seed, robot_names(game, robots))
    from companion.screen.app import Machine, Opening, has_display, run

    in_window = not text and has_display()
    with closing(simulated_table(Journal(), Sets(), in_real_time=in_window)) as stage:
        Host(stage)
        stage.session.send(Start(header))
        stage.wait(0)
        if in_window:
            stage.session.send(LookInside(inside))
            with running(stage.session, stage.advance):
                run(stage.session, stage.sets, Opening("match"), Machine(fullscreen))
        else:
            _tell(stage, picture)


def _tell(stage: Stage, picture: Path) -> None:
    from companion.screen.still import save_screenshot

    session, account = stage.session, Account()
    while session.view.match and not session.view.match.winners:
        stage.wait(SECOND)
        for line in account.news(session):
            print(line)
    save_screenshot(session.view, stage.clock.now, stage.sets, picture)
    print(f"The last screen is saved as {picture}.")
