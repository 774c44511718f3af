"""The back end for readers and buttons on a Pico, over USB serial."""

import logging
from contextlib import ExitStack, suppress

from serial import Serial

from companion.core.clock import SECOND
from companion.core.errors import CompanionError
from companion.devices.backend import Report, ThreadedBackend
from companion.devices.hub_link import HubLink
from companion.devices.hub_port import PORT_ERRORS, find_port, open_port, picos, read_some
from companion.devices.table_file import TableFile

ANSWER_LIMIT = 5 * SECOND
_TICK_SECONDS = 0.05
_TICKS_BETWEEN_TRIES = 5

_log = logging.getLogger(__name__)


class HubBackend(ThreadedBackend):
    """A `Backend`. While the hub is away, every reader reports FAULT."""

    def __init__(self, table: TableFile, *, may_be_away: bool = False) -> None:
        """With `may_be_away`, it starts even though no Pico is plugged in."""
        super().__init__(table)
        self._may_be_away = may_be_away

    def start(self, report: Report) -> None:
        self._closing.clear()
        link = HubLink(self._table, self._clock, report)
        is_away = self._may_be_away and not (self._table.hub_port or picos())
        first = iter([] if is_away else [self._connect(link)])

        def work() -> None:
            port = next(first, None)
            # A link that has raised may be in any state.
            sound = link if port else HubLink(self._table, self._clock, report)
            self._supervise(sound, port or self._reconnect(sound))

        self._run_until_closed(work, report)

    def _supervise(self, link: HubLink, port: Serial | None) -> None:
        while port:
            with suppress(*PORT_ERRORS), port:
                while link.live and not self._closing.is_set():
                    self._exchange(link, port)
                port.write(link.farewell())
            port = self._reconnect(link)

    def _reconnect(self, link: HubLink) -> Serial | None:
        """Try until the hub is back. None when closing."""
        complaint = None
        while True:
            link.lose()
            for _ in range(_TICKS_BETWEEN_TRIES):
                if self._closing.is_set():
                    return None
                link.receive(b"")
                self._closing.wait(_TICK_SECONDS)
            try:
                return self._connect(link)
            except CompanionError as error:
                if str(error) != complaint and not self._closing.is_set():
                    complaint = str(error)
                    _log.warning("%s Trying again.", complaint)

    def _connect(self, link: HubLink) -> Serial:
        """A port on which the hub is polling for us."""
        name = find_port(self._table.hub_port)
        deadline = self._clock.now + ANSWER_LIMIT
        with suppress(*PORT_ERRORS), ExitStack() as opened:
            port = opened.enter_context(open_port(name))
            while self._clock.now < deadline and not (link.obstacle or self._closing.is_set()):
                self._exchange(link, port)
                if link.live:
                    opened.pop_all()
                    return port
        raise CompanionError(
            link.obstacle
            or f"No hub answers on {name}. Unplug the Pico and plug it in again."
            " If that does not help, run `companion flash`."
        )

    def _exchange(self, link: HubLink, port: Serial) -> None:
        link.expect(*self._expectation)
        link.examining = self._examining
        link.receive(read_some(port))
        link.colours, self.needs_firmware = self._colours_at(self._clock.now), link.needs_firmware
        if data := link.outgoing():
            port.write(data)
