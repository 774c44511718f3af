"""The public Python API. Installing the package also gives every pytest suite the fixtures."""

from collections.abc import Iterator
from importlib.util import find_spec

from companion.breadboard.rc522 import Rc522
from companion.core.errors import CompanionError
from companion.session.summary import Summary
from companion.simulator.scripts.table import Table

__all__ = ["CompanionError", "Rc522", "Summary", "Table"]

if find_spec("pytest"):
    import pytest

    __all__ += ["rc522", "table"]

    @pytest.fixture
    def table(request: pytest.FixtureRequest) -> Iterator[Table]:
        """A table with mock readers that leaves nothing behind. Begin with `table.start`."""
        with Table() as fresh:
            yield fresh
        # pytest shows this only under a test that failed.
        request.node.add_report_section("teardown", "table transcript", "\n".join(fresh.told))

    @pytest.fixture
    def rc522() -> Iterator[Rc522]:
        """One reader on a simulated Pi, for your own code. Lay a tag with `rc522.place`."""
        with Rc522() as reader:
            yield reader
