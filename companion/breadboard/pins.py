"""Pins that a program drives through gpiozero or `RPi.GPIO`, with a button or an LED on each."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from gpiozero.exc import PinInvalidPin
from gpiozero.pins.mock import MockPWMPin

from companion.core.errors import CompanionError
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, claim


class Pin(MockPWMPin):  # type: ignore[misc]
    _state: float

    def __init__(self, factory: "Pins", info: Any) -> None:
        super().__init__(factory, info)
        claim(self._number)
        self.pressed = self._shown = False
        self.flashes = 0

    @property
    def lit(self) -> bool:
        return self._function == "output" and self._state > 0

    def press(self, pressed: bool) -> None:
        """A button pulls against the pin's own pull, whichever way that is."""
        self.pressed = pressed
        self.drive((self._pull == "up") != pressed)

    def drive(self, high: bool) -> None:
        if self._function == "input":
            self.drive_high() if high else self.drive_low()

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self.press(self.pressed)

    def _set_function(self, value: str) -> None:
        if value == "input":  # A reader's board pulls its RST up.
            self._factory.board.drive(self._number, True)
        elif self._function == "input":  # Or a pull, or an earlier test, would light it.
            self._state = 0
        super()._set_function(value)
        self._show()

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self._factory.board.drive(self._number, self.lit)
        self._show()

    def _show(self) -> None:
        if self.lit != self._shown:
            self._shown = self.lit
            self.flashes += self.lit
            self._factory.on_light(self._number, self.lit)

    def _change_state(self, value: float) -> bool:
        """With no history, which would grow without end."""
        changed, self._state, self._last_change = value != self._state, value, monotonic()
        return changed


class Pins(BoardPins):
    def __init__(self, board: Board) -> None:
        super().__init__(board, Pin)
        self.on_light: Callable[[int, bool], None] = lambda pin, lit: None

    def named(self, name: int | str) -> Pin:
        try:
            pin: Pin = self.pin(name)
        except (PinInvalidPin, OSError, ValueError) as error:
            raise CompanionError(
                f"{name!r} is no free pin. Name one as 17 or 'BOARD11'."
            ) from error
        return pin

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that closes the devices made from now on, and resets the pins."""
        devices = self._devices()
        levels = {pin: pin.state for pin in self.pins.values() if pin.function == "output"}

        def restore() -> None:
            for device in self._devices() - devices:
                device.close()
            for pin in self.pins.values():
                if pin in levels and pin.function == "output":
                    pin.state = levels[pin]
                if pin.pressed:
                    pin.press(False)
                pin.flashes = 0

        return restore

    def _devices(self) -> set[Any]:
        return {user() for users in self._reservations.values() for user in users} - {None}
