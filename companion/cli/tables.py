"""Opening a table, real or simulated, with its session running."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from companion.clock import MonotonicClock
from companion.devices.table_file import TableFile
from companion.devices.wiring import backend_for
from companion.journal.journal import Journal
from companion.session.runner import Advance, running
from companion.session.session import Session
from companion.sets import Sets
from companion.simulator.dealer import Dealer
from companion.simulator.glass import GlassRig
from companion.simulator.stage import Stage
from companion.simulator.workbench import Workbench


def simulated_table(journal: Journal, sets: Sets, *, in_real_time: bool = True) -> Stage:
    stage = Stage(journal, sets, via=GlassRig, real_time=MonotonicClock() if in_real_time else None)
    Dealer(stage)
    Workbench(stage)
    return stage


@contextmanager
def open_table(
    table: TableFile, journal: Journal, sets: Sets, *, reopen: bool = False
) -> Iterator[Session]:
    """Real wiring that cannot start raises CompanionError. It never becomes a simulation."""
    with journal, ExitStack() as stack:
        if table.wiring == "simulated":
            stage = stack.enter_context(closing(simulated_table(journal, sets)))
            session = stage.session
            advance: Advance = stage.advance
        else:
            backend = stack.enter_context(closing(backend_for(table)))
            session = Session(backend, journal, MonotonicClock(), table)
            advance = session.advance
        if reopen:
            session.reopen_latest()
        with running(session, advance):
            yield session
