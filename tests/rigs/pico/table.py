"""Ten modelled readers and five buttons on the emulated Pico, and the host's end of its cable."""

import sys
from dataclasses import replace

from companion.core.clock import SECOND
from companion.devices.hub_link import HubLink
from companion.devices.pinout import PICO
from companion.devices.table_file import TableFile
from companion.portable import registers as reg
from companion.sensing.signals import Poll
from companion.simulator.backends.hub import BUTTON_PINS, SELECT_PINS
from companion.simulator.chip.mfrc522 import Chip
from companion.simulator.world import World
from tests.support.chip_bench import MONKEYS
from tests.support.light_chain import LightChain

# RST is tied to 3.3 V.
WIRING = TableFile("hub", SELECT_PINS, BUTTON_PINS)
WITH_LIGHTS = replace(WIRING, light_pins=PICO.light_pins)
_HOST_TURN_SECONDS = 0.001


class Table:
    """It is also the host's clock. Eight monkeys sit on their lianas."""

    def __init__(self, board):
        self.board, self.world, self.signals = board, World(seed=1), []
        self.chips = {name: Chip(self.world, name) for name in WIRING.readers}
        self.most_fields_on, self.lights = 0, LightChain(PICO.light_pins)
        self.change_host(WIRING)
        self._selects = {pin: self.chips[name] for name, pin in WIRING.select_pins.items()}
        # What each selected chip has heard so far.
        self._frames = {}
        board.on_pin, board.on_spi = self._on_pin, self._on_spi
        for pin in WIRING.button_pins.values():
            board.set_pin(pin, True)
        for reader, uid in MONKEYS.items():
            self.world.put(uid, reader)

    @property
    def now(self):
        return round(self.board.now * SECOND)

    @property
    def fields_on(self):
        return sum(chip.antenna.on for chip in self.chips.values())

    def flash(self):
        done = self.board.serve([sys.executable, "-m", "companion", "flash", "--port", "PORT"])
        assert done.returncode == 0, done.stdout
        assert "The hub answers" in done.stdout
        self.connect()

    def change_host(self, wiring):
        self.link, self._wiring = HubLink(wiring, self, self.signals.append), wiring

    def run(self, seconds):
        """Let time pass with the host listening, and return the polls that it heard of."""
        first, end = len(self.signals), self.board.now + seconds
        self.run_until(lambda: self.board.now >= end, seconds + 1)
        return [signal for signal in self.signals[first:] if isinstance(signal, Poll)]

    def run_until(self, condition, seconds=3):
        deadline = self.board.now + seconds
        while not condition():
            assert self.board.now < deadline, "it never happened"
            self.board.run(_HOST_TURN_SECONDS)
            self.link.receive(self.board.read())
            self.board.write(self.link.outgoing())

    def connect(self):
        """Until the hub has polled every reader for this host."""
        self.link.lose()
        self.run_until(lambda: self.link.live)
        self.signals.clear()
        self.run_until(lambda: len({signal.reader for signal in self.signals}) == len(self.chips))

    def _on_pin(self, now, pin, high):
        self.lights.drive(pin, high)
        if pin == self._wiring.reset_pin:
            for chip in self.chips.values():
                chip.set_reset(high)
        elif chip := self._selects.get(pin):
            if not high:
                self._frames[chip] = []
            elif (frame := self._frames.pop(chip, None)) and not frame[0] & reg.READ:
                chip.transfer(frame, self.now)
                self.most_fields_on = max(self.most_fields_on, self.fields_on)

    def _on_spi(self, now, bus, byte):
        """The model takes whole transfers, so each byte of a read becomes a read of its own."""
        answer = 0
        for chip, frame in self._frames.items():
            if frame and frame[0] & reg.READ and (read := chip.transfer([frame[-1], 0], self.now)):
                answer |= read[1]
            frame.append(byte)
        return answer
