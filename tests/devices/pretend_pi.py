"""Makes a Python process believe that it runs on a Pi, wired to the chip model in real time."""

import os
import sys

from gpiozero import Device

from companion.core.clock import MonotonicClock
from companion.simulator.chip import stand_ins
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, pi_modules
from companion.simulator.world import World

SELECT_PINS = {"slot": 5, "liana-1": 6, "liana-2": 12}
STICKER = "04A1B2C3D4E5F6"
TAGS = {"liana-1": STICKER}


def become_a_pi(folder, monkeypatch, select_pins=SELECT_PINS, tags=TAGS):
    """Each new process that inherits our path becomes a Pi, and writes its id to `folder/pid`."""
    (folder / "sitecustomize.py").write_text(
        "import pathlib\n"
        "from tests.devices.pretend_pi import pretend\n"
        f"pretend(pathlib.Path(__file__).parent, {select_pins}, {tags})\n"
    )
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", None)


def pretend(folder, select_pins, tags):
    world = World()
    for reader, uid in tags.items():
        world.put(uid, reader)
    board = Board(world, MonotonicClock(), select_pins)
    sys.modules.update(pi_modules(board))
    Device.pin_factory = BoardPins(board)
    if (folder / "spi-off").exists():
        stand_ins._KERNEL_SELECTS.clear()
    (folder / "pid").write_text(str(os.getpid()))
