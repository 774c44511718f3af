"""A built table: a fake Pi 5, the chip model's readers, and the installed `companion` command."""

import os
import signal
import subprocess
import sys
import time
import tomllib
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from companion.core.clock import MonotonicClock
from companion.devices.pinout import PI
from companion.simulator.chip.board import Board
from companion.simulator.world import World
from tests.rigs.pins.kernel import FakePi
from tests.support.light_chain import LightChain

COMPANION = Path(sys.executable).with_name("companion")
FULL_BUILD = Path(__file__).parents[3] / "hardware/full/table.toml"
WITH_LIGHTS = FULL_BUILD.read_text() + "[light_pins]\ndata = 20\nclock = 21\n"
# In seconds. Only a test that fails waits this long.
PATIENCE = 120
# A contact closes, bounces once, and opens: each level, and how many microseconds ago it came.
PRESS = ((0, 3000), (None, 2700), (0, 2400), (None, 0))


class Table(ExitStack):
    """`reset_pin` is where the readers' RST is really wired, whatever the table file says."""

    def __init__(self, folder, wiring=None, header=0, reset_pin=None):
        super().__init__()
        self.folder = folder
        self.file = folder / "config/companion/table.toml"
        self.file.parent.mkdir(parents=True)
        self.file.write_text(wiring or FULL_BUILD.read_text())
        wired = tomllib.loads(self.file.read_text())
        self.buttons = wired.get("button_pins", {})
        self.world = World()
        selects = wired.get("select_pins", {"slot": 8})
        self.board = Board(self.world, MonotonicClock(), selects, reset_pin=reset_pin)
        self.lights = LightChain(PI.light_pins)
        self.lights.listen_to(self.board)
        self._polls = Counter()
        for reader, chip in self.board.chips.items():
            chip.eavesdropper = partial(self._count_poll, reader)
        self.pi = self.enter_context(FakePi(self.board, header))
        folders = {"XDG_CONFIG_HOME": str(folder / "config"), "XDG_DATA_HOME": str(folder / "data")}
        self.env = os.environ | folders | self.pi.env
        self.env.pop("PYTHONPATH", None)
        # A stray press on Shut down must not find this computer's own systemctl.
        self.env["PATH"] = str(COMPANION.parent)
        self._program = None

    def run(self, *arguments):
        return subprocess.run(
            [COMPANION, *arguments],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def start(self, *arguments):
        """Leave the command running until the table is put away."""
        self._program = subprocess.Popen(
            [COMPANION, *arguments], env=self.env, cwd=self.folder, stdin=subprocess.DEVNULL
        )
        self.callback(self.kill)

    def kill(self):
        """The process that polls the readers outlives the program for a moment."""
        if not self._program:
            return
        self._program.kill()
        self._program.wait()
        self._program = None
        self.wait_for("the pins to be let go", lambda: not self.pi.in_use)

    def stop(self):
        """As systemd does, which sends one signal to every process at once."""
        pid = self._program.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        for each in (*children, pid):
            os.kill(int(each), signal.SIGTERM)
        self.kill()

    def wait_for(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert not self._program or self._program.poll() is None, (
                f"the program ended before {what}"
            )
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.05)
        return result

    def wait_for_lights(self, colour, *readers):
        self.wait_for(f"{colour} at {readers}", lambda: self.lights.showing(colour) == {*readers})

    def wait_for_sweeps(self, count):
        """Until every reader has been polled that many more times, from start to end."""
        wanted = {reader: self._polls[reader] + count + 1 for reader in self.board.chips}
        self.wait_for("the readers", lambda: all(self._polls[r] >= n for r, n in wanted.items()))

    def _count_poll(self, reader, frame, reply):
        self._polls[reader] += len(frame) == 1  # Only the request that opens a poll is so short.

    def put(self, uid, reader):
        with self.pi.lock:
            self.world.put(uid, reader)

    def lift(self, uid):
        with self.pi.lock:
            self.world.lift(uid)

    def press(self, button):
        """The edges carry their own times, so a busy machine cannot stretch a bounce."""
        with self.pi.lock:
            now = time.monotonic_ns()
            for level, ago in PRESS:
                self.pi.pins[self.buttons[button]].hold(level, now - 1000 * ago)
