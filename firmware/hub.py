"""The hub polls while a host is listening, and reports what it finds. It knows no rules."""

from os import urandom
from time import sleep_us, ticks_us

from machine import WDT

import last_setup
from companion.portable.hub_lines import HEARTBEAT_US, Line, LineParser, LineWriter, field, number
from companion.portable.polling import poll_forever
from companion.portable.schedule import Schedule
from console import Console
from snapshot import Snapshot
from uptime import Uptime
from wiring import Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from _mpy_shed.time_mp import _TicksUs

_HOST_SILENCE_US = 3_000_000
_WATCHDOG_MS = 3_000
_IDLE_STEP_US = 5_000
# Shorter waits are for a tag's reply, and leave no time for anything else.
_LONG_WAIT_US = 2_000
# Of such a wait, at least this much goes by between the driver and here.
_OWN_LAG_US = 60
_BAD_SETUP = (ValueError, KeyError, OverflowError)


class Hub:
    def __init__(self) -> None:
        self._console = Console()
        self._parser = LineParser()
        self._writer = LineWriter(urandom(4).hex().upper())
        self._uptime = Uptime()
        self._wiring = Wiring()
        self._snapshot = Snapshot()
        self._schedule = Schedule(())
        self._polling: Iterator[int] | None = None
        self._ended_polls: list[tuple[str, str, _TicksUs]] = []
        self._watchdog: WDT | None = None
        self._host = self._refused = ""
        self._heard_at = self._heartbeat_at = 0
        self._switch_old_fields_off()

    def step(self) -> int:
        """Run until the next long wait, and say how many microseconds of it are left."""
        # Keep this short. With more locals its frame goes on the heap, and slows every allocation.
        wait = self._poll_until_long_wait()
        # All else fills time that the radio needs anyway.
        due = self._uptime.now() + wait
        if self._watchdog:
            self._watchdog.feed()
        self._note_ended_polls()
        self._listen()
        self._report()
        return max(0, due - self._uptime.now())

    def rest(self) -> None:
        """Stop polling, with every field and light off."""
        if self._polling:
            self._polling = None
            self._wiring.switch_off()

    def _switch_old_fields_off(self) -> None:
        """The readers keep their power through a restart, which may have come in mid-poll."""
        try:
            self._wiring.connect(last_setup.recall())
            self._wiring.switch_off()
        except _BAD_SETUP:
            pass
        self._wiring.release()

    def _poll_until_long_wait(self) -> int:
        if not (polling := self._polling):
            return _IDLE_STEP_US
        while (wait := next(polling)) < _LONG_WAIT_US:
            sleep_us(wait - _OWN_LAG_US)
        return wait

    def _listen(self) -> None:
        if data := self._console.read():
            for line in self._parser.feed(data):
                if line.kind == "setup":
                    self._set_up(line)
                elif line.sender == self._host and line.kind == "want":
                    self._follow(line)
                elif line.sender == self._host and line.kind == "bye":
                    self.rest()
        if self._uptime.now() - self._heard_at > _HOST_SILENCE_US:
            self.rest()

    def _set_up(self, setup: Line) -> None:
        # A host that comes back finds its presses waiting. A new one must not get them.
        if setup.sender != self._host:
            self.rest()
            self._snapshot.clear()
            self._heartbeat_at = 0
            try:
                self._wiring.connect(setup)
            except _BAD_SETUP:
                self._wiring.release()
                self._host, self._refused = "", setup.sender
                return
            self._host, self._refused = setup.sender, ""
            last_setup.remember(setup)
        self._heard_at = self._uptime.now()
        if not self._polling:
            self._schedule = Schedule(self._wiring.order)
            self._polling = poll_forever(
                self._wiring.readers,
                self._schedule,
                self._end_poll,
                self._snapshot.note_chip_test,
                self._wiring.set_reset,
            )
        # Nothing can stop a watchdog, so a Pico that no host has used is left free to work on.
        self._watchdog = self._watchdog or WDT(timeout=_WATCHDOG_MS)

    def _follow(self, want: Line) -> None:
        try:
            self._snapshot.acknowledge(number(want.value("ack")))
            if self._wiring.lights:
                self._wiring.lights.show(want.value("colours"))
        except ValueError:
            return
        expected = [values[0] for values in want.each("expect", 1)]
        self._schedule.expect(expected, want.value("only") == "1")
        self._schedule.examining = want.value("examine") == "1"
        self._heard_at = self._uptime.now()

    def _end_poll(self, reader: str, answer: str) -> None:
        """No field is on now, so time spent here would be lost."""
        self._ended_polls.append((reader, answer, ticks_us()))

    def _note_ended_polls(self) -> None:
        for reader, answer, ticks in self._ended_polls:
            self._snapshot.note_poll(reader, answer, self._uptime.at(ticks))
        self._ended_polls = []

    def _report(self) -> None:
        presses = [
            (at, contact.button)
            for contact in self._wiring.contacts
            for at in contact.presses(self._uptime)
        ]
        for at, button in sorted(presses):
            self._snapshot.note_press(button, at)
        now = self._uptime.now()
        if self._polling and (self._snapshot.has_news or now >= self._heartbeat_at):
            fields = ["host=%s now=%d" % (self._host, now)]  # noqa: UP031
            fields.extend(self._snapshot.take_fields())
            if self._wiring.lights:
                fields.append("lit=1")
            if self._schedule.examining:
                fields.extend(self._closed_contacts())
            self._say("state", fields)
        elif now >= self._heartbeat_at:
            self._say("hello", [field("refused", self._refused)] if self._refused else [])

    def _closed_contacts(self) -> list[str]:
        return [field("closed", each.button) for each in self._wiring.contacts if each.is_closed()]

    def _say(self, kind: str, fields: list[str]) -> None:
        self._console.write(self._writer.line(kind, fields))
        self._heartbeat_at = self._uptime.now() + HEARTBEAT_US
