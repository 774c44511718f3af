"""A game that is running, when a reader stops."""

from tests.rigs.kms.screen import Screen

WIRING = 'wiring = "spi"\nreset_pin = 25\n[select_pins]\nslot = 5\nliana-1 = 6'


def test_a_reader_that_stops_in_mid_game_is_woken_by_its_reset_line(build_table):
    table = build_table(WIRING, reset_pin=25)
    table.env = Screen(table.folder / "screen").plugged_into(table.env)
    table.start("play", "--kiosk")
    table.wait_for_sweeps(2)
    with table.pi.lock:
        table.board.chips["liana-1"].set_reset(False)  # Deaf until RST next rises.
    table.wait_for_sweeps(2)
