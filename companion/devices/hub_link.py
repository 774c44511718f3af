"""The host's side of the hub protocol: bytes in, bytes and signals out, and no I/O."""

import re
import secrets
from operator import attrgetter

from companion.core.clock import MILLISECOND, SECOND, Clock
from companion.devices.backend import Report, to_poll
from companion.devices.pinout import PICO
from companion.devices.table_file import TableFile
from companion.portable.answers import EMPTY, FAULT, GARBLED, SEVERAL
from companion.portable.hub_lines import (
    HEARTBEAT_US,
    VERSION,
    Line,
    LineParser,
    LineWriter,
    field,
    number,
)
from companion.portable.schedule import EMPTY_READS
from companion.sensing.signals import (
    Button,
    ChipTest,
    ContactTest,
    Poll,
    Signal,
    Status,
    WiredPress,
)

_ANSWER = re.compile(f"{EMPTY}|{GARBLED}|{SEVERAL}|{FAULT}|[0-9A-F]{{8}}([0-9A-F]{{6}}){{0,2}}")
# Sensing has no use for a longer run.
_LONGEST_CATCH_UP = EMPTY_READS
# The hub's clock and ours drift apart by less than one microsecond in this many.
_DRIFT = 5_000
SILENCE_LIMIT = SECOND
_FAULT_PERIOD = 50 * MILLISECOND


class Ledger:
    def __init__(self, table: TableFile) -> None:
        self.press_count = 0
        self._buttons = table.button_pins
        self._latest = dict.fromkeys(table.readers, (0, ""))
        self._hub_time = 0
        self._offset: int | None = None

    def news(self, state: Line, now: int) -> list[Signal]:
        """What is new in a `state` line, on the host's clock. ValueError changes nothing."""
        hub_time = number(state.value("now"))
        polls = [
            (reader, number(count), number(run), number(at), answer)
            for reader, count, run, at, answer in state.each("poll", 5)
            if reader in self._latest
        ]
        presses = [(number(count), name, number(at)) for count, name, at in state.each("press", 3)]
        chips = [(name, number(version), ok == "1") for name, version, ok in state.each("chip", 3)]
        offset = self._synchronise(hub_time, now)

        signals: list[Signal] = []
        for reader, count, run, at, answer in polls:
            if count > self._latest[reader][0]:
                stamp = min(at, hub_time) + offset
                answers = self._catch_up(reader, count, run, answer)
                signals += [to_poll(stamp, reader, each) for each in answers]
        for count, name, at in presses:
            if count > self.press_count:
                self.press_count = count
                if name in self._buttons:
                    signals.append(WiredPress(min(at, hub_time) + offset, Button(name)))
        signals += [ChipTest(hub_time + offset, *chip) for chip in chips if chip[0] in self._latest]
        if chips:
            closed = frozenset(name for (name,) in state.each("closed", 1))
            signals.append(ContactTest(hub_time + offset, closed))
        return sorted(signals, key=attrgetter("at"))

    def _synchronise(self, hub_time: int, now: int) -> int:
        """A line can be late but never early, so the quickest one tells how the clocks differ."""
        offset = now - hub_time
        if self._offset is not None:
            offset = min(offset, self._offset + (hub_time - self._hub_time) // _DRIFT + 1)
        self._hub_time, self._offset = hub_time, offset
        return offset

    def _catch_up(self, reader: str, count: int, run: int, answer: str) -> list[str]:
        """The polls since the last line. Only the latest run of equal answers is known."""
        answer = answer if _ANSWER.fullmatch(answer) else GARBLED
        counted, previous = self._latest[reader]
        self._latest[reader] = (count, answer)
        answers = [answer] * min(count - counted, run, _LONGEST_CATCH_UP)
        if count - counted > run and answer == previous:
            # Something else came between, unseen. Two runs must not pass for one.
            return [FAULT if answer == GARBLED else GARBLED, *answers]
        return answers


def setup_fields(table: TableFile) -> list[str]:
    buses = [PICO.first_bus, PICO.second_bus] if table.second_bus else [PICO.first_bus]
    fields = [field("gain", table.gain_db)]
    for bus, jobs in enumerate(buses):
        pins = {job: pin for pin, job in jobs.items()}
        fields.append(
            field("bus", bus, table.spi_speed_hz, pins["SCK"], pins["MOSI"], pins["MISO"])
        )
    for name in table.readers:
        fields.append(field("reader", name, int(name in table.second_bus), table.select_pins[name]))
    if table.reset_pin is not None:
        fields.append(field("reset", table.reset_pin))
    if table.light_pins:
        fields.append(field("lights", table.light_pins["data"], table.light_pins["clock"]))
    return fields + [field("button", *button) for button in table.button_pins.items()]


class HubLink:
    """Call `receive` often, even with nothing, and send whatever `outgoing` gives."""

    def __init__(self, table: TableFile, clock: Clock, report: Report) -> None:
        self.examining = False
        # Red, green and blue for each reader's light.
        self.colours = b""
        # The table has lights, and the hub polls but does not know them.
        self.needs_firmware = False
        # Whether the hub is polling for this host; and if it cannot, why.
        self.live = False
        self.obstacle: str | None = None
        self._expectation = frozenset[str](), False
        self._table = table
        self._clock = clock
        self._report = report
        self._name = secrets.token_hex(4).upper()
        self._parser = LineParser()
        self._writer = LineWriter(self._name)
        self._ledger = Ledger(table)
        self._boot = ""
        self._sequence = 0
        self._needs_setup = False
        self._last_wanted: object = None
        self._heartbeat_at = self._setup_at = clock.now
        self._trusted_until = clock.now + SILENCE_LIMIT
        self._faulted_at = clock.now - _FAULT_PERIOD

    def expect(self, readers: frozenset[str], only: bool = False) -> None:
        self._expectation = readers, only

    def receive(self, data: bytes) -> None:
        now = self._clock.now
        for line in self._parser.feed(data) if data else ():
            self._hear(line, now)
        if now >= self._trusted_until:
            self.live = False
            if now - self._faulted_at >= _FAULT_PERIOD:
                self._faulted_at = now
                for reader in self._table.readers:
                    self._report(Poll(now, reader, Status.FAULT))

    def outgoing(self) -> bytes:
        """Empty until a hub has spoken, so that no other device on the port is disturbed."""
        now = self._clock.now
        if self._needs_setup and now >= self._setup_at:
            self._needs_setup, self._setup_at = False, now + HEARTBEAT_US // 2
            return self._writer.line("setup", setup_fields(self._table)) + self._want(now)
        if self.live and (now >= self._heartbeat_at or self._last_wanted != self._wanted_now()):
            return self._want(now)
        return b""

    def farewell(self) -> bytes:
        return self._writer.line("bye", []) if self.live else b""

    def lose(self) -> None:
        """Count the hub as gone now, without waiting for SILENCE_LIMIT."""
        self.live = self._needs_setup = False
        self.obstacle = None
        self._trusted_until = self._clock.now

    def _wanted_now(self) -> tuple[frozenset[str], bool, bool, bytes, int]:
        return *self._expectation, self.examining, self.colours, self._ledger.press_count

    def _want(self, now: int) -> bytes:
        expected, only, examining, colours, press_count = self._last_wanted = self._wanted_now()
        self._heartbeat_at = now + HEARTBEAT_US
        fields = [field("ack", press_count), field("examine", int(examining))]
        if any(colours):
            fields.append(field("colours", colours.hex().upper()))
        fields += [field("expect", reader) for reader in sorted(expected)]
        if only:
            fields.append(field("only", 1))
        return self._writer.line("want", fields)

    def _hear(self, line: Line, now: int) -> None:
        if line.version != VERSION:
            self.obstacle = (
                f"The hub speaks version {line.version} of the protocol, and this program"
                f" version {VERSION}. Run `companion flash` to give it the matching firmware."
            )
        if line.kind not in ("hello", "state"):
            return
        if line.sender != self._boot:
            self._boot, self._ledger = line.sender, Ledger(self._table)
        elif line.sequence <= self._sequence:
            return
        self._sequence = line.sequence
        if line.kind == "state" and line.value("host") == self._name:
            self._take_state(line, now)
            return
        if self.live:
            self.lose()
        self._needs_setup = True
        if line.value("refused") == self._name:
            self.obstacle = "The hub cannot use the pins in the table file. Is it a Pico?"

    def _take_state(self, state: Line, now: int) -> None:
        try:
            signals = self._ledger.news(state, now)
        except ValueError:
            return
        self.live, self._needs_setup, self.obstacle = True, False, None
        self.needs_firmware = bool(self._table.light_pins) and not state.value("lit")
        self._trusted_until = now + SILENCE_LIMIT
        for signal in signals:
            # A poll from before the hub went away says nothing about the table now.
            if not isinstance(signal, Poll) or signal.at > self._faulted_at:
                self._report(signal)
