import pytest

from companion.devices.flashing import lay_out
from tests.firmware.pretend_pico import PretendPico


@pytest.fixture
def blank_pico(tool, tmp_path):
    """It has MicroPython, and is not plugged in."""
    pico = PretendPico(tool("micropython"), tmp_path)
    yield pico
    pico.unplug()


@pytest.fixture
def pico(blank_pico):
    lay_out(blank_pico.files)
    blank_pico.plug()
    return blank_pico
