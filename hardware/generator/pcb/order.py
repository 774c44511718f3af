"""The board's parts list and placement file, in the columns that board houses ask for."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hardware.generator.pcb import design, footprints
from hardware.generator.pcb.design import Board, Placed


class Product(NamedTuple):
    maker: str
    number: str
    look_for: str


_CHIP_SOCKET = "Chip socket"
_CHIPS = (design.READER_GATES, design.LIGHT_GATES)
_PRODUCTS = {
    design.PI_HEADER: Product("Sullins", "SBH11-PBPC-D20-ST-BK", "Only for a Pi. Male and keyed."),
    design.PICO_SOCKETS: Product(
        "Sullins", "PPTC201LFBN-RC", "Only for a Pico. Female, 8.5 mm high."
    ),
    design.READER_GATES: Product(
        "Texas Instruments", "SN74HC125N", "Do not solder. Not HCT or LS, or the 126."
    ),
    design.LIGHT_GATES: Product(
        "Texas Instruments", "SN74AHCT125N", "Do not solder. For the lights. Not HC."
    ),
    _CHIP_SOCKET: Product("TE Connectivity", "1-2199298-3", "Solder these, and plug the chips in."),
    design.REGULATOR: Product("STMicroelectronics", "LD1117V33", "Its legs are ground, out, in."),
    design.POWER_LIGHT: Product("Kingbright", "WP710A10LGD", "Green, 2 mA. The square pad is -."),
    "100n": Product("Vishay", "K104K15X7RF5TL2", "Ceramic."),
    "10u": Product("Kyocera AVX", "TAP106K016SCS", "Tantalum, 16 V. The square pad is +."),
    "100u": Product("Panasonic", "ECA-1EM101", "Electrolytic. The square pad is +."),
    "10k": Product("Yageo", "CFR-25JB-52-10K", "0.25 W."),
    "1k": Product("Yageo", "CFR-25JB-52-1K", "0.25 W."),
    design.RESET_GUARD: Product("Yageo", f"CFR-25JB-52-{design.RESET_GUARD}", "0.25 W."),
    "47R": Product("Yageo", "CFR-25JB-52-47R", "0.25 W."),
    "JST XH 1x8 2.5 mm": Product("JST", "B8B-XH-A(LF)(SN)", "For the readers."),
    "JST XH 1x4 2.5 mm": Product("JST", "B4B-XH-A(LF)(SN)", "For the lights."),
    "JST XH 1x2 2.5 mm": Product("JST", "B2B-XH-A(LF)(SN)", "For the bell and buttons."),
}


def _soldered(board: Board) -> Iterable[Placed]:
    """A chip's socket takes its place: U1 has XU1. A test point is only a hole."""
    for part in board.parts:
        if part.value in _CHIPS:
            yield part._replace(reference=f"X{part.reference}", value=_CHIP_SOCKET)
        elif part.footprint is not footprints.TEST_POINT:
            yield part


def _csv(heading: str, rows: Iterable[Iterable[object]]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet, lineterminator="\n").writerows([heading.split(","), *rows])
    return sheet.getvalue()


def parts_csv(board: Board) -> str:
    alike = defaultdict(list)
    chips = [part for part in board.parts if part.value in _CHIPS]
    for part in (*_soldered(board), *chips):
        alike[part.value, part.footprint.name].append(part.reference)
    return _csv(
        "Comment,Designator,Footprint,Quantity,Manufacturer,Manufacturer Part Number,Notes",
        (
            (value, ",".join(references), footprint, len(references), *_PRODUCTS[value])
            for (value, footprint), references in alike.items()
        ),
    )


def placement_csv(board: Board) -> str:
    """It has the Gerbers' origin, and as in them y runs to the back."""
    rows = []
    for part in _soldered(board):
        x, y = part.centre
        rows.append((part.reference, f"{x:.3f}mm", f"{-y:.3f}mm", "Top", part.footprint.angle))
    return _csv("Designator,Mid X,Mid Y,Layer,Rotation", rows)
