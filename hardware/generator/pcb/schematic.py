"""The board's circuit, laid out to be read. Places are in steps of the sheet's 2.54 mm grid."""

from hardware.generator.builds import GATE_PINS, RC522_PINS
from hardware.generator.layout import Point
from hardware.generator.pcb import design, footprints, symbols
from hardware.generator.pcb.design import LIGHTS, Board, Placed
from hardware.generator.pcb.routing import FIVE_VOLTS, GROUND, THREE_VOLTS
from hardware.generator.pcb.sheet import End, Sheet

_READERS_ACROSS = 5


def schematic(board: Board) -> Sheet:
    return _Schematic(board).sheet


class _Schematic:
    def __init__(self, board: Board) -> None:
        self._board, self.sheet = board, Sheet()
        self._chips = self._all(design.READER_GATES) + self._all(design.LIGHT_GATES)
        self._hosts()
        self._supply()
        self._lights()
        self._bus()
        self._buttons()
        self._readers()
        self._chip_supplies()
        self.sheet.heading(
            (7, 106),
            f"{design.TITLE}, revision {design.REVISION}",
            "None has been made. This sheet is generated: edit hardware/generator/pcb.",
        )
        self.sheet.label_the_rest()

    def _all(self, value: str) -> list[Placed]:
        return [part for part in self._board.parts if part.value == value]

    def _put(self, value: str, net: str, symbol: symbols.Symbol, at: Point) -> list[End]:
        """The one part of that value on that net."""
        [part] = [part for part in self._all(value) if net in part.nets]
        return self.sheet.put(part, symbol, at)

    def _gates(self, input_net: str) -> list[tuple[Placed, symbols.Symbol]]:
        return [
            (chip, symbols.gate(index))
            for chip in self._chips
            for index, (_, gate_input, _) in enumerate(GATE_PINS)
            if chip.nets[gate_input - 1] == input_net
        ]

    def _hosts(self) -> None:
        self.sheet.heading(
            (7, 7),
            "Hosts",
            "A Pi or a Pico, never both. All over this sheet, wires with the same name are joined.",
        )
        sides = {
            name: [[(pin, host.label(pin)) for pin in column] for column in host.columns]
            for name, host in self._board.hosts.items()
        }
        [header], (back, front) = self._all(design.PI_HEADER), self._all(design.PICO_SOCKETS)
        odd, even = sides[design.PI_HEADER]
        self.sheet.put(header, symbols.block(odd, even, 9), (17, 14))
        left, right = sides[design.PICO_SOCKETS]
        self.sheet.put(back, symbols.block(left, [], 4), (48, 14))
        self.sheet.put(front, symbols.block([], right, 4), (53, 14))

    def _supply(self) -> None:
        sheet = self.sheet
        sheet.heading(
            (72, 7),
            "Supply",
            "The readers' 3.3 V is made from the host's 5 V. The host's own 3V3 is not used.",
            "The regulator's metal tab is live: it is OUT.",
        )
        into, out, ground = self._put(design.REGULATOR, GROUND, symbols.REGULATOR, (79, 15))
        before = self._put("10u", FIVE_VOLTS, symbols.POLARISED, (73, 15))
        after = self._put("10u", THREE_VOLTS, symbols.POLARISED, (92, 15))
        store = self._put("100u", THREE_VOLTS, symbols.POLARISED, (98, 15))
        resistor = self._put("1k", THREE_VOLTS, symbols.RESISTOR_ACROSS, (102, 15))
        anode, cathode = self._put(design.POWER_LIGHT, GROUND, symbols.LED, (113, 15))
        sheet.wire(before[0], into)
        sheet.wire(out, after[0], store[0], resistor[0])
        sheet.wire(resistor[1], anode)
        sheet.wire(before[1], ground, after[1], store[1], cathode)
        sheet.heading((124, 7), "Test points")
        holes = [part for part in self._board.parts if part.footprint is footprints.TEST_POINT]
        for index, hole in enumerate(holes):
            sheet.put(hole, symbols.TEST_POINT, (125 + 5 * index, 14))

    def _lights(self) -> None:
        sheet = self.sheet
        sheet.heading(
            (72, 23),
            "Lights",
            "Two gates raise the host's 3.3 V to the 5 V that an APA102 or SK9822 wants."
            " The resistors hold them low while the host's pins float.",
        )
        for x, job in ((81, "data"), (107, "clock")):
            [(chip, gate)] = self._gates(f"host {LIGHTS} {job}")
            gate_input, *_ = sheet.put(chip, gate, (x, 31))
            pull_down, _ = self._put("10k", f"host {LIGHTS} {job}", symbols.RESISTOR, (x - 8, 31))
            sheet.wire(pull_down, gate_input)
        sheet.put(self._board.sockets[LIGHTS], symbols.socket("5V", "DI", "CI", "GND"), (125, 30))

    def _bus(self) -> None:
        self.sheet.heading(
            (7, 39),
            "Bus",
            f"47R damps ringing. {design.RESET_GUARD} guards the host's pin against a reader whose"
            " RST is bridged to 3.3V.",
        )
        for x, net in ((13, "SCK"), (29, "MOSI")):
            self._put("47R", net, symbols.RESISTOR_ACROSS, (x, 46))
        self._put("10k", "MISO", symbols.RESISTOR, (43, 44))
        _, pulled_up = self._put("10k", "host RST", symbols.RESISTOR, (51, 44))
        host, _ = self._put(design.RESET_GUARD, "RST", symbols.RESISTOR_ACROSS, (57, 48))
        self.sheet.wire(pulled_up, host)

    def _buttons(self) -> None:
        self.sheet.heading(
            (72, 39),
            "Bell and buttons",
            "Each closes to ground, against the host's own pull-up. 1k guards the bell's pin"
            " against static.",
        )
        for index, button in enumerate(reversed(self._board.buttons)):
            socket, x = self._board.sockets[button], 72 + 14 * index
            contact, _ = self.sheet.put(socket, symbols.socket(button, "GND"), (x, 46))
            if button == "bell":
                guard, _ = self._put("1k", contact.net, symbols.RESISTOR_ACROSS, (x + 11, 46))
                self.sheet.wire(contact, guard)

    def _readers(self) -> None:
        sheet = self.sheet
        sheet.heading(
            (7, 53),
            "Readers",
            "Each socket has an RC522's own order. A gate passes a reader's MISO to the host only"
            " while that reader's select is low.",
        )
        for index, reader in enumerate(self._board.readers):
            row, column = divmod(index, _READERS_ACROSS)
            x, y = 7 + 30 * column, 62 + 16 * row
            sheet.heading((x, y - 4), reader)
            socket = sheet.put(self._board.sockets[reader], symbols.socket(*RC522_PINS), (x, y))
            select, miso = (socket[RC522_PINS.index(pin)] for pin in ("SDA", "MISO"))
            [(chip, gate)] = self._gates(miso.net)
            gate_input, enable, _ = sheet.put(chip, gate, (x + 16, y + 3))
            _, select_high = self._put("10k", select.net, symbols.RESISTOR, (x + 12, y - 4))
            miso_high, _ = self._put("10k", miso.net, symbols.RESISTOR_UPSIDE_DOWN, (x + 12, y + 3))
            sheet.wire(select, select_high, enable)
            sheet.wire(miso, miso_high, gate_input)

    def _chip_supplies(self) -> None:
        sheet = self.sheet
        sheet.heading((7, 91), "The chips' supplies")
        for index, (chip, capacitor) in enumerate(zip(self._chips, self._all("100n"), strict=True)):
            beside = sheet.put(capacitor, symbols.CAPACITOR, (8 + 15 * index, 96))
            own = sheet.put(chip, symbols.CHIP_POWER, (14 + 15 * index, 96))
            for ends in zip(beside, own, strict=True):
                sheet.wire(*ends)
        sheet.heading((72, 91), "Spare gates, held off")
        for index, (chip, gate) in enumerate(self._gates(GROUND)):
            sheet.put(chip, gate, (75 + 12 * index, 98))
