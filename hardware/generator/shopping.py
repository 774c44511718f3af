"""A build's parts list. The prices are guesses in US dollars, taken from no shop."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.core.registry import GAMES
from companion.core.sets import Sets
from hardware.generator.builds import Build
from hardware.generator.layout import FULL_LID, LONE_LEAD, PLACES, STARTER_LID, TRUNK


class Part(NamedTuple):
    name: str
    quantity: int
    each: float
    look_for: str


_LAPTOP = Part(
    "Computer with a screen and speaker",
    1,
    0,
    "A laptop that you have. For a Pi, add the first five rows of the starter's list.",
)
_CARD = Part("Card for the print kit, pack", 1, 6, "Thick enough to hide a face against a lamp.")


def _stickers() -> Part:
    sets = Sets()
    needed = sum(len(sets.needed_pieces(game)) for game in GAMES.values())
    return Part(
        "NTAG213 sticker",
        needed + 7,
        0.2,
        f"25 mm round, not the on-metal kind; NTAG215 or 216 will do. {needed} for the cards and"
        " monkeys, and 7 to spare. Monkeyland alone needs only 4 to 8.",
    )


def _computer(build: Build) -> Iterator[Part]:
    if build.table.wiring == "hub":
        yield Part("Raspberry Pi Pico", 1, 5, "With header pins. Wi-Fi is not needed.")
        yield Part("USB lead", 1, 3, "Micro-USB, for data: some leads only charge.")
        yield _LAPTOP
        return
    yield Part("Raspberry Pi", 1, 55, "A 3, 4, 5 or Zero 2, with its 40-pin header fitted.")
    yield Part("Power supply", 1, 10, "5 V: 2.5 A for a Pi 3 or Zero 2, 3 A for a 4, 5 A for a 5.")
    yield Part("microSD card", 1, 8, "16 GB or more.")
    yield Part(
        "HDMI screen and lead",
        1,
        50,
        "800 x 480 or more, with its own supply. A TV will do; touch is optional. No SPI screen:"
        " it takes the readers' pins. A Pi 4 or 5 needs micro-HDMI, and a Zero 2 mini-HDMI.",
    )
    yield Part(
        "Speaker",
        1,
        10,
        "USB, or the screen's own. A Pi 5 or Zero 2 has no jack. No sound HAT: it takes pins.",
    )


def _table(build: Build) -> Iterator[Part]:
    readers = len(build.table.readers)
    spares = 2 if build.gates else 1
    header = "Take it with its header pins loose, as wires are soldered into its holes."
    jumpers = f"{LONE_LEAD} mm. Cut off the other end and solder it."
    if build.gates:
        header += " Only for the circuit board, take it with the pins fitted."
        jumpers += f" Those to the gate board are cut to {TRUNK} mm. Three are for the lights."
    yield Part(
        "RC522 reader",
        readers + spares,
        2.5,
        f"13.56 MHz, SPI, 60 x 40 mm. {readers} to fit and {spares} to spare, as some cheap boards"
        f" cannot power a small sticker. {header}",
    )
    yield _stickers()
    yield Part("Capacitor, 10 uF", readers, 0.1, "6.3 V or more. One on each reader.")
    yield Part("Arcade button, 30 mm", 4, 1.5, "Plastic, momentary, normally open, unlit.")
    yield Part("Bell", 1, 5, "A 60 mm arcade button, or a desk bell and copper tape.")
    yield Part("Resistor, 1 kohm", 1, 0.02, "Only for a desk bell, against static.")
    yield Part("Two-core wire, metres", 3, 0.5, "Thin and stranded, for the bell and buttons.")
    yield Part("Jumper wire with a female end", len(build.wires), 0.1, jumpers)
    lid = FULL_LID if build.gates else STARTER_LID
    size = f"{lid.box.width} x {lid.box.height} x {lid.depth}"
    yield Part(
        "Box", 1, 5, f"{size} mm inside, and no deeper. A lid of 2 mm at most, with no foil."
    )
    yield Part(
        "Greyboard, 2 mm, A2 sheet",
        2 if build.gates else 1,
        2,
        "Thick, solid card. For the lid, the monkey bases and the card slot.",
    )
    yield _CARD


def _gate_board(build: Build) -> Iterator[Part]:
    readers, chips = build.table.readers, len({gate.chip for gate in build.gates})
    ribbon = sum(PLACES[reader].lead for reader in readers)
    yield Part("74HC125", chips, 0.6, "DIP-14. Not HCT or LS, which need 5 V, and not the 126.")
    yield Part("DIP-14 socket", chips, 0.2, "Lets you test the supply before the chips go in.")
    yield Part("Capacitor, 100 nF", chips, 0.05, "Ceramic. One for each chip.")
    yield Part(
        "Resistor, 10 kohm",
        2 * len(readers) + 1,
        0.02,
        "Pull-ups: one for each select, one for each gate input and one for the MISO rail.",
    )
    yield Part("Resistor, 47 ohm", 2, 0.02, "In SCK and MOSI, to damp ringing.")
    yield Part(
        "3.3 V regulator module",
        1,
        3,
        "Fixed 3.3 V and 1 A from 4.75 V, with its capacitors, such as an AMS1117-3.3 board.",
    )
    yield Part("Capacitor, 10 uF, for the rail", 1, 0.1, "6.3 V or more.")
    yield Part("Perfboard", 1, 1.5, "90 x 70 mm, 2.54 mm pitch, separate pads.")
    yield Part("Solid hook-up wire, metres", 2, 0.3, "For the gate board's rails and links.")
    yield Part("Six-core ribbon, metres", ribbon // 1000 + 1, 1, f"The leads take {ribbon} mm.")


def _lights(build: Build) -> Iterator[Part]:
    """A quantity of 0 keeps them out of the build's price."""
    count = len(build.table.readers)
    yield Part(
        "Lights, optional: SK9822 or APA102 strip",
        0,
        5,
        f"5 V, with four contacts, not WS2812. It is cut into {count} single lights, so take"
        " half a metre with 30 a metre, and with no waterproof coat.",
    )
    yield Part("Lights, optional: four-core ribbon, 2 m", 0, 2, "From each light to the next.")


def _lights_driver() -> Part:
    return Part(
        "Lights, optional: 74AHCT125",
        0,
        1,
        "DIP-14, with a socket, a 100 nF capacitor and two 10 kohm resistors. It must be AHCT or"
        " HCT: the gate board's HC will not do.",
    )


def parts(build: Build) -> list[Part]:
    for_ten_readers = (
        [*_lights(build), *_gate_board(build), _lights_driver()] if build.gates else []
    )
    return [*_computer(build), *_table(build), *for_ten_readers]


def plug_in_parts() -> Iterator[Part]:
    yield _LAPTOP
    yield Part(
        "USB RFID reader",
        1,
        10,
        "13.56 MHz, ISO 14443A, with keyboard emulation. It must list NTAG or Ultralight: some read"
        " only MIFARE Classic, and a 125 kHz one cannot read these stickers. It must type the"
        " whole UID (7 bytes, 14 hex digits): with only 4 bytes, two stickers may seem the same."
        " A PC/SC reader such as the ACR122U always does, and costs about 35.",
    )
    yield _stickers()
    yield _CARD
    yield Part("Greyboard, 2 mm, A2 sheet", 1, 2, "Thick, solid card, for the monkey bases.")
    yield Part("Second reader, optional", 0, 10, "The same model, for Durian's order pads.")
    yield Part(
        "USB game pad, optional",
        0,
        8,
        "For the bell and buttons. Or a USB arcade encoder with five buttons and push-on leads,"
        " for about 20.",
    )


def parts_csv(listed: Iterable[Part]) -> str:
    sheet = io.StringIO()
    rows = csv.writer(sheet, lineterminator="\n")
    rows.writerow(["part", "quantity", "estimated USD each", "estimated USD", "what to look for"])
    for name, quantity, each, look_for in listed:
        rows.writerow([name, quantity, f"{each:.2f}", f"{quantity * each:.2f}", look_for])
    return sheet.getvalue()
