"""The board's parts list, in the columns that board houses ask for."""

import csv
import io
from collections import defaultdict

from hardware.generator.pcb.design import PI_HEADER, PICO_SOCKETS, Board

_LOOK_FOR = {
    "74HC125": "In a DIP-14 socket. Not HCT or LS, and not the 126.",
    "100n": "Ceramic, with legs 2.54 mm apart.",
    "LM1117T-3.3": "Or an LD1117V33. Its pins must be ground, out, in.",
    "10u": "Tantalum, 10 V or more. The square pad is +.",
    "10k": "0.25 W.",
    "47R": "0.25 W.",
    PI_HEADER: "Only for a Pi. Male, straight and keyed.",
    PICO_SOCKETS: "Only for a Pico. Female, straight.",
    "JST XH 1x6 2.5 mm": "B6B-XH-A, for the readers.",
    "JST XH 1x2 2.5 mm": "B2B-XH-A, for the bell and buttons.",
}


def parts_csv(board: Board) -> str:
    alike = defaultdict(list)
    for part in board.parts:
        alike[part.value, part.footprint.name].append(part.reference)
    sheet = io.StringIO()
    rows = csv.writer(sheet, lineterminator="\n")
    rows.writerow(["Comment", "Designator", "Footprint", "Quantity", "What to look for"])
    for (value, footprint), references in alike.items():
        rows.writerow([value, ",".join(references), footprint, len(references), _LOOK_FOR[value]])
    return sheet.getvalue()
