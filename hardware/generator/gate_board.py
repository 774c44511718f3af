"""The gate board: its circuit, and what each chip's pins are for."""

from collections.abc import Iterator
from itertools import groupby

from hardware.generator.builds import CHIP_GROUND, CHIP_SUPPLY, Build, Gate
from hardware.generator.layout import Area, Point, around
from hardware.generator.svg import box, disc, line, page, text

_HOST_X, _READER_X = 130, 690


def _part(centre: Point, name: str, width: float = 56) -> Iterator[str]:
    yield box(around(centre, width, 22), "white")
    yield text(centre, name)


def _pull_up(x: float, y: float) -> Iterator[str]:
    yield line((x, y), (x, y - 56))
    yield disc((x, y), 3)
    yield box(around((x, y - 29), 12, 30), "white")
    yield text((x + 12, y - 29), "10 kΩ", "start")
    yield text((x, y - 66), "3.3 V", fill="#b91c1c")


def _across(y: float, host: str, reader: str) -> Iterator[str]:
    yield line((_HOST_X, y), (_READER_X, y))
    yield text((_HOST_X - 8, y), host, "end")
    yield text((_READER_X + 8, y), reader, "start")


def _circuit() -> Iterator[str]:
    yield box(Area(150, 35, 220, 480), "#f1f5f9", "none")
    yield box(Area(380, 35, 290, 480), "#fbf6ea", "none")
    for x, heading in ((70, "PI OR PICO"), (260, "ONCE"), (525, "FOR EACH READER")):
        yield text((x, 20), heading)
    yield text((745, 20), "THE READER")
    yield from _across(70, "5 V", "3.3V and RST")
    yield from _across(140, "GND, both wires", "GND")
    for x in (215, 335, 630):
        yield line((x, 70), (x, 140))
        yield disc((x, 70), 3) + disc((x, 140), 3)
    yield from _part((215, 70), "3.3 V regulator", 110)
    yield text((330, 55), "3.3 V rail", fill="#b91c1c")
    for x in (335, 630):
        yield box(around((x, 105), 24, 8), "white", "none")
        yield line((x - 12, 101), (x + 12, 101)) + line((x - 12, 109), (x + 12, 109))
        yield text((x + 10, 90), "+")
    yield text((318, 105), "10 µF", "end")
    yield text((613, 105), "10 µF, on the reader itself", "end")
    for y, name in ((190, "SCK"), (240, "MOSI")):
        yield from _across(y, name, name)
        yield from _part((215, y), "47 Ω")
        yield text((325, y - 13), f"{name} rail")
    yield from _across(370, "its select", "SDA")
    yield from _across(470, "MISO", "MISO")
    yield text((325, 457), "MISO rail")
    for x, y in ((215, 470), (410, 370), (610, 470)):
        yield from _pull_up(x, y)
    yield box(around((480, 470), 59, 4), "#fbf6ea", "none")
    yield line((450, 470), (510, 440), (510, 500), (450, 470))
    yield line((480, 370), (480, 445)) + disc((480, 370), 3) + disc((480, 449), 5, "white")
    yield text((473, 420), "enable", "end")
    yield text((445, 484), "output", "end")
    yield text((517, 484), "input", "start")
    yield text((540, 505), "¼ of a 74HC125", "start")


def circuit() -> str:
    return page(Area(0, 0, 810, 530), 1, 14, _circuit())


def pin_jobs(gates: list[Gate]) -> dict[int, str]:
    """What each pin of one chip is joined to."""
    jobs = {CHIP_GROUND: "GND", CHIP_SUPPLY: "3.3 V"}
    for _, enable, gate_input, output, reader in gates:
        jobs[enable] = f"{reader} select" if reader else "3.3 V"
        jobs[gate_input] = f"{reader} MISO" if reader else "GND"
        jobs[output] = "MISO rail" if reader else "leave open"
    return jobs


def chips(build: Build) -> str:
    shapes = [
        text((465, 20), "The 74HC125s from above, notch at the top. From below they are mirrored."),
        text(
            (465, 275),
            "Each select and each reader's MISO has 10 kΩ to 3.3 V."
            " Each chip has 100 nF between pins 14 and 7.",
        ),
    ]
    for index, (chip, gates) in enumerate(groupby(build.gates, lambda gate: gate.chip)):
        x = 155 + index * 310
        shapes += [box(Area(x - 40, 50, 80, 200), "#333"), disc((x, 50), 8, "white", "none")]
        shapes.append(text((x, 150), chip, fill="#fde68a"))
        for pin, job in sorted(pin_jobs(list(gates)).items()):
            side, row = (-1, pin - 1) if pin <= 7 else (1, 14 - pin)
            y = 72 + row * 26
            shapes += [
                box(around((x + side * 44, y), 8, 10), "#ccc"),
                text((x + side * 28, y), pin, fill="white"),
                text((x + side * 53, y), job, "end" if side < 0 else "start"),
            ]
    return page(Area(0, 0, 930, 295), 1, 14, shapes)
