"""`companion play`, `companion enrol` and `companion demo`: the commands that open the screen."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Data, Deck, Fruits, Fullscreen, Game, TableOption, owners_sets
from companion.cli.tables import open_table
from companion.clock import SECOND, MonotonicClock
from companion.devices.table_file import default_table_path, find_table_file
from companion.errors import CompanionError
from companion.games.setup import find_game
from companion.journal.database import default_folder
from companion.journal.journal import Journal
from companion.session.account import Account
from companion.session.commands import Start
from companion.session.runner import running
from companion.simulator.dealer import Dealer
from companion.simulator.demo import Demo, demo_header
from companion.simulator.stage import Stage


def play(
    game: Game = None,
    table: TableOption = None,
    data: Data = None,
    fruits: Fruits = None,
    deck: Deck = None,
    fullscreen: Fullscreen = False,
) -> None:
    """Open the screen: on real wiring if there is a table file, else on the simulated table."""
    chosen = game and find_game(game).name
    wiring, sets = find_table_file(table), owners_sets(fruits, deck)
    from companion.screen.app import Opening, run

    with open_table(wiring, Journal(data or default_folder()), sets, reopen=True) as session:
        run(session, sets, fullscreen=fullscreen, opening=Opening("menu", chosen))


def enrol(
    game: Game = None,
    table: TableOption = None,
    data: Data = None,
    fruits: Fruits = None,
    deck: Deck = None,
    fullscreen: Fullscreen = False,
) -> None:
    """Teach the table its pieces: the screen shows one, and you tap its tag on the slot."""
    chosen = game and find_game(game).name
    wiring, sets = find_table_file(table), owners_sets(fruits, deck)
    if wiring.wiring == "simulated":
        raise CompanionError(
            "Enrolment is for real readers, and the simulated pieces need none. "
            f"Describe your wiring in {default_table_path()}, or give --table FILE."
        )
    from companion.screen.app import Opening, run

    with open_table(wiring, Journal(data or default_folder()), sets) as session:
        run(session, sets, fullscreen=fullscreen, opening=Opening("enrolment", chosen))


def demo(
    game: Game = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same match.")] = 1,
    text: Annotated[bool, typer.Option("--text", help="Tell it as text, with no window.")] = False,
    picture: Annotated[
        Path, typer.Option(metavar="PNG", help="Where the text version saves the last screen.")
    ] = Path("companion-demo.png"),
    fullscreen: Fullscreen = False,
) -> None:
    """Watch a match play itself: in a window, or as text where there is no display."""
    header = demo_header(game or "durian", seed)
    from companion.screen.app import Opening, has_display, run

    in_window = not text and has_display()
    with closing(Stage(real_time=MonotonicClock() if in_window else None)) as stage:
        Dealer(stage)
        Demo(stage, seed)
        stage.session.send(Start(header))
        stage.wait(0)
        if in_window:
            with running(stage.session, stage.advance):
                run(stage.session, stage.sets, fullscreen=fullscreen, opening=Opening("match"))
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
