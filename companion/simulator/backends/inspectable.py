"""Simple simulated readers that change to the real driver on the chip model while watched."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from companion.core.clock import SimulatedClock
from companion.devices.backend import to_poll
from companion.portable.polling import poll_forever
from companion.portable.reader import Reader
from companion.sensing.detail import Bounced, Detail, Exchange, OnAir
from companion.sensing.signals import Button, ChipTest, Poll, Status
from companion.simulator.backends.base import table_with
from companion.simulator.backends.mock import MockBackend
from companion.simulator.chip.antenna import Reply
from companion.simulator.chip.board import Board
from companion.simulator.world import World

Watcher = Callable[[Detail], None]


class _Port:
    """One chip's select and bus, with no `spidev` or `mfrc522` in between."""

    def __init__(self, board: Board, select_pin: int, speed_hz: int) -> None:
        self._board, self._select_pin, self._speed_hz = board, select_pin, speed_hz

    def send(self, frames: Iterable[bytes]) -> None:
        for frame in frames:
            self.transfer(frame)

    def transfer(self, frame: bytes) -> Sequence[int]:
        self._board.drive(self._select_pin, high=False)
        answer = self._board.transfer(0, frame, self._speed_hz)
        self._board.drive(self._select_pin, high=True)
        return answer


class InspectableBackend(MockBackend):
    def __init__(self, world: World, clock: SimulatedClock, readers: tuple[str, ...]) -> None:
        super().__init__(world, clock, readers)
        self._watcher: Watcher | None = None
        self._chip_polls: Iterator[int] | None = None

    def watch(self, watcher: Watcher | None) -> None:
        """At a change-over the poll under way is dropped, and the schedule carries on."""
        if watcher != self._watcher:
            self._watcher, self._reader = watcher, None
            self._chip_polls = self._poll_on_chips(watcher) if watcher else None

    def step(self) -> int:
        return next(self._chip_polls) if self._chip_polls else super().step()

    def set_contact(self, button: Button, closed: bool) -> None:
        if self._move_contact(button, closed) and self._watcher:
            self._watcher(Bounced(self._clock.now, button))

    def _poll_on_chips(self, watcher: Watcher) -> Iterator[int]:
        clock, table = self._clock, table_with(self.readers, "simulated")
        board = Board(self._world, clock, table.select_pins)
        exchanges: list[Exchange] = []
        finished: list[Poll] = []
        for chip in board.chips.values():
            chip.eavesdropper = lambda frame, reply: exchanges.append(_exchange(frame, reply))
        drivers = {
            reader: Reader(_Port(board, pin, table.spi_speed_hz), table.gain_db)
            for reader, pin in table.select_pins.items()
        }
        for wait in poll_forever(
            drivers,
            self._schedule,
            lambda reader, answer: finished.append(to_poll(clock.now, reader, answer)),
            lambda *test: self._send(ChipTest(clock.now, *test)),
        ):
            if finished:
                poll = finished.pop()
                watcher(OnAir(poll.at, poll, tuple(exchanges)))
                exchanges.clear()
                # A step of its own, so that the table can wait here while the frames are shown.
                yield 0
                self._send(poll)
            yield wait


def _exchange(frame: bytes, reply: Reply | None) -> Exchange:
    if reply is None:
        return Exchange(frame, Status.EMPTY)
    if reply.collision:
        return Exchange(frame, Status.SEVERAL, reply.data)
    return Exchange(frame, Status.GARBLED if reply.damaged else Status.TAG, reply.data)
