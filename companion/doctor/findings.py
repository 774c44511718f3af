"""From the readers' reports to what is wrong, and what to try."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from companion.core.words import _
from companion.devices.obstacles import trouble_and_cure
from companion.devices.pinout import PI, PICO
from companion.devices.table_file import USB_WIRINGS, TableFile
from companion.doctor.checkup import Finding, ReaderReport
from companion.referee.readers import part_name, place_name
from companion.sensing.signals import SLOT, Button, Obstacle, Status

# Sensing copes with a fifth of reads missed. Past that, play slows down.
_TOLERATED_ERRORS = 0.2
# Where nearly every RC522 tutorial for a Pi wires RST.
_TUTORIAL_RESET = 25


def pin_name(table: TableFile, pin: int) -> str:
    return f"GP{pin}" if table.wiring == "hub" else f"GPIO {pin}"


def no_link(table: TableFile) -> Finding:
    if table.wiring == "hub":
        trouble = _("The hub went away or restarted.")
        advice = _(
            "Try another USB lead and socket, and keep the readers off the Pico's 3.3 V pin."
        )
    else:
        trouble = _("The process that polls the readers stopped.")
        advice = _("Check the Pi's power supply, and restart it.")
    return Finding("no-link", table.readers, trouble, advice)


def stuck(button: Button, table: TableFile) -> Finding:
    trouble = _("The contact of {part} is closed while nobody presses it.")
    advice = _(
        "Use the switch's terminal marked NO, not NC. Look for a short from {pin} to ground."
    ).format(pin=pin_name(table, table.button_pins[button]))
    return Finding("closed", (button,), trouble.format(part=part_name(button)), advice)


def diagnose(reports: Mapping[str, ReaderReport], table: TableFile) -> Iterator[Finding]:
    return _usb_troubles(reports) if table.wiring in USB_WIRINGS else _wire_troubles(reports, table)


def _usb_troubles(reports: Mapping[str, ReaderReport]) -> Iterator[Finding]:
    for obstacle in Obstacle:
        if kept := tuple(r for r, report in reports.items() if report.obstacle is obstacle):
            yield Finding(obstacle.value, kept, *trouble_and_cure(obstacle))
    for reader, report in reports.items():
        if report.reads_back == 1 and report.error_rate > _TOLERATED_ERRORS:
            trouble = _("Many reads on {place} fail.").format(place=place_name(reader))
            yield Finding(
                "poor-reads", (reader,), trouble, _("Centre the tag and take metal away.")
            )


def _wire_troubles(reports: Mapping[str, ReaderReport], table: TableFile) -> Iterator[Finding]:
    for second in (False, True):
        bus = {r: report for r, report in reports.items() if (r in table.second_bus) == second}
        if len(bus) > 1 and not any(report.reads_back for report in bus.values()):
            yield _dead_bus(bus, table, second)
        else:
            found = (_trouble(r, report, table, len(bus) == 1) for r, report in bus.items())
            yield from filter(None, found)
    for one, other in combinations(reports, 2):
        if reports[one].uid and reports[one].uid == reports[other].uid:
            yield Finding(
                "shared-tag",
                (one, other),
                _("One tag is heard on both {one} and {other}.").format(
                    one=place_name(one), other=place_name(other)
                ),
                _("Look for a bridge between their selects, or for metal. Or lower gain_db."),
            )


def _bus_leads(table: TableFile, second: bool) -> str:
    pinout = PICO if table.wiring == "hub" else PI
    leads = (pinout.second_bus if second else pinout.first_bus).items()
    return ", ".join(f"{job} ({pin_name(table, pin)})" for pin, job in leads if job[:2] != "CE")


def _reset_advice(table: TableFile) -> str:
    """A pin that nobody drives is pulled low, and holds in reset whatever is wired to it."""
    if table.reset_pin is not None:
        return _("RST must be on {pin}.").format(pin=pin_name(table, table.reset_pin))
    taken = {*table.select_pins.values(), *table.button_pins.values()}
    if table.wiring == "hub" or _TUTORIAL_RESET in taken:
        return _("RST must be at 3.3 V, or on a pin of its own that reset_pin names.")
    return _(
        "RST must be at 3.3 V. If it is on GPIO {pin}, as in most tutorials, "
        "write reset_pin = {pin} at the top of the table file."
    ).format(pin=_TUTORIAL_RESET)


def _dead_bus(readers: Iterable[str], table: TableFile, second: bool) -> Finding:
    advice = _(
        "Check what they share: 3.3 V, ground, and {leads}. {reset} "
        "Then plug them in one at a time, as one bad board can silence all."
    )
    return Finding(
        "dead-bus",
        tuple(readers),
        _("No reader on the second SPI bus answers.")
        if second
        else _("No reader on the SPI bus answers."),
        advice.format(leads=_bus_leads(table, second), reset=_reset_advice(table)),
    )


def _trouble(reader: str, report: ReaderReport, table: TableFile, alone: bool) -> Finding | None:
    if not report.reads_back:
        kind, trouble = "dead-reader", _("{reader} does not answer.")
        advice = (
            _("Check its 3.3 V, ground, SDA ({select}), and {leads}. {reset}")
            if alone
            else _("The bus works. Check this board's power, RST, SDA ({select}) and MISO gate.")
        )
    elif report.reads_back < 1 or len(report.versions) > 1:
        kind, trouble = "bad-contact", _("{reader} answers only some of the time.")
        advice = _("Solder its leads, keep them under 30 cm, and try a lower spi_speed_hz.")
    elif report.status is Status.FAULT:
        kind, trouble = "weak-supply", _("{reader} keeps losing its settings.")
        advice = _("Check that it gets a steady 3.3 V, and fit 10 to 100 µF at the board.")
    elif report.status is Status.SEVERAL:
        kind, trouble = "several-tags", _("There is more than one tag on {place}.")
        advice = _("Leave one there, and keep the other pieces 8 cm away.")
    elif report.error_rate > _TOLERATED_ERRORS:
        kind, trouble = "poor-reads", _("Many reads on {place} fail.")
        advice = _(
            "Centre the tag and take metal away. Then try another gain_db, or a spare board."
        )
    else:
        return None
    select = pin_name(table, table.select_pins[reader])
    leads = _bus_leads(table, reader in table.second_bus)
    place = place_name(reader)
    named = _("The main reader") if reader == SLOT else _("The reader of {place}")
    return Finding(
        kind,
        (reader,),
        trouble.format(place=place, reader=named.format(place=place)),
        advice.format(select=select, leads=leads, reset=_reset_advice(table)),
    )
