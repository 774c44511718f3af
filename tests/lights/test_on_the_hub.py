"""From the session to the lights' two wires, through the hub's own firmware."""

import re
from functools import partial
from itertools import pairwise
from random import Random

import pytest

from companion.core.clock import SECOND
from companion.devices.pinout import PICO
from companion.portable.hub_lines import seal
from companion.portable.light_frames import LIGHT_MA, light_frame
from companion.referee.inputs import Pause, Press
from companion.sensing.signals import READERS, SLOT, Button
from companion.session.commands import Examine
from companion.simulator.backends.hub import SimulatedHub
from tests.firmware.test_link import bad_cable, cut
from tests.support.chip_bench import Bench
from tests.support.light_chain import LightChain
from tests.support.lit_hub import LitHub, round_of_durian, round_of_monkeyland


@pytest.fixture
def table():
    bench, chain = (
        Bench(partial(SimulatedHub, light_pins=PICO.light_pins)),
        LightChain(PICO.light_pins),
    )
    chain.listen_to(bench.backend.board)
    table = LitHub(bench, bench.clock, bench.backend._link, chain)
    table.wait(0.3)
    return table


@pytest.fixture
def lit(table):
    table.session.send(Examine())
    table.until(lambda: len(table.chain.lit) == len(READERS))
    return table


def rewriting(pattern, replacement):
    """A cable that changes each line, and mends its checksum."""

    def carry(data):
        bodies = re.findall(rb"\$(.*)\*", data)
        return b"".join(seal(re.sub(pattern, replacement, body)) for body in bodies)

    return carry


@pytest.mark.slow
@pytest.mark.parametrize("play", [round_of_monkeyland, round_of_durian])
def test_a_round_shows_each_frame_that_the_session_asks_for(table, play):
    play(table)
    table.wait(0.02)
    assert table.chain.frames == [lit for _at, lit in table.asked]


def test_no_hands_can_make_the_lights_flash_three_times_a_second(table):
    table.begin("durian", ["Ana", "Bo"])
    for command in [Pause(), Press(Button.OK)] * 30:
        table.session.send(command)
        table.wait(0.02)
    changes = [at for at, _lit in table.asked]
    assert len(changes) > 4
    assert min(later - earlier for earlier, later in pairwise(changes)) > SECOND / 6


def test_no_colours_draw_more_than_the_budget():
    chain = LightChain()
    chain.receive(light_frame(b"\xff" * 3 * len(READERS)))
    assert 120 < chain.most_ma <= LIGHT_MA * len(READERS) == 130


def test_a_frame_that_was_cut_short_does_not_spoil_the_next():
    bits = "".join(f"{byte:08b}" for byte in light_frame(b"\xff" * 30))
    for length in range(0, len(bits), 3):
        chain = LightChain({"data": 0, "clock": 1})
        for bit in bits[:length]:
            chain.drive(0, bit == "1"), chain.drive(1, True), chain.drive(1, False)
        chain.receive(light_frame(b"\1\2\3" + bytes(27)))
        assert chain.lit == {SLOT: (1, 2, 3)}


def test_they_go_dark_when_the_host_leaves(lit):
    lit.hub.backend.close()
    assert lit.chain.lit == {}


def test_they_go_dark_while_the_link_is_lost_and_then_come_back(lit):
    before, lit.hub.backend.cable = lit.chain.lit, cut
    lit.until(lambda: not lit.chain.lit, seconds=3.1)
    lit.hub.backend.cable = bad_cable(Random(1))
    lit.until(lambda: lit.chain.lit == before)


def test_a_restart_leaves_them_dark_though_no_host_speaks(lit):
    lit.hub.backend.reboot()
    assert lit.chain.lit == {}


@pytest.mark.parametrize("colours", [b"F", b"ZZ" * 30, b"FF" * 29, b"FF" * 60])
def test_colours_that_do_not_fit_change_nothing(lit, colours):
    before, lit.hub.backend.cable = lit.chain.lit, rewriting(rb"(?<=colours=)\w+", colours)
    lit.wait(0.3)
    assert (lit.chain.lit, lit.link.live) == (before, True)


def test_a_hub_that_does_not_know_lights_plays_on_and_asks_for_firmware(table):
    hub, session = table.hub.backend, table.session
    assert session.view.warnings == ()
    hub.cable = rewriting(rb" (lights|colours)=\S+", b"")
    hub.reboot()
    table.begin("durian", ["Ana", "Bo"])
    table.until(lambda: session.view.warnings and not session.view.faults)
    table.put("no-triples", SLOT)
    table.until(lambda: session.referee.state.inventory)
    session.send(Examine())
    table.step()
    assert "companion flash" in session.view.warnings[0]
    assert [finding.kind for finding in session.view.checkup.findings] == ["old-firmware"]
    hub.cable = bytes
    hub.reboot()
    table.until(lambda: table.chain.lit and not session.view.warnings)


def test_a_table_without_lights_never_speaks_of_them():
    bench, carried = Bench(SimulatedHub), []
    bench.backend.cable = lambda data: carried.append(data) or data
    bench.run(0.3)
    assert b" want " in b"".join(carried)
    assert not re.search(rb"lights|colours|lit=", b"".join(carried))
    assert not bench.backend._link.needs_firmware
