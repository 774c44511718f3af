"""How the simulated table is wired."""

from companion.devices.table_file import TableFile
from companion.sensing.signals import PADS, READERS, Button

SELECT_PINS = dict(zip(READERS, (5, 6, 12, 13, 16, 22, 23, 24, 25, 26), strict=True))
_ALL_SELECTS = SELECT_PINS | dict(zip(PADS, (14, 15), strict=True))
BUTTON_PINS = dict(zip(Button, (17, 27, 4, 2, 3), strict=True))


def table_with(readers: tuple[str, ...], wiring: str) -> TableFile:
    return TableFile(wiring, {reader: _ALL_SELECTS[reader] for reader in readers}, BUTTON_PINS)
