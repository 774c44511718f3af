import pytest

from tests.rigs.pico.board import IMAGE, Board
from tests.rigs.pico.table import Table


@pytest.fixture(scope="module")
def table():
    """One Pico for all the tests, flashed as a builder would: a boot takes half a minute here."""
    assert IMAGE.exists(), f"There is no {IMAGE}. `./setup.sh rigs` builds it."
    board = Board()
    board.execute("with open('main.py', 'w') as file: file.write('mine = True')")
    table = Table(board)
    table.flash()
    return table
