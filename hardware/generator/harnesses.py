"""WireViz sources. Each shows one bundle of wires, so that it fits a page."""

import json
from collections.abc import Sequence
from itertools import count
from typing import Any

from hardware.generator.builds import LEAD_COLOURS, RC522_PINS, Build
from hardware.generator.hosts import Host
from hardware.generator.layout import LONE_LEAD, TRUNK

_CODES = {
    "black": "BK",
    "blue": "BU",
    "brown": "BN",
    "green": "GN",
    "orange": "OG",
    "red": "RD",
    "violet": "VT",
    "yellow": "YE",
}
_READER = {
    "type": "RC522",
    "pinlabels": RC522_PINS,
    "loops": [[RC522_PINS.index("RST") + 1, RC522_PINS.index("3.3V") + 1]],
    "notes": "Bridge RST to 3.3V.\nLeave IRQ open. Never 5 V.",
}
_BUTTONS_NOTE = "Each contact goes between its\nown wire and the common one."

# A connector's name, its WireViz attributes, and the pin that each wire takes.
_End = tuple[str, dict[str, Any], Sequence[int | str]]


def _listed(name: str, labels: Sequence[str], **more: str) -> _End:
    return name, {"pins": labels, "show_pincount": False, **more}, labels


def _reader(labels: Sequence[str], name: str = "Reader") -> _End:
    return name, _READER, [RC522_PINS.index(label) + 1 for label in labels]


def _header(host: Host, positions: Sequence[int]) -> _End:
    pins = {
        "type": "name and header position",
        "pins": positions,
        "pinlabels": [host.label(position) for position in positions],
        "show_pincount": False,
    }
    return host.name, pins, positions


def _source(nears: Sequence[_End], colours: Sequence[str], note: str, far: _End) -> str:
    """The near ends share out the wires, in order."""
    cable = {"colors": [_CODES[colour] for colour in colours], "notes": note}
    lines = ["# Made by `python -m hardware.build`.", "options: {color_mode: full}", "connectors:"]
    for name, attributes, _ in (*nears, far):
        lines += [f"  {name}:", *(f"    {k}: {json.dumps(v)}" for k, v in attributes.items())]
    lines += ["cables:", f"  Wires: {json.dumps(cable)}", "connections:"]
    numbers = count(1)
    for name, _, pins in nears:
        wires = [next(numbers) for _ in pins]
        ends = ({name: pins}, {"Wires": wires}, {far[0]: [far[2][wire - 1] for wire in wires]})
        lines += ["  -", *(f"    - {json.dumps(end)}" for end in ends)]
    return "\n".join([*lines, ""])


def host_harness(build: Build, name: str) -> str:
    wires = build.harnesses[name]
    ends = [wire.to for wire in wires]
    if name == "reader":
        note, far = f"{LONE_LEAD} mm", _reader(ends)
    elif name == "buttons":
        note, far = "up to 1 m", _listed("Bell and buttons", ends, notes=_BUTTONS_NOTE)
    else:
        note, far = f"{TRUNK} mm", _listed("Gate board", ends)
    near = _header(build.host, [wire.position for wire in wires])
    return _source([near], [wire.colour for wire in wires], note, far)


def second_reader(host: Host) -> str:
    """Only its select goes to the host."""
    labels = list(LEAD_COLOURS)
    nears = [
        _header(host, [host.position(host.second_select)]),
        _listed("The slot's reader", labels[1:]),
    ]
    return _source(
        nears,
        list(LEAD_COLOURS.values()),
        f"up to {LONE_LEAD} mm",
        _reader(labels, "Second reader"),
    )


def reader_lead() -> str:
    ends = ("its gate enable", "SCK rail", "MOSI rail", "its gate input", "GND rail", "3.3 V rail")
    return _source(
        [_listed("Gate board", ends)],
        list(LEAD_COLOURS.values()),
        "One lead for each reader,\ncut to its own length.",
        _reader(list(LEAD_COLOURS)),
    )
