"""The public Python API. Installing the package also gives every pytest suite the fixtures."""

from importlib.util import find_spec

from companion.breadboard.rc522 import Rc522
from companion.core.errors import CompanionError
from companion.session.summary import Summary
from companion.simulator.scripts.table import Table

__all__ = ["CompanionError", "Rc522", "Summary", "Table"]

if find_spec("pytest"):
    from pytest_jungle_companion import rc522, table

    __all__ += ["rc522", "table"]
