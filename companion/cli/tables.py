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


@contextmanager
def open_table(
    table: TableFile, journal: Journal, sets: Sets, *, reopen: bool = False
) -> Iterator[Session]:
    """Real wiring that cannot start raises CompanionError. It never becomes a simulation."""
    with journal, ExitStack() as stack:
        if table.wiring == "simulated":
            stage = Stage(journal, sets, via=GlassRig, real_time=MonotonicClock())
            stack.callback(stage.close)
            session = stage.session
            advance: Advance = stage.advance
            Dealer(stage)
            Workbench(stage)
        else:
            backend = stack.enter_context(closing(backend_for(table)))
            session = Session(backend, journal, MonotonicClock(), table)
            advance = session.advance
        if reopen:
            session.reopen_latest()
        with running(session, advance):
            yield session
