"""`companion play` and `companion enrol`."""

import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from companion.classroom.robots import robot_names
from companion.cli.game_flags import given_options, owners_sets
from companion.cli.options import (
    Data,
    EventsFile,
    Fullscreen,
    GameName,
    InsideFlag,
    Lesson,
    RobotNames,
    TableOption,
    reporting,
)
from companion.cli.power import power_off
from companion.cli.recovery import Attempt, recovering
from companion.cli.tables import open_rehearsal, open_table, open_tables
from companion.core.errors import CompanionError
from companion.core.registry import SHOWCASE, find_game
from companion.core.setup import check_option
from companion.devices.gpio import is_raspberry_pi
from companion.devices.table_file import USB_WIRINGS, default_table_path, find_table_file
from companion.journal.database import default_folder
from companion.journal.journal import Journal
from companion.phones.address import Address
from companion.phones.switch import PhoneSwitch
from companion.session.commands import Remember
from companion.session.inside.moments import LookInside
from companion.session.phones import phone_game
from companion.session.view import ON_SCREEN


def play(
    context: typer.Context,
    game: GameName = None,
    table: TableOption = None,
    data: Data = None,
    fullscreen: Fullscreen = False,
    kiosk: Annotated[
        bool,
        typer.Option("--kiosk", help="For a Pi that starts at boot: full screen, with Shut down."),
    ] = False,
    rehearse: Annotated[
        bool,
        typer.Option("--rehearse", help="Try a real table with no hardware. Nothing is saved."),
    ] = False,
    robots: RobotNames = "",
    lesson: Lesson = False,
    inside: InsideFlag = False,
    phones: Annotated[
        bool,
        typer.Option(
            "--phones", help=f"Seats by phone in {phone_game().title}. With --class: votes."
        ),
    ] = False,
    listen: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="For phones. By default, :8765.")
    ] = None,
    events: EventsFile = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="The same seed gives the same deal. Keep it from players."),
    ] = None,
) -> None:
    """Open the screen. Play on it, or with real pieces once a reader is connected."""
    options = given_options(context)
    if (robots or lesson or options) and not game:
        raise CompanionError(f"Name the game too, as in: companion play {SHOWCASE.name} --class")
    if rehearse and (table or data or kiosk or phones):
        raise CompanionError(
            "A rehearsal has its own table and saves nothing. "
            "Leave out --table, --data, --kiosk and --phones."
        )
    chosen = find_game(game) if game else None
    if phones and chosen is None:
        chosen = phone_game()
    if phones and not (chosen is phone_game() or lesson):
        raise CompanionError(f"Phones are for {phone_game().title}, or for a class: add --class.")
    address = None if listen is None else Address.parse(listen)
    opponents = robot_names(chosen, robots, people=1) if chosen else ()
    words = {key: check_option(chosen, key, options[key]) for key in options} if chosen else {}
    with (
        _errors_on_screen(data or default_folder()) if kiosk else nullcontext(),
        reporting(events) as report,
    ):
        sets = owners_sets(context)
        from companion.devices.finder import ReaderFinder
        from companion.screen.app import Machine, Opening, run
        from companion.screen.preferences import PREFERENCES
        from companion.screen.scenes.menu import unfinished

        computer = Machine(fullscreen, kiosk, can_shut_down=kiosk or is_raspberry_pi())

        def play_until_shut_down(opening: Opening, attempt: Attempt = Attempt.FIRST) -> bool:
            wiring = find_table_file(table)
            path = table or default_table_path()
            finder = ReaderFinder(path, wiring)
            rehearsal_wanted = threading.Event()
            machine = computer._replace(
                data_folder=data or default_folder(),
                rehearse=rehearsal_wanted.set,
                slot_types=wiring.wiring == "keyboard",
                finder=finder if wiring.wiring in USB_WIRINGS or not path.exists() else None,
            )
            journal = Journal(data or default_folder())
            with (
                open_tables(wiring, journal, sets, attempt, may_be_away=not table) as tables,
                closing(PhoneSwitch(tables, address)) as switch,
                closing(finder),
            ):
                tables.on_view(lambda view: report(tables.session))
                if phones:
                    switch.switch(True)
                    if (lobby := switch.lobby).failure:
                        raise CompanionError(lobby.failure)
                    print(f"Phones join at {lobby.link(for_class=lesson)}", flush=True)
                tables.send(LookInside(inside))
                if attempt is not Attempt.FIRST:
                    opening = Opening("match" if unfinished(tables.view) else "menu", seed=seed)
                shut_down = run(tables, sets, opening, machine._replace(phones=switch))
                if finder.connected:
                    tables.send(Remember(ON_SCREEN, False))
            if rehearsal_wanted.is_set():
                kept = {key: value for key, value in journal.settings.items() if key in PREFERENCES}
                with open_rehearsal(sets, seed, kept) as session:
                    run(session, sets, Opening(seed=seed), Machine(fullscreen or kiosk))
                return play_until_shut_down(Opening(seed=seed))
            if finder.connected:
                return play_until_shut_down(replace(opening, scene="menu", failure=None))
            return shut_down

        opening = Opening("menu", chosen, robots=opponents, lesson=lesson, options=words, seed=seed)
        if rehearse:
            with open_rehearsal(sets, seed) as session:
                session.on_view(lambda view: report(session))
                session.send(LookInside(inside))
                run(session, sets, opening, Machine(fullscreen))
            return
        while recovering(partial(play_until_shut_down, opening), data or default_folder()):
            try:
                power_off()
                return
            except CompanionError as failure:
                if not kiosk:
                    raise
                print(failure, file=sys.stderr)
                opening = Opening(failure=str(failure), seed=seed)


@contextmanager
def _errors_on_screen(folder: Path) -> Iterator[None]:
    """A kiosk has no terminal in sight."""
    from companion.journal.archive import Archive
    from companion.screen.frame import Go
    from companion.screen.preferences import Preferences
    from companion.screen.start_failure import show_start_failure

    try:
        yield
    except CompanionError as error:
        settings: dict[str, object] = {}
        with suppress(CompanionError), Archive(folder) as archive:
            settings = archive.settings()
        with suppress(CompanionError):  # The screen itself may be the trouble.
            way_out = show_start_failure(str(error), Preferences.of(settings))
            if way_out is Go.SHUT_DOWN:
                power_off()
            elif way_out is Go.QUIT:
                # After a failure the service would start the game again, over the terminal.
                print(error, file=sys.stderr)
                raise typer.Exit from error
        raise


def enrol(
    context: typer.Context,
    game: GameName = None,
    table: TableOption = None,
    data: Data = None,
    fullscreen: Fullscreen = False,
) -> None:
    """Teach the table its pieces: the screen shows one, and you tap its tag on the slot."""
    chosen = find_game(game) if game else None
    wiring, sets = find_table_file(table), owners_sets(context)
    if wiring.wiring == "simulated":
        raise CompanionError(
            "Enrolment is for real readers, and the simulated pieces need none. "
            "Start `companion play` and tap a tag on your reader, "
            f"describe your wiring in {default_table_path()}, or give --table FILE."
        )
    from companion.screen.app import Machine, Opening, run

    with open_table(wiring, Journal(data or default_folder()), sets) as session:
        machine = Machine(fullscreen, slot_types=wiring.wiring == "keyboard")
        run(session, sets, Opening("enrolment", chosen), machine)
