"""The simulated table, for anyone's pytest suite. Installing the package registers the fixture."""

from collections.abc import Iterator

import pytest

from companion.core.errors import CompanionError
from companion.simulator.table import Table

__all__ = ["CompanionError", "Table", "table"]


@pytest.fixture
def table() -> Iterator[Table]:
    """A table with mock readers that leaves nothing behind. Begin with `table.start`."""
    with Table() as fresh:
        yield fresh
