"""Playing a table script."""

from collections.abc import Callable

from companion.simulator.expectation import Expectation
from companion.simulator.script import Script
from companion.simulator.table import Table


def play(
    script: Script, table: Table, after_step: Callable[[], None] = lambda: None
) -> tuple[int, str] | None:
    """Gives the line and the complaint of the first failed `expect`, which ends the run."""
    table.begin(script.header)
    after_step()
    for line, instruction in script.instructions.items():
        if not isinstance(instruction, Expectation):
            getattr(table, instruction.method)(*instruction.arguments)
            after_step()
        elif complaint := instruction.complaint(table.summary):
            return line, complaint
    return None
