"""The readers on a Pi's own SPI buses, opened in this process."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

from companion.devices.gpio import claiming, default_pin_factory
from companion.devices.pinout import KERNEL_SELECTS
from companion.devices.rc522 import SelectedDevice, open_bus, port_class
from companion.devices.table_file import TableFile
from companion.portable.reader import Reader


class SpiReaders:
    """Opens the buses and sets every select high. Raises CompanionError if it cannot."""

    def __init__(self, table: TableFile, pin_factory: Any = None) -> None:
        self.readers: dict[str, Reader] = {}
        self.set_reset: Callable[[bool], None] | None = None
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
                    user = f"the {name} reader's select"
                    select = opened.enter_context(_set_high(pin, user, pin_factory))
                    spi = SelectedDevice(spi, select.pin)
                ports.append(make_port(spi))
                self.readers[name] = Reader(ports[-1], table.gain_db)
            if table.reset_pin is not None:
                reset = opened.enter_context(_set_high(table.reset_pin, "reset_pin", pin_factory))
                self.set_reset = partial(setattr, reset, "value")
            # Only now is every select high, and a transfer safe.
            for port in ports:
                opened.callback(port.AntennaOff)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()


def _set_high(pin: int, user: str, pin_factory: Any) -> Any:
    pin_factory = pin_factory or default_pin_factory()
    from gpiozero import OutputDevice

    with claiming(pin, user):
        return OutputDevice(pin, initial_value=True, pin_factory=pin_factory)
