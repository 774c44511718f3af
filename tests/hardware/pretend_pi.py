"""Makes a Python process believe that it runs on a Pi, wired to the chip model in real time."""

import os
import sys

from gpiozero import Device

from companion.clock import MonotonicClock
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, pi_modules
from companion.simulator.world import World

SELECT_PINS = {"slot": 5, "liana-1": 6, "liana-2": 12}
STICKER = "04A1B2C3D4E5F6"


def pretend(pid_file):
    world = World()
    world.put(STICKER, "liana-1")
    board = Board(world, MonotonicClock(), SELECT_PINS)
    sys.modules.update(pi_modules(board))
    Device.pin_factory = BoardPins(board)
    pid_file.write_text(str(os.getpid()))
