"""Opening a table, real or simulated, with its session running."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from secrets import randbits

from companion.core.clock import MonotonicClock
from companion.core.sets import Sets
from companion.devices.backend import Backend
from companion.devices.table_file import USB_WIRINGS, TableFile
from companion.journal.journal import Journal
from companion.session.observers import RestartNotice
from companion.session.runner import running
from companion.session.session import Session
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
def open_table(
    table: TableFile, journal: Journal, sets: Sets, *, reopen: bool = False, crashed: bool = False
) -> Iterator[Session]:
    """Real wiring that cannot start raises CompanionError. It never becomes a simulation."""
    with journal, ExitStack() as stack:
        if table.wiring == "simulated":
            simulation = stack.enter_context(closing(simulated_table(journal, sets)))
            session = simulation.session
            advance: Callable[[int], int | None] = simulation.advance
        else:
            backend = stack.enter_context(closing(backend_for(table)))
            session = Session(backend, journal, MonotonicClock(), table)
            advance = session.advance
        if reopen:
            session.reopen_latest()
        if crashed:
            session.add_observer(RestartNotice())
        with running(session, advance):
            yield session


@contextmanager
def open_rehearsal(
    sets: Sets, seed: int | None, settings: Mapping[str, object] | None = None
) -> Iterator[Session]:
    table = rehearsal(sets, randbits(32) if seed is None else seed, MonotonicClock(), settings)
    with closing(table), running(table.session, table.advance):
        yield table.session


def backend_for(table: TableFile) -> Backend:
    """For real wiring."""
    if table.wiring == "spi":
        from companion.devices.pi import PiBackend

        return PiBackend(table)
    if table.wiring in USB_WIRINGS:
        from companion.devices.usb import UsbBackend

        return UsbBackend(table)
    from companion.devices.hub import HubBackend

    return HubBackend(table)
