"""A sheet of symbols, wires and labels, written for KiCad and as a picture that needs no KiCad."""

import uuid
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hardware.generator import svg
from hardware.generator.layout import Area, Point
from hardware.generator.pcb.design import Placed
from hardware.generator.pcb.footprints import PITCH
from hardware.generator.pcb.kicad import TITLE_BLOCK, xy
from hardware.generator.pcb.symbols import DOWN, LEFT, RIGHT, UP, Pin, Symbol

_A3 = Area(0, 0, 420, 297)
_LETTERS, _HEADING = 1.27, 2.54
_SYMBOL_INK, _WIRE_INK = "#840000", "#006400"
# KiCad gives the direction from a pin's free end to its symbol.
_ANGLES = {LEFT: 0, DOWN: 90, RIGHT: 180, UP: 270}


class End(NamedTuple):
    """A pin as it lies on the sheet."""

    pin: Pin
    net: str


class _Drawn(NamedTuple):
    part: Placed
    symbol: Symbol
    at: Point

    def moved(self, point: Point) -> Point:
        return self.at[0] + point[0], self.at[1] + point[1]

    @property
    def captions(self) -> tuple[Point, Point]:
        x, y = self.moved(self.symbol.caption)
        return (x, y), (x, y + 0.8)


class _Label(NamedTuple):
    net: str
    at: Point
    runs_left: bool


def _mm(point: Point) -> Point:
    return round(point[0] * PITCH, 3), round(point[1] * PITCH, 3)


def _effects(style: str = "", size: float = _LETTERS) -> str:
    return f"(effects (font (size {size} {size})) {style})"


def _library_unit(reference: str, symbol: Symbol) -> Iterator[str]:
    """In a library, y runs up."""
    yield f'  (symbol "{reference}_{symbol.unit}_1"'
    for stroke in symbol.strokes:
        points = " ".join(f"(xy {xy(_mm((x, -y)))})" for x, y in stroke)
        yield f"    (polyline (pts {points}) (stroke (width 0.2)) (fill (type none)))"
    for number, (x, y), faces, name, kind in symbol.pins:
        yield (
            f"    (pin {kind} line (at {xy(_mm((x, -y)))} {_ANGLES[faces]}) (length {PITCH})"
            f' (name "{name or "~"}" {_effects()}) (number "{number}" {_effects()}))'
        )
    yield "  )"


def _id(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


class Sheet:
    """Places are in steps of the grid."""

    def __init__(self) -> None:
        self._drawn: list[_Drawn] = []
        self._loose: list[End] = []
        self._wires: list[tuple[Point, Point]] = []
        self._labels: list[_Label] = []
        self._unused: list[Point] = []
        self._notes: list[tuple[str, Point, float]] = []

    def heading(self, at: Point, title: str, *notes: str) -> None:
        x, y = at
        self._notes.append((title, at, _HEADING))
        self._notes += [(note, (x, y + 1.5 + row), 1.5) for row, note in enumerate(notes)]

    def put(self, part: Placed, symbol: Symbol, at: Point) -> list[End]:
        """Gives the pins, in the symbol's order."""
        drawn = _Drawn(part, symbol, at)
        self._drawn.append(drawn)
        nets = dict(enumerate(part.nets, part.footprint.first_pin))
        ends = [End(pin._replace(at=drawn.moved(pin.at)), nets[pin.number]) for pin in symbol.pins]
        self._loose += ends
        return ends

    def wire(self, first: End, *others: End) -> None:
        """From pin to pin, across and then up or down. It is labelled with the first one's net."""
        for start, stop in pairwise(end.pin.at for end in (first, *others)):
            corner = stop[0], start[1]
            self._wires += [(a, b) for a, b in pairwise((start, corner, stop)) if a != b]
        self._loose = [end for end in self._loose if end not in (first, *others)]
        runs_left = others[0].pin.at[0] < first.pin.at[0]
        self._labels.append(_Label(first.net, first.pin.at, runs_left))

    def label_the_rest(self) -> None:
        """A pin with no wire gets its net's name, or a cross if it has no net."""
        for pin, net in self._loose:
            if net:
                self._wires.append((pin.at, pin.beyond(1)))
                self._labels.append(_Label(net, pin.beyond(1), pin.faces == LEFT))
            else:
                self._unused.append(pin.at)
        self._loose = []

    def _junctions(self) -> list[Point]:
        pins = {drawn.moved(pin.at) for drawn in self._drawn for pin in drawn.symbol.pins}
        meeting = Counter(point for wire in self._wires for point in wire)
        return [point for point, wires in meeting.items() if wires + (point in pins) > 2]

    def _library(self) -> Iterator[str]:
        for reference in dict.fromkeys(drawn.part.reference for drawn in self._drawn):
            units = [drawn.symbol for drawn in self._drawn if drawn.part.reference == reference]
            numbers = "" if units[0].numbered else " (pin_numbers hide)"
            yield f'(symbol "board:{reference}"{numbers} (in_bom yes) (on_board yes)'
            for symbol in units:
                yield from _library_unit(reference, symbol)
            yield ")"

    def _kicad_items(self) -> Iterator[str]:
        yield from (f'(uuid {_id("sheet")}) (paper "A3")', TITLE_BLOCK)
        yield from ("(lib_symbols", *self._library(), ")")
        yield from (f"(junction (at {xy(_mm(at))}))" for at in self._junctions())
        yield from (f"(no_connect (at {xy(_mm(at))}))" for at in self._unused)
        yield from (f"(wire (pts (xy {xy(_mm(a))}) (xy {xy(_mm(b))})))" for a, b in self._wires)
        for net, at, runs_left in self._labels:
            angle, side = (180, "right") if runs_left else (0, "left")
            style = _effects(f"(justify {side} bottom)")
            yield f'(label "{net}" (at {xy(_mm(at))} {angle}) {style})'
        for words, at, size in self._notes:
            yield f'(text "{words}" (at {xy(_mm(at))} 0) {_effects("(justify left)", size)})'
        instances = []
        for drawn in self._drawn:
            reference, value, unit = drawn.part.reference, drawn.part.value, drawn.symbol.unit
            its_id, style = _id(f"{reference} {unit}"), _effects("(justify left)")
            above, below = (xy(_mm(at)) for at in drawn.captions)
            yield (
                f'(symbol (lib_id "board:{reference}") (at {xy(_mm(drawn.at))} 0) (unit {unit})'
                f" (in_bom yes) (on_board yes) (uuid {its_id})"
                f' (property "Reference" "{reference}" (id 0) (at {above} 0) {style})'
                f' (property "Value" "{value}" (id 1) (at {below} 0) {style}))'
            )
            instances.append(
                f'(path "/{its_id}" (reference "{reference}") (unit {unit}) (value "{value}"))'
            )
        yield from ("(symbol_instances", *instances, ")")

    def kicad_file(self) -> str:
        items = "".join(f"  {item}\n" for item in self._kicad_items())
        return f"(kicad_sch (version 20211123) (generator jungle_companion)\n{items})\n"

    def _shapes(self) -> Iterator[str]:
        for drawn in self._drawn:
            yield from _symbol_shapes(drawn)
        yield from (svg.line(_mm(a), _mm(b), stroke=_WIRE_INK) for a, b in self._wires)
        yield from (svg.disc(_mm(at), 0.4, _WIRE_INK, _WIRE_INK) for at in self._junctions())
        yield from (svg.text(_mm(at), "×") for at in self._unused)
        for net, (x, y), runs_left in self._labels:
            gap, anchor = (-0.15, "end") if runs_left else (0.15, "start")
            yield svg.text(_mm((x + gap, y - 0.4)), net, anchor)
        for words, at, size in self._notes:
            yield f'<g font-size="{size * 1.4:g}">{svg.text(_mm(at), words, "start")}</g>'

    def picture(self) -> str:
        return svg.page(_A3, 6, _LETTERS * 1.4, self._shapes())


def _symbol_shapes(drawn: _Drawn) -> Iterator[str]:
    part, symbol, _ = drawn
    for stroke in symbol.strokes:
        yield svg.line(*(_mm(drawn.moved(point)) for point in stroke), stroke=_SYMBOL_INK)
    for pin in symbol.pins:
        end, middle, root, inside = (drawn.moved(pin.beyond(-n)) for n in (0, 0.5, 1, 1.3))
        yield svg.line(_mm(end), _mm(root), stroke=_SYMBOL_INK)
        if symbol.numbered:
            x, y = middle
            beside = (x - 0.5, y) if pin.faces in (UP, DOWN) else (x, y - 0.35)
            yield svg.text(_mm(beside), pin.number, fill=_SYMBOL_INK)
        if pin.name:
            anchor = {LEFT: "start", RIGHT: "end"}.get(pin.faces, "middle")
            yield svg.text(_mm(inside), pin.name, anchor, _SYMBOL_INK)
    for words, at in zip((part.reference, part.value), drawn.captions, strict=True):
        yield svg.text(_mm(at), words, "start", _SYMBOL_INK)
