"""Pins that a program drives through gpiozero or `RPi.GPIO`, with a button or an LED on each."""

import traceback
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from gpiozero.exc import PinInvalidPin
from gpiozero.pins.mock import MockPWMPin

from companion.breadboard.own_clock import GLANCE_SECONDS, seconds_now, spend
from companion.core.errors import CompanionError
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, claim

_KEPT = 10_000


class Pwm(NamedTuple):
    frequency: float
    duty: float  # in percent

    @property
    def milliseconds(self) -> float:
        return round(self.duty * 10 / self.frequency, 3)


class Pin(MockPWMPin):  # type: ignore[misc]
    _state: float
    _frequency: float | None
    function: str
    pull: str
    edges: str
    when_changed: Callable[[float, bool], None] | None

    def __init__(self, factory: "Pins", info: Any) -> None:
        super().__init__(factory, info)
        claim(self._number)
        self.gpio: int = self._number
        self.pressed = self.is_drivers = self._was_lit = False
        self.flashes = 0
        self.pwms: deque[Pwm] = deque(maxlen=_KEPT)
        self._last_pwm: Pwm | None = None

    @property
    def lit(self) -> bool:
        return self._function == "output" and self._state > 0

    @property
    def pwm(self) -> Pwm | None:
        if self._function == "output" and self._frequency:
            return Pwm(self._frequency, round(self._state * 100, 3))
        return None

    def pulse(self, frequency: float | None, share: float) -> None:
        self._frequency = frequency
        self.state = share

    def checkpoint(self) -> Callable[[], None]:
        function, pull, edges, listener = self.function, self.pull, self.edges, self.when_changed
        frequency, state = self._frequency, self._state

        def restore() -> None:
            self.when_changed, self.pressed, self.function = None, False, function
            if function == "output":
                self.pulse(frequency, state)
            else:
                self.pull = pull
            self.edges, self.when_changed = edges, listener

        return restore

    def press(self, pressed: bool) -> None:
        """A button pulls against the pin's own pull, whichever way that is."""
        self.pressed = pressed
        self.drive((self._pull == "up") != pressed)

    def drive(self, high: bool) -> None:
        if self._function == "input":
            self.drive_high() if high else self.drive_low()

    def _get_state(self) -> float:
        if self._function == "input":
            spend(GLANCE_SECONDS)
        return self._state

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self._show()

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self.press(self.pressed)

    def _set_function(self, value: str) -> None:
        if value == "input":  # A reader's board pulls its RST up.
            self._factory.board.drive(self._number, True)
            self._frequency = None
        elif self._function == "input":  # Or a pull, or an earlier test, would light it.
            self._state, self.is_drivers = 0, _called_by_driver()
        super()._set_function(value)
        self._show()

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self._factory.board.drive(self._number, self.lit)
        self._show()

    def _show(self) -> None:
        lit, pwm = self.lit, self.pwm
        was_lit, last_pwm, self._was_lit, self._last_pwm = self._was_lit, self._last_pwm, lit, pwm
        self.flashes += lit and not was_lit
        if lit != was_lit or (lit and pwm != last_pwm):
            if pwm:
                self.pwms.append(pwm)
            self._factory.on_change(self)

    def _change_state(self, value: float) -> bool:
        """With no history, which would grow without end."""
        changed, self._state, self._last_change = value != self._state, value, seconds_now()
        return changed


def _called_by_driver() -> bool:
    """A reader's driver sets up a reset pin of its own choice, unknown to the script."""
    callers = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(None))
    first = next((name for name in callers if not name.startswith(("companion.", "gpiozero"))), "")
    return "rc522" in first.casefold()


class Pins(BoardPins):
    def __init__(self, board: Board) -> None:
        super().__init__(board, Pin)
        self.on_change: Callable[[Pin], None] = lambda pin: None
        # Held, as a device that is collected closes its pin, whoever has it by then.
        self._retired: set[Any] = set()

    def named(self, name: int | str) -> Pin:
        try:
            pin: Pin = self.pin(name)
        except (PinInvalidPin, OSError, ValueError) as error:
            raise CompanionError(
                f"{name!r} is no free pin. Name one as 17 or 'BOARD11'."
            ) from error
        return pin

    ticks = staticmethod(seconds_now)

    def close(self) -> None:
        """The pins stay, as the test still asks about them."""
        for pin in self.pins.values():
            pin.close()

    def free(self) -> None:
        """For a new program: no pin is set up, and any device may have it."""
        self._retired |= self._devices()
        self._reservations.clear()
        self.close()

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that closes the devices made from now on, and resets the pins."""
        devices = self._devices()
        reservations = {pin: [*users] for pin, users in self._reservations.items()}
        earlier = {pin: pin.checkpoint() for pin in self.pins.values()}

        def restore() -> None:
            for device in (self._devices() | self._retired) - devices:
                device.close()
            self._retired.clear()
            self._reservations.update({pin: [*users] for pin, users in reservations.items()})
            for pin in self.pins.values():
                pin.pressed = False
                earlier.get(pin, pin.close)()
                pin.flashes = 0
                pin.pwms.clear()

        return restore

    def _devices(self) -> set[Any]:
        return {user() for users in self._reservations.values() for user in users} - {None}
