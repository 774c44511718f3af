"""The board in KiCad 6's file formats, one item to a line."""

import json
from collections.abc import Iterator

from hardware.generator.layout import Area, Point
from hardware.generator.pcb.design import OUTLINE, REVISION, SCREWS, TITLE, Board, Placed
from hardware.generator.pcb.footprints import PAD, SCREW_HEAD, SCREW_HOLE
from hardware.generator.pcb.routing import (
    CLEARANCE,
    GROUND,
    SIGNAL_WIDTH,
    SUPPLIES,
    TOP,
    UNDERSIDE,
)

_LAYERS = (
    '(0 "F.Cu" signal) (31 "B.Cu" signal) (36 "B.SilkS" user) (37 "F.SilkS" user)'
    ' (38 "B.Mask" user) (39 "F.Mask" user) (44 "Edge.Cuts" user) (46 "B.CrtYd" user)'
    ' (47 "F.CrtYd" user) (49 "F.Fab" user)'
)
# Across the copper, and across the hole.
_SIGNAL_VIA, _SUPPLY_VIA = (0.6, 0.3), (1.0, 0.5)
_INK = 0.15
TITLE_BLOCK = f'(title_block (title "{TITLE}") (rev "{REVISION}"))'


def xy(point: Point) -> str:
    return " ".join(f"{round(number, 3) + 0:g}" for number in point)


def _rectangle(kind: str, area: Area, layer: str, width: float = _INK, fill: str = "none") -> str:
    start, end = (area.left, area.top), (area.left + area.width, area.top + area.height)
    return (
        f"({kind}_rect (start {xy(start)}) (end {xy(end)})"
        f' (layer "{layer}") (width {width}) (fill {fill}))'
    )


def _text(head: str, at: Point, layer: str, size: float, upright: bool = False) -> str:
    font = f"(font (size {size} {size}) (thickness {max(_INK, size / 7):.2f}))"
    return f'({head} (at {xy(at)} {90 * upright}) (layer "{layer}") (effects {font}))'


def _footprint(part: Placed, nets: dict[str, int]) -> Iterator[str]:
    shape = part.footprint
    yield "(attr through_hole)"
    yield _text(f'fp_text reference "{part.reference}"', (0, 0), "F.Fab", 1)
    yield _text(f'fp_text value "{part.value}"', shape.outline.centre, "F.Fab", 1, shape.upright)
    yield _text(f'fp_text user "{part.label}"', shape.label, "F.SilkS", 0.8, shape.upright)
    yield _rectangle("fp", shape.outline, "F.SilkS")
    yield from (_rectangle("fp", mark, "F.SilkS", fill="solid") for mark in shape.marks)
    yield _rectangle("fp", shape.courtyard, "F.CrtYd", 0.05)
    for number, (pin, pad) in enumerate(zip(shape.pins, part.pads, strict=True), shape.first_pin):
        net = f' (net {nets[pad.net]} "{pad.net}")' if pad.net else ""
        yield (
            f'(pad "{number}" thru_hole {"rect" if number == 1 else "circle"} (at {xy(pin)})'
            f" (size {PAD} {PAD}) (drill {shape.drill}) (layers *.Cu *.Mask){net})"
        )


def _screw_hole(reference: str, at: Point) -> str:
    """No copper and no part may lie under the screw's head."""
    bare = (SCREW_HEAD - SCREW_HOLE) / 2
    head = f"(center 0 0) (end {SCREW_HEAD / 2} 0)"
    name = _text(f'fp_text reference "{reference}"', (0, 0), "F.Fab", 1)
    return (
        f'(footprint "M3 hole" (layer "{TOP}") (at {xy(at)}) (attr board_only) {name}'
        f' (fp_circle {head} (layer "F.CrtYd") (width 0.05))'
        f' (pad "" np_thru_hole circle (at 0 0) (size {SCREW_HOLE} {SCREW_HOLE})'
        f" (drill {SCREW_HOLE}) (layers *.Cu *.Mask) (clearance {bare:g})))"
    )


def _ground_pour(layer: str, net: int) -> str:
    left, top, width, height = OUTLINE
    right, foot = left + width, top + height
    outline = (left, top), (right, top), (right, foot), (left, foot)
    corners = " ".join(f"(xy {xy(corner)})" for corner in outline)
    return (
        f'(zone (net {net}) (net_name "{GROUND}") (layer "{layer}") (hatch edge 0.5)'
        " (connect_pads (clearance 0.35)) (min_thickness 0.3) (filled_areas_thickness no)"
        f" (fill (thermal_gap 0.4) (thermal_bridge_width 0.4)) (polygon (pts {corners})))"
    )


def _items(board: Board) -> Iterator[str]:
    names = sorted({"", *(pad.net for part in board.parts for pad in part.pads)})
    nets = {name: number for number, name in enumerate(names)}
    yield f'(general (thickness 1.6)) (paper "A4") (layers {_LAYERS})'
    yield TITLE_BLOCK
    yield "(setup (pad_to_mask_clearance 0.05))"
    yield from (f'(net {number} "{name}")' for name, number in nets.items())
    for part in board.parts:
        yield f'(footprint "{part.footprint.name}" (layer "{TOP}") (at {xy(part.at)})'
        yield from (f"  {item}" for item in _footprint(part, nets))
        yield ")"
    yield from (_screw_hole(f"H{number}", at) for number, at in enumerate(SCREWS, 1))
    yield _rectangle("gr", OUTLINE, "Edge.Cuts", 0.1)
    yield from (_text(f'gr_text "{w.text}"', w.at, "F.SilkS", w.size) for w in board.words)
    for track in board.tracks:
        yield (
            f"(segment (start {xy(track.start)}) (end {xy(track.end)}) (width {track.width})"
            f' (layer "{track.layer}") (net {nets[track.net]}))'
        )
    for net, x, y in board.vias:
        size, drill = _SUPPLY_VIA if net in SUPPLIES else _SIGNAL_VIA
        yield (
            f"(via (at {xy((x, y))}) (size {size}) (drill {drill})"
            f' (layers "{TOP}" "{UNDERSIDE}") (net {nets[net]}))'
        )
    yield from (_ground_pour(layer, nets[GROUND]) for layer in (TOP, UNDERSIDE))


def board_file(board: Board) -> str:
    items = "".join(f"  {item}\n" for item in _items(board))
    return f"(kicad_pcb (version 20211014) (generator jungle_companion)\n{items})\n"


def project_file() -> str:
    """The rules that the board is checked by."""
    rules = {
        "min_clearance": CLEARANCE,
        "min_copper_edge_clearance": 0.5,
        "min_hole_clearance": 0.25,
        "min_hole_to_hole": 0.25,
        "min_through_hole_diameter": _SIGNAL_VIA[1],
        "min_track_width": SIGNAL_WIDTH,
        "min_via_annular_width": 0.13,
        "min_via_diameter": _SIGNAL_VIA[0],
    }
    default = {"name": "Default", "clearance": CLEARANCE, "track_width": SIGNAL_WIDTH}
    project = {
        "meta": {"version": 1},
        "board": {"design_settings": {"meta": {"version": 2}, "rules": rules}},
        # The schematic holds its own symbols, and has no library to compare them with.
        "erc": {"meta": {"version": 0}, "rule_severities": {"lib_symbol_issues": "ignore"}},
        "net_settings": {"meta": {"version": 2}, "classes": [default]},
    }
    return json.dumps(project, indent=2) + "\n"
