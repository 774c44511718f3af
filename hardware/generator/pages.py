"""The Markdown pages that hold pins, lengths and currents."""

from collections.abc import Iterable, Iterator, Sequence

from companion.portable.light_frames import LIGHT_MA
from hardware.generator.builds import Build
from hardware.generator.layout import LEAD_LIMIT, PLACES, TRUNK
from hardware.generator.shopping import parts

_CHIP_MA, _FIELD_MA, _GATE_BOARD_MA, _PICO_MA = 14, 100, 5, 50
_REGULATOR_MA, _THREE_VOLT_PIN_MA, _USB_MA = 1000, 300, 500
_HEADINGS = {
    "reader": "The reader",
    "bus": "Power and bus",
    "selects": "Selects",
    "buttons": "Bell and buttons",
}


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def supplies(build: Build) -> list[tuple[str, str, int, int]]:
    """Each supply, with what it feeds, the most that this draws and what it can give, in mA."""
    count = len(build.table.readers)
    load = count * _CHIP_MA + _FIELD_MA
    feeds = f"readers {count} × {_CHIP_MA}, one field {_FIELD_MA}"
    if build.gates:
        load += _GATE_BOARD_MA
        feeds += f", gates and pull-ups {_GATE_BOARD_MA}"
        rows = [("The 3.3 V regulator", feeds, load, _REGULATOR_MA)]
    else:
        rows = [(f"The {build.host.name}'s 3V3 pin", feeds, load, _THREE_VOLT_PIN_MA)]
    if build.table.wiring == "hub":
        feeds = f"the above, and the Pico {_PICO_MA}"
        rows.append(("The USB port", feeds, load + _PICO_MA, _USB_MA))
    return rows


def lights_ma(build: Build) -> int:
    return len(build.table.readers) * LIGHT_MA


def _power(build: Build) -> Iterator[str]:
    rows = supplies(build)
    yield "## Power budget"
    yield "Worked out from the MFRC522's datasheet and estimates. Nothing was measured."
    yield _table(("Supply", "Feeds, mA", "Needs, mA", "Allow, mA"), rows)
    if build.gates:
        every_field = rows[0][2] + (len(build.table.readers) - 1) * _FIELD_MA
        yield (
            f"A linear regulator turns {rows[0][2] * (5 - 3.3) / 1000:.1f} W into heat. The"
            " companion keeps one field on at a time. Other software may turn on all of them,"
            f" and draw up to {every_field} mA, which is too much for this supply."
        )
        yield f"The lights take up to {lights_ma(build)} mA more, straight from 5 V."
    if build.table.wiring == "spi":
        yield "This comes on top of the Pi's own needs, so give the screen its own supply."


def _gates_and_leads(build: Build) -> Iterator[str]:
    yield "## Gates and leads"
    yield "![What each chip's pins are joined to](chips.svg)"
    rows = []
    for chip, enable, miso, _, reader in build.gates:
        if reader:
            lead = PLACES[reader].lead
            rows.append((reader, f"{chip} pin {enable}", f"{chip} pin {miso}", lead, lead + TRUNK))
    heads = ("Reader", "SDA to", "MISO to", "Cut its lead to, mm", "Whole run from the host, mm")
    yield _table(heads, rows)
    yield f"The lengths follow [the layout](../box.md). A whole run stays under {LEAD_LIMIT} mm."
    yield "![One reader's lead](../lead.png)"


def _lights(build: Build) -> Iterator[str]:
    host, pins = build.host, build.host.light_pins

    def header(position: int) -> str:
        return f"Header position {position} ({host.label(position)})"

    yield "## Lights"
    yield "These are optional. [The lights' page](../lights.md) has the steps."
    yield "![Lights: wiring diagram](lights.png)"
    rows = [
        ("14", "The regulator's IN, which is 5 V; 100 nF to GND; the first light's 5V"),
        ("7", f"{header(host.light_ground)}; the first light's GND"),
        ("2", f"{header(host.position(pins['data']))}; 10 kΩ to GND"),
        ("3", "The first light's DI"),
        ("5", f"{header(host.position(pins['clock']))}; 10 kΩ to GND"),
        ("6", "The first light's CI"),
        ("1, 4, 9, 10, 12, 13", "Pin 7"),
        ("8, 11", "Nothing"),
    ]
    yield _table(("The 74AHCT125's pin", "Goes to"), rows)
    yield (
        "Then add this at the end of your table file. With [the circuit board](../board/README.md),"
        " skip it: that page's steps have added these pins."
    )
    lines = (f"{wire} = {pin}" for wire, pin in pins.items())
    yield "\n".join(("```toml", "[light_pins]", *lines, "```"))


def _order_pads(build: Build) -> Iterator[str]:
    yield "## Order pads"
    if build.table.order_pads:
        left, right = build.table.order_pads
        yield f"`{left}` is Durian's ● pad, and `{right}` is its ■ pad. They need no more parts."
        return
    host, pin = build.host, build.host.second_select
    yield "These are optional, and need one more reader. It is the ■ pad, and the slot is the ●."
    yield "![The second reader: wiring diagram](second-reader.png)"
    select = f"Header position {host.position(pin)} ({host.prefix}{pin})"
    shared = ("SCK, MOSI, MISO, GND, 3.3V", "The same pin of the slot's reader")
    rows = [("SDA", select), shared, ("RST", "Its own 3.3V")]
    yield _table(("The second reader's pin", "Goes to"), rows)
    yield f"Then add `pad-right = {pin}` under `[select_pins]` in your table file."
    yield f"It draws {_CHIP_MA} mA more than the budget below."


def _wiring(build: Build) -> Iterator[str]:
    host = build.host
    yield "<!-- Made from table.toml by `python -m hardware.build`. Edit that, not this. -->"
    yield f"# Wiring {build.title}"
    cost = sum(part.quantity * part.each for part in parts(build))
    yield (
        f"[The parts](parts.csv) cost an estimated US${round(cost, -1):.0f}."
        " This wiring has not been built."
    )
    yield "## Pins"
    yield "![The header, with each wire in its colour](header.svg)"
    yield _table(
        ("Header position", "Name", "Wire", "Goes to"),
        ((w.position, host.label(w.position), w.colour, far_end) for w, far_end in build.wires),
    )
    if build.gates:
        yield "Leave out the lights' three wires if you have no [lights](#lights)."
    for harness, heading in _HEADINGS.items():
        if harness in build.harnesses:
            yield f"## {heading}"
            yield f"![{heading}: wiring diagram]({harness}.png)"
    if build.gates:
        yield from _gates_and_leads(build)
    yield from _order_pads(build)
    if build.gates:
        yield from _lights(build)
    yield from _power(build)


def wiring_page(build: Build) -> str:
    return "\n\n".join(_wiring(build)) + "\n"


def positions_page() -> str:
    rows = (
        (reader, f"{place.antenna[0]:g}", f"{place.antenna[1]:g}", place.pins_face, place.lead)
        for reader, place in PLACES.items()
    )
    return (
        "<!-- Made by `python -m hardware.build`. -->\n\n# Where the readers go\n\n"
        "Millimetres from liana 5 to each antenna's centre, seen from above."
        " Left and right change places when you turn the lid over.\n\n"
        + _table(("Reader", "To the right", "To the front", "Its pins face", "Lead"), rows)
        + "\n"
    )
