"""The firmware on real MicroPython, on an emulated RP2040. Each test leaves the hub polling."""

from dataclasses import replace

from companion.sensing.signals import READERS, Button, WiredPress
from companion.simulator.backends.hub import BUTTON_PINS
from tests.rigs.pico.table import WIRING, WITH_LIGHTS
from tests.support.chip_bench import MONKEYS

EVERY_ANSWER = {(reader, MONKEYS.get(reader, "empty")) for reader in READERS}


def answers(polls):
    return {(poll.reader, poll.uid or poll.status) for poll in polls}


def test_every_tag_is_read_with_one_field_on_at_a_time(table):
    assert answers(table.run(0.25)) == EVERY_ANSWER
    assert table.most_fields_on == 1


def test_a_bell_struck_for_a_moment_rings_once_at_its_first_edge(table):
    struck_at = table.now
    for high in (False, True, False, True):
        table.board.set_pin(BUTTON_PINS[Button.BELL], high)
        table.board.run(0.0003)
    table.run(0.05)
    (press,) = [signal for signal in table.signals if isinstance(signal, WiredPress)]
    assert press.button == Button.BELL
    # The host places the hub's times by the quickest line, which takes a few milliseconds.
    assert 0 <= press.at - struck_at < 6_000


def test_a_restart_in_mid_poll_leaves_no_field_on_though_no_host_speaks(table):
    table.run_until(lambda: table.fields_on)
    table.board.restart()
    assert table.fields_on == 1
    table.board.read()
    table.board.read_until(b"hello")
    assert table.fields_on == 0
    table.connect()


def test_stopped_firmware_leaves_no_field_on_and_the_watchdog_restarts_it(table):
    table.run_until(lambda: table.fields_on)
    resets, stopped_at = table.board.resets, table.board.now
    table.board.write(b"\x03")
    table.board.read_until(b"KeyboardInterrupt")
    assert table.fields_on == 0
    table.board.read_until(b"hello")
    assert table.board.resets == resets + 1
    assert table.board.now - stopped_at > 3
    table.connect()
    assert answers(table.run(0.15)) == EVERY_ANSWER


def test_readers_that_are_held_in_reset_wake_when_the_table_file_names_the_pin(table):
    for chip in table.chips.values():
        chip.set_reset(False)
    table.change_host(replace(WIRING, reset_pin=9))
    table.connect()
    assert answers(table.run(0.15)) == EVERY_ANSWER


def test_the_lights_show_the_hosts_colours_until_it_leaves(table):
    table.change_host(WITH_LIGHTS)
    table.link.colours = bytes(range(1, 31))
    table.run_until(lambda: table.link.live and table.lights.lit)
    assert [*table.lights.lit.values()] == [(n, n + 1, n + 2) for n in range(1, 31, 3)]
    table.board.write(table.link.farewell())
    table.board.run(0.1)  # Far less than the silence after which it would go dark anyway.
    assert table.lights.lit == {}
    table.change_host(WIRING)
    table.connect()


def test_a_polling_hub_is_flashed_with_no_watchdog_bite_and_keeps_its_owners_program(table):
    resets = table.board.resets
    table.flash()
    assert table.board.resets == resets + 1
    assert answers(table.run(0.15)) == EVERY_ANSWER
    assert table.board.execute("print(open('main.py.bak').read())").strip() == "mine = True"
    table.board.restart()
    table.connect()
