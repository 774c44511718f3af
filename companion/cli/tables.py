"""Opening a table, real or simulated, with its session running."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from secrets import randbits

from companion.cli.recovery import Attempt
from companion.core.clock import MonotonicClock
from companion.core.sets import Sets
from companion.devices.backend import ThreadedBackend
from companion.devices.table_file import USB_WIRINGS, TableFile
from companion.journal.journal import Journal
from companion.lights.lighting import Lighting
from companion.session.observers import RestartNotice
from companion.session.runner import running
from companion.session.session import Session
from companion.session.tables import Table, Tables
from companion.simulator.autoplay import Hands
from companion.simulator.backends.inspectable import InspectableBackend
from companion.simulator.rehearsal import rehearsal
from companion.simulator.simulation import Simulation
from companion.simulator.workbench import SimulatedWorkbench


def simulated_table(journal: Journal, sets: Sets, *, in_real_time: bool = True) -> Simulation:
    simulation = Simulation(
        journal, sets, via=InspectableBackend, real_time=MonotonicClock() if in_real_time else None
    )
    Hands(simulation)
    SimulatedWorkbench(simulation)
    return simulation


@contextmanager
def open_table(wiring: TableFile, journal: Journal, sets: Sets) -> Iterator[Session]:
    """Just that one. Real wiring that cannot start raises CompanionError."""
    with journal, _table(wiring, journal, sets) as table, running(*table):
        yield table.session


@contextmanager
def open_tables(
    wiring: TableFile,
    journal: Journal,
    sets: Sets,
    attempt: Attempt = Attempt.FIRST,
    *,
    may_be_away: bool = True,
) -> Iterator[Tables]:
    """The table on the screen, and the real one if the wiring is real.

    With `may_be_away`, a hub that is not plugged in does not keep a family from the screen.
    """
    with journal, ExitStack() as opened:
        screen, real = opened.enter_context(_table(TableFile(), journal, sets)), None
        if wiring.wiring != "simulated":
            real = opened.enter_context(_table(wiring, journal, sets, may_be_away))
        tables = Tables(screen, real)
        if attempt is not Attempt.WITHOUT_THE_MATCH:
            tables.session.reopen_latest()
        if attempt is not Attempt.FIRST:
            tables.session.add_observer(RestartNotice())
        with running(screen.session, tables.advance):
            yield tables


@contextmanager
def _table(
    wiring: TableFile, journal: Journal, sets: Sets, may_be_away: bool = False
) -> Iterator[Table]:
    if wiring.wiring == "simulated":
        with closing(simulated_table(journal, sets)) as simulation:
            yield Table(simulation.session, simulation.advance)
    else:
        with closing(backend_for(wiring, may_be_away)) as backend:
            session = Session(backend, journal, MonotonicClock(), wiring)
            if wiring.light_pins:
                Lighting(session, backend)
            yield Table(session, session.advance)


@contextmanager
def open_rehearsal(
    sets: Sets, seed: int | None, settings: Mapping[str, object] | None = None
) -> Iterator[Session]:
    table = rehearsal(sets, randbits(32) if seed is None else seed, MonotonicClock(), settings)
    with closing(table), running(table.session, table.advance):
        yield table.session


def backend_for(table: TableFile, may_be_away: bool = False) -> ThreadedBackend:
    """For real wiring."""
    if table.wiring == "spi":
        from companion.devices.pi import PiBackend

        return PiBackend(table)
    if table.wiring in USB_WIRINGS:
        from companion.devices.usb import UsbBackend

        return UsbBackend(table)
    from companion.devices.hub import HubBackend

    return HubBackend(table, may_be_away=may_be_away)
