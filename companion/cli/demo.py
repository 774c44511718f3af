"""`companion demo`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from companion.classroom.robots import robot_names
from companion.cli.options import Fullscreen, GameName, InsideFlag, RobotNames
from companion.cli.tables import simulated_table
from companion.core.clock import SECOND
from companion.core.game import Header
from companion.core.registry import SHOWCASE, find_game
from companion.core.sets import Sets
from companion.core.words import ENGLISH, LANGUAGE
from companion.journal.journal import Journal
from companion.session.commands import Remember, Start
from companion.session.inside.moments import LookInside
from companion.session.runner import running
from companion.session.transcript import Transcript
from companion.simulator.autoplay import Host, demo_header
from companion.simulator.simulation import Simulation


def demo(
    game: GameName = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same match.")] = 1,
    text: Annotated[bool, typer.Option("--text", help="Tell it as text, with no window.")] = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="PNG", help="With text, also save the last screen here.")
    ] = None,
    fullscreen: Fullscreen = False,
    robots: RobotNames = "",
    inside: InsideFlag = False,
) -> None:
    """Watch a match play itself: in a window, or as text where there is no display."""
    chosen = find_game(game) if game else SHOWCASE
    header = demo_header(chosen, seed, robot_names(chosen, robots))
    watch(header, Sets(), text=text, picture=picture, fullscreen=fullscreen, inside=inside)


def watch(
    header: Header,
    sets: Sets,
    *,
    language: str = ENGLISH,
    text: bool = False,
    picture: Path | None = None,
    fullscreen: bool = False,
    inside: bool = False,
) -> None:
    """Show a match between robots. Nothing is stored."""
    from companion.screen.app import Machine, Opening, has_display, run

    in_window = not text and has_display()
    with closing(simulated_table(Journal(), sets, in_real_time=in_window)) as simulation:
        Host(simulation)
        simulation.session.send(Remember(LANGUAGE, language if in_window else ENGLISH))
        simulation.session.send(Start(header))
        simulation.wait(0)
        if in_window:
            simulation.session.send(LookInside(inside))
            with running(simulation.session, simulation.advance):
                run(simulation.session, simulation.sets, Opening("match"), Machine(fullscreen))
        else:
            _tell(simulation, picture)


def _tell(simulation: Simulation, picture: Path | None) -> None:
    from companion.screen.screenshot import save_screenshot

    session, transcript = simulation.session, Transcript()
    while session.view.match and not session.view.match.over:
        simulation.wait(SECOND)
        for line in transcript.news(session):
            print(line)
    if picture:
        save_screenshot(session.view, simulation.clock.now, simulation.sets, picture)
        print(f"The last screen is saved as {picture}.")
