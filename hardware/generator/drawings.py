"""The header maps and the plan of the box."""

from collections.abc import Iterator

from companion.sensing.signals import LIANA_PADS, SLOT
from hardware.generator import layout
from hardware.generator.builds import Build
from hardware.generator.layout import SIZES, Area, around
from hardware.generator.svg import box, disc, line, page, text

_LEAD = "#c2410c"


def header_map(build: Build) -> str:
    host = build.host
    used = {wire.position: (wire.colour, far_end) for wire, far_end in build.wires}
    shapes = [text((0, -35), f"{host.name}, {host.seen}"), box(Area(-56, -14, 112, 484), "#e3f1e0")]
    for side, column in zip((-1, 1), host.columns, strict=True):
        anchor = "end" if side < 0 else "start"
        for row, position in enumerate(column):
            colour, far_end = used.get(position, ("white", ""))
            ink, y = "black" if far_end else "#888", row * 24
            shapes += [
                disc((side * 14, y), 8, colour),
                text((side * 28, y), position, anchor, ink),
                text((side * 64, y), host.label(position), anchor, ink),
            ]
            if far_end:
                shapes.append(text((side * 135, y), far_end, anchor))
    return page(Area(-360, -55, 720, 540), 1, 14, shapes)


def box_plan() -> str:
    return page(Area(-195, -170, 490, 450), 1.8, 7.5, _box_plan())


def _box_plan() -> Iterator[str]:
    outer, gates, host = layout.BOX, layout.GATE_BOARD, layout.HOST
    size = f"{outer.width} × {outer.height} × {layout.BOX_DEPTH} mm inside"
    yield text((0, outer.top - 12), f"The box from above, as if the lid were clear: {size}")
    yield box(outer, "#fbf6ea")
    yield box(host, "#ddd", "#888")
    yield box(gates, "#ddd", "#888")
    yield text((host.left + 4, host.top + 32), "Pi or Pico", "start")
    yield text((gates.left + 4, gates.top + gates.height - 7), "gate board", "start")
    card = around(layout.PLACES[SLOT].antenna, SIZES["card_width"], SIZES["card_height"])
    yield box(card, "white", "#888")
    for place in layout.PLACES.values():
        yield box(place.outline(), "#9cc7f088", "#1d4f91")
        yield line(place.pins, gates.centre, stroke=_LEAD)
    for reader, place in layout.PLACES.items():
        x, y = place.antenna
        yield disc(place.pins, 2, _LEAD, _LEAD)
        yield disc(place.antenna, 17, "white", "#1d4f91")
        yield text((x, y - 5), reader)
        yield text((x, y + 5), f"{place.lead} mm", fill=_LEAD)
    for reader, name in zip(LIANA_PADS, ("left pad", "right pad"), strict=True):
        x, y = layout.PLACES[reader].antenna
        yield text((x, y + 28), name)
    for name, centre in layout.BUTTONS.items():
        yield disc(centre, 15, "#fde68a")
        yield text(centre, name)
    for name, area in layout.KEPT_AWAY.items():
        yield box(area, "#f3f3f3", "#888")
        yield text(area.centre, name)
    foot = outer.top + outer.height
    yield text((outer.left, foot + 14), "Blue: readers, under the lid.", "start", "#1d4f91")
    yield text((outer.left + 120, foot + 14), "Grey: on the floor, or beside the box.", "start")
    leads = f"Orange: leads, cut to these lengths. The host's wires add {layout.TRUNK} mm."
    yield text((outer.left, foot + 27), leads, "start", _LEAD)


def starter_plan() -> str:
    return page(Area(-95, -170, 330, 265), 2.4, 6, _starter_plan())


def _starter_plan() -> Iterator[str]:
    outer, depth, places, buttons, host, _lights = layout.STARTER_LID
    size = f"{outer.width} × {outer.height} × {depth} mm inside"
    heading = f"The starter's box from above, as if the lid were clear: {size}"
    yield text((outer.centre[0], outer.top - 12), heading)
    yield box(outer, "#fbf6ea")
    yield box(host, "#ddd", "#888")
    yield text(host.centre, "Pi or Pico, on the floor")
    yield box(around((0, 0), SIZES["card_width"], SIZES["card_height"]), "white", "#888")
    for reader, place in places.items():
        x, y = place.antenna
        yield box(place.outline(), "#9cc7f088", "#1d4f91")
        yield line(place.pins, (host.centre[0], host.top + host.height), stroke=_LEAD)
        yield disc(place.pins, 2, _LEAD, _LEAD)
        yield disc(place.antenna, 17, "white", "#1d4f91")
        yield text(place.antenna, reader)
        if reader != SLOT:
            yield text((x, y + 28), "optional")
    for name, centre in buttons.items():
        yield disc(centre, layout.BUTTON_HOLE / 2, "#fde68a")
        yield text(centre, name)
    foot = outer.top + outer.height
    yield text((outer.left, foot + 12), "Blue: readers, under the lid.", "start", "#1d4f91")
    warning = "Put nothing under the buttons: their bare terminals reach nearly to the floor."
    yield text((outer.left, foot + 24), warning, "start")
