"""The lights on gpiozero's pins, between the polls of the real driver."""

from contextlib import closing
from itertools import count

import pytest

from companion.core.errors import CompanionError
from companion.devices.pi_lights import PiLights
from companion.devices.pinout import PI
from companion.devices.table_file import TableFile
from companion.sensing.signals import READERS, SLOT
from companion.simulator.backends.base import SELECT_PINS
from companion.simulator.backends.spi import SimulatedPi
from companion.simulator.chip.stand_ins import BoardPins
from tests.support.chip_bench import Bench, sweep_ms
from tests.support.light_chain import LightChain

TABLE = TableFile("spi", SELECT_PINS, light_pins=PI.light_pins)


class SlowChain(LightChain):
    """Each write to one of its pins takes the Pi's time."""

    def __init__(self, clock, write_us):
        super().__init__(PI.light_pins)
        self._clock, self._write_us = clock, write_us

    def drive(self, pin, high):
        self._clock.now += self._write_us * (pin in PI.light_pins.values())
        super().drive(pin, high)


class LitPi(SimulatedPi):
    """Its lights have new colours at every step, so they never rest."""

    write_us = 10

    def start(self, report):
        super().start(report)
        self.chain, self._steps = SlowChain(self._clock, self.write_us), count()
        self.chain.listen_to(self.board)
        self.lights = PiLights(TABLE, self._clock, self._pins)
        self._polling = self.lights.filling(self._polling)

    def step(self):
        self.lights.colours = bytes((1 + next(self._steps) % 255, 0x55, 0xAA)) * len(READERS)
        return super().step()


@pytest.mark.parametrize("write_us", [10, 80])
def test_lights_that_never_rest_do_not_slow_the_sweep(monkeypatch, write_us):
    monkeypatch.setattr(LitPi, "write_us", write_us)
    assert sweep_ms(LitPi) == sweep_ms(SimulatedPi)


def test_whole_frames_arrive_and_closing_in_mid_frame_leaves_all_dark():
    bench = Bench(LitPi)
    bench.run(0.5)
    chain = bench.backend.chain
    assert len(chain.frames) >= 10
    assert all(len({*lit.values()}) == 1 and lit[SLOT][1:] == (0x55, 0xAA) for lit in chain.frames)
    bench.backend.lights.close()
    assert chain.lit == {}


def test_a_busy_pin_is_named():
    bench = Bench(SimulatedPi)
    pins = BoardPins(bench.backend.board)
    complaint = pytest.raises(CompanionError, match="GPIO 20, for the lights' data, is busy")
    with closing(PiLights(TABLE, bench.clock, pins)), complaint:
        PiLights(TABLE, bench.clock, pins)
