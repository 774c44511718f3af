"""A real MicroPython with a Pico's heap: the chip model on its pins, and a pty for its USB."""

import json
import os
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from companion.core.clock import MonotonicClock
from companion.devices.table_file import TableFile
from companion.simulator.backends.hub import BUTTON_PINS, SELECT_PINS
from companion.simulator.chip.board import Board
from companion.simulator.world import World
from tests.support.light_chain import LightChain

STAND_IN = Path(__file__).with_name("pico_stand_in.py")


def until(condition):
    """The limit only turns a hang into a failure."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class PretendPico:
    def __init__(self, micropython, folder):
        self.files = folder / "flash"
        self.files.mkdir()
        self.port = folder / "port"
        self.table = TableFile(
            "hub",
            SELECT_PINS,
            BUTTON_PINS,
            second_bus=frozenset({"liana-8", "liana-9"}),
            hub_port=str(self.port),
        )
        self.world, self.lights = World(), LightChain()
        self.board = Board(self.world, MonotonicClock(), SELECT_PINS, self.table.second_bus)
        # What the watchdog and timers were told, without repeats.
        self.notes = []
        self._micropython = micropython
        self._edges = deque()
        self._pty = ()

    def plug(self):
        import tty

        self._pty = os.openpty()
        tty.setraw(self._pty[1])
        self.boot()
        self.port.symlink_to(os.ttyname(self._pty[1]))

    def unplug(self):
        if self._pty:
            self.port.unlink()
            self.halt()
            for end in self._pty:
                os.close(end)
            self._pty = ()
            for spot in self.world.spots.values():
                spot.brown_out()

    def press(self, button):
        """So brief that only an interrupt can catch it."""
        self._edges.append([(BUTTON_PINS[button], level) for level in (0, 1)])

    def halt(self):
        self._process.kill()
        self._server.join()

    def boot(self):
        calls, their_calls = os.pipe()
        their_answers, answers = os.pipe()
        self._process = subprocess.Popen(
            [self._micropython, "-X", "heapsize=190K", "-i", STAND_IN],
            stdin=self._pty[0],
            stdout=self._pty[0],
            cwd=self.files,
            pass_fds=(their_calls, their_answers),
            env={"PICO_CALLS": str(their_calls), "PICO_ANSWERS": str(their_answers)},
        )
        os.close(their_calls)
        os.close(their_answers)
        self._server = threading.Thread(target=self._serve, args=(self._process, calls, answers))
        self._server.start()

    def _serve(self, process, calls, answers):
        name = None
        with suppress(BrokenPipeError), os.fdopen(calls) as lines:
            for line in lines:
                name, *arguments = json.loads(line)
                if name == "reset":
                    break
                answer = getattr(self, f"_answer_{name}")(*arguments)
                os.write(answers, f"{json.dumps(answer)}\n".encode())
        process.kill()
        process.wait()
        os.close(answers)
        if name == "reset":
            self.boot()

    def _answer_transfer(self, bus, baudrate, low_pins, frame):
        for pin in SELECT_PINS.values():
            self.board.drive(pin, pin not in low_pins)
        return self.board.transfer(bus, frame, baudrate)

    def _answer_lights(self, sent):
        self.lights.receive(sent)

    def _answer_edges(self):
        return self._edges.popleft() if self._edges else []

    def _answer_note(self, *note):
        if self.notes[-1:] != [note]:
            self.notes.append(note)
