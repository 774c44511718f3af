"""The unmodified firmware under a real MicroPython, over a pty to the real pyserial back end."""

import subprocess
import time
from contextlib import closing
from dataclasses import replace

from serial import Serial

from companion.core.clock import SECOND, MonotonicClock
from companion.core.sets import Sets
from companion.devices.flashing import lay_out
from companion.devices.hub import HubBackend
from companion.devices.pinout import PICO
from companion.games.durian.rules import actions as durian
from companion.journal.journal import Journal
from companion.portable.debounce import QUIET_US
from companion.sensing.signals import READERS, SLOT, Button, ChipTest
from companion.sensing.taps import SAME_TAP_WITHIN
from companion.session.commands import Start
from companion.session.session import Session
from companion.session.summary import summarise
from companion.simulator.simulation import tag_of
from tests.devices.test_thread_failure import survives_a_bug
from tests.firmware.pretend_pico import until
from tests.support.chip_bench import MONKEYS
from tests.support.matches import random_match

# The seed of a short match, with no gorilla to flip an order.
SHORT_MATCH = 35


class Players:
    """They do one thing at a time, and wait for the screen to show it."""

    def __init__(self, pico, session):
        self.pico, self.session = pico, session

    def wait_for(self, condition):
        def holds():
            self.session.advance(self.session.clock.now)
            return condition()

        until(holds)

    def wait_for_faults(self, readers):
        self.wait_for(lambda: self.session.view.faults == tuple(readers))

    def cause(self, action):
        count = len(self.session.referee.match.records)
        match action:
            case durian.Deal(card) | durian.Draw(card):
                self.lay(card)
            case durian.Place(side):
                self.press((Button.LEFT, Button.RIGHT)[side])
            case durian.Ring():
                self.press(Button.BELL)
            case durian.NameRinger():
                self.session.send(action)
            case durian.NextGame():
                self.press(Button.OK)
        self.wait_for(lambda: len(self.session.referee.match.records) > count)

    def lay(self, card):
        slot = self.pico.world.spots[SLOT]
        if self.session.sensor.piece_on(SLOT) == card:
            slot.clear()
            self.wait_for(lambda: not self.session.sensor.piece_on(SLOT))
            time.sleep(SAME_TAP_WITHIN / SECOND)
        slot.uids = (tag_of(card),)

    def press(self, button):
        time.sleep(QUIET_US[button] / SECOND)
        self.wait_for(
            lambda: self.session.clock.now > self.session.referee.deaf_until + SECOND // 20
        )
        self.pico.press(button)


def test_a_match_completes_through_an_unplug_and_a_reboot(pico):
    match = random_match("durian", SHORT_MATCH)
    meant = [record.action for record in match.records]
    tags = {tag_of(piece): piece for piece in Sets().all_pieces}
    with closing(HubBackend(pico.table)) as backend, Journal() as journal:
        session = Session(backend, journal, MonotonicClock(), pico.table, tags)
        players, third = Players(pico, session), len(meant) // 3
        session.send(Start(match.header))
        players.wait_for(lambda: session.referee)
        for number, action in enumerate(meant):
            if number == third:
                pico.unplug()
                players.wait_for_faults(READERS)
                pico.plug()
                players.wait_for_faults([])
            if number == 2 * third:
                pico.halt()  # The port stays, and falls silent.
                players.wait_for_faults(READERS)
                pico.boot()
                players.wait_for_faults([])
            players.cause(action)
        assert [record.action for record in session.referee.match.records] == meant
        assert summarise(session)["over"]


def test_both_buses_are_examined_and_the_host_says_goodbye(pico, monkeypatch):
    signals, written, write = [], [], Serial.write
    monkeypatch.setattr(
        Serial, "write", lambda port, data: written.append(data) or write(port, data)
    )
    for reader, uid in MONKEYS.items():
        pico.world.put(uid, reader)
    with closing(HubBackend(pico.table)) as backend:
        backend.examine(True)
        backend.start(signals.append)
        until(lambda: {s.reader: s.uid for s in signals if getattr(s, "uid", None)} == MONKEYS)
        until(lambda: {s.reader for s in signals if isinstance(s, ChipTest)} == set(READERS))
    assert {(s.version, s.reads_back) for s in signals if isinstance(s, ChipTest)} == {(0x92, True)}
    assert pico.notes == [("watchdog", 3000), ("fed",)]
    assert b" bye*" in written[-1]


def test_the_lights_follow_the_host_and_go_dark_with_it(pico):
    with closing(HubBackend(replace(pico.table, light_pins=PICO.light_pins))) as backend:
        backend.light(lambda now: bytes(27) + b"\1\2\3")
        backend.start(lambda signal: None)
        until(lambda: pico.lights.lit == {"liana-9": (1, 2, 3)})
        assert not backend.needs_firmware
    until(lambda: not pico.lights.lit)


def test_a_bug_in_the_hubs_thread_shows_and_heals(pico, caplog):
    assert survives_a_bug(HubBackend(pico.table), caplog)


def test_every_file_compiles_for_the_pico(tool, tmp_path):
    lay_out(tmp_path)
    sources = list(tmp_path.rglob("*.py"))
    assert tmp_path / "main.py" in sources
    for source in sources:
        subprocess.run([tool("mpy-cross"), "-march=armv6m", source], check=True)
