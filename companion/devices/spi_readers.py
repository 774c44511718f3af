"""The readers on a Pi's own SPI buses, opened in this process."""

import time
from collections.abc import Generator, Iterable
from contextlib import ExitStack
from typing import Any

from companion.clock import SECOND, MonotonicClock
from companion.devices.answers import to_poll
from companion.devices.gpio import claiming, default_pin_factory
from companion.devices.pinout import KERNEL_SELECTS
from companion.devices.rc522 import SelectedDevice, open_bus, port_class
from companion.devices.table_file import TableFile
from companion.portable.iso14443 import REST_US
from companion.portable.polling import start_up
from companion.portable.reader import Reader
from companion.sensing.signals import Poll


def in_real_time(waits: Iterable[int]) -> None:
    """Run a portable generator to its end, sleeping wherever it asks."""
    for wait in waits:
        time.sleep(wait / SECOND)


class SpiReaders:
    """Opens the buses and raises every select. Raises CompanionError if the wiring cannot."""

    def __init__(self, table: TableFile, pin_factory: Any = None) -> None:
        self.readers: dict[str, Reader] = {}
        self._started = False
        addresses = {
            name: (int(name in table.second_bus), KERNEL_SELECTS.get(pin, 0))
            for name, pin in table.select_pins.items()
        }
        with ExitStack() as opened:
            buses = {}
            for address in sorted(set(addresses.values())):
                buses[address] = open_bus(*address, table.spi_speed_hz)
                opened.callback(buses[address].close)
            make_port = port_class()
            ports = []
            for name in table.readers:
                spi, pin = buses[addresses[name]], table.select_pins[name]
                if pin not in KERNEL_SELECTS:
                    pin_factory = pin_factory or default_pin_factory()
                    select = opened.enter_context(_raised_select(pin, name, pin_factory))
                    spi = SelectedDevice(spi, select.pin)
                ports.append(make_port(spi))
                self.readers[name] = Reader(ports[-1], table.gain_db)
            # Only now is every select high, and a transfer safe.
            for port in ports:
                opened.callback(port.AntennaOff)
            self._opened = opened.pop_all()

    def sweep(self) -> list[Poll]:
        """Poll each reader once, in order, on the real clock."""
        polls: list[Poll] = []
        in_real_time(self._sweep(polls))
        return polls

    def close(self) -> None:
        self._opened.close()

    def _sweep(self, polls: list[Poll]) -> Generator[int, None, None]:
        if not self._started:
            yield from start_up(self.readers.values())
            self._started = True
        elif len(self.readers) == 1:
            yield REST_US
        for name, reader in self.readers.items():
            answer = yield from reader.poll()
            polls.append(to_poll(MonotonicClock().now, name, answer))


def _raised_select(pin: int, reader: str, pin_factory: Any) -> Any:
    from gpiozero import OutputDevice

    with claiming(pin, f"the {reader} reader's select"):
        return OutputDevice(pin, initial_value=True, pin_factory=pin_factory)
