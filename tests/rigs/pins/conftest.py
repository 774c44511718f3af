from contextlib import ExitStack

import pytest

from tests.rigs.pins.table import Table


@pytest.fixture
def build_table(tmp_path):
    with ExitStack() as built:
        yield lambda *args, **wiring: built.enter_context(Table(tmp_path, *args, **wiring))
