"""`companion doctor`."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Annotated

import typer

from companion.cli.options import Data, JsonFlag, TableOption
from companion.cli.tables import open_table
from companion.core.errors import CompanionError
from companion.core.sets import Sets
from companion.devices.table_file import TableFile, default_table_path, find_table_file
from companion.doctor.checkup import UNREACHABLE, Checkup, Finding, instruction
from companion.doctor.findings import pin_name
from companion.files.text import writing
from companion.journal.database import default_folder
from companion.journal.journal import Journal
from companion.sensing.signals import SLOT
from companion.session.commands import Examine, WalkRound
from companion.session.session import Session
from companion.session.view import View

_ONLY_IN_THE_WINDOW = (
    "A reader that types is heard only by the game's window."
    " To try it, open the Doctor in the settings, and choose Try each."
)
_WATCH_THE_LIGHTS = (
    "The lights cannot answer, so watch them now. Lianas 1 to 3 should be red, 4 to 6 green,"
    " 7 to 9 blue, and the rest white.\nWith --walk, after that, only the reader that the doctor"
    " asks for is lit."
)


def doctor(
    table: TableOption = None,
    walk: Annotated[
        bool, typer.Option("--walk", help="Try each reader and button in turn, to find swaps.")
    ] = False,
    as_json: JsonFlag = False,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also save what a bug report needs, with no names."),
    ] = None,
    data: Data = None,
) -> None:
    """Test the readers and buttons, and say what to try. As text, it exits with 1 on a finding."""
    if report and data and not data.is_dir():
        raise CompanionError(f"There is no folder {data}, so the names to leave out are not known.")
    wiring = None
    try:
        wiring = find_table_file(table)
        if walk:
            _check_walkable(wiring)
        with open_table(wiring, Journal(), Sets()) as session:
            checkup = _examine(session, walk, watched=bool(wiring.light_pins) and not as_json)
    except CompanionError as error:
        if as_json and wiring:
            finding = Finding("cannot-start", wiring.readers, str(error), "")
            unreachable = dict.fromkeys(wiring.readers, UNREACHABLE)
            print(_as_json(wiring, Checkup(unreachable, {}, True, (finding,))))
        if report:
            _save_report(report, wiring, str(error), data)
        raise
    text = "\n".join(_as_text(wiring, checkup, walk))
    print(_as_json(wiring, checkup) if as_json else text)
    if report:
        _save_report(report, wiring, text, data)
    raise typer.Exit(bool(checkup.findings) and not as_json)


def _types_into_window(table: TableFile) -> bool:
    return table.wiring == "keyboard" and SLOT not in table.devices


def _check_walkable(table: TableFile) -> None:
    if table.wiring == "simulated":
        raise CompanionError(
            "--walk is for real readers, and this table is simulated. Choose Connect a reader in"
            f" the settings, describe your wiring in {default_table_path()}, or give --table FILE."
        )
    if _types_into_window(table):
        raise CompanionError(_ONLY_IN_THE_WINDOW)


def _checkups(session: Session) -> Iterator[Checkup]:
    views: SimpleQueue[View] = SimpleQueue()
    session.on_view(views.put)
    session.send(Examine())
    while not session.failed:
        with suppress(Empty):
            if checkup := views.get(timeout=1).checkup:
                yield checkup


def _examine(session: Session, walk: bool, watched: bool) -> Checkup:
    """The lights keep their pattern until the walk begins, or the table closes."""
    if watched:
        print(_WATCH_THE_LIGHTS, file=sys.stderr)
    checkups = _checkups(session)
    checkup = next(checkup for checkup in checkups if checkup.ready)
    if watched and sys.stdin.isatty() and sys.stderr.isatty():  # A script must not wait.
        print("Press Enter when you have looked at each light.", file=sys.stderr)
        sys.stdin.readline()
    if walk:
        session.send(WalkRound())
        checkup = next(checkup for checkup in checkups if checkup.walk_begun)
        while part := checkup.asking:
            print(instruction(part), file=sys.stderr)
            checkup = next(checkup for checkup in checkups if checkup.asking != part)
    return checkup


def _as_json(table: TableFile, checkup: Checkup) -> str:
    readers = {
        reader: {
            "status": report.status,
            "uid": report.uid,
            "version": report.versions[0] if report.versions else None,
            "reads_back": report.reads_back == 1,
            "polls": report.polls,
            "error_rate": report.error_rate,
        }
        for reader, report in checkup.readers.items()
    }
    return json.dumps(
        {
            "wiring": table.wiring,
            "readers": readers,
            "pads": dict(zip(("left", "right"), table.order_pads, strict=False)),
            "buttons": {name: button._asdict() for name, button in checkup.buttons.items()},
            **({"lights": table.light_pins} if table.light_pins else {}),
            "findings": [finding._asdict() for finding in checkup.findings],
        },
        ensure_ascii=False,
    )


def _as_text(table: TableFile, checkup: Checkup, walked: bool) -> Iterator[str]:
    real = table.wiring != "simulated"
    if not real:
        yield f"These readers are simulated. Real ones go in {default_table_path()}.\n"
    width = max(7, *map(len, checkup.readers)) + 2
    row = f"{{:<{width}}}{{:<7}}{{:<11}}{{:<8}}{{}}"
    yield row.format("Reader", "Chip", "Read-back", "Errors", "Sees")
    for reader, report in checkup.readers.items():
        test = "passed" if report.reads_back == 1 else "FAILED"
        sees = report.uid or report.status
        if reader == SLOT and _types_into_window(table):
            test = sees = "unknown"
        yield row.format(reader, report.chip, test, f"{report.error_rate:.0%}", sees)
    yield ""
    if table.order_pads:
        yield "Order pads: {} is the left, and {} is the right.\n".format(*table.order_pads)
    for name, (pin, presses) in checkup.buttons.items() if real else ():
        state = "works" if presses else "not pressed"
        if any((each.kind, *each.parts) == ("closed", name) for each in checkup.findings):
            state = "CLOSED"
        yield f"{name:<9}{pin_name(table, pin):<10}{state}"
    if real and table.light_pins:
        pins = (f"{wire} on {pin_name(table, pin)}" for wire, pin in table.light_pins.items())
        yield f"\nLights: {', '.join(pins)}."
    for finding in checkup.findings:
        yield f"\n{finding.trouble}\n  {finding.advice}"
    if _types_into_window(table):
        yield _ONLY_IN_THE_WINDOW
        return
    if not checkup.findings:
        yield "Nothing is wrong." if walked else "Every reader answers."
    if real and not walked:
        yield "To try each reader's place and each button, run: companion doctor --walk"


def _save_report(path: Path, wiring: TableFile | None, readings: str, data: Path | None) -> None:
    from companion.doctor.report import bug_report
    from companion.screen.display import describe_display

    text = bug_report(wiring, readings, describe_display(), _audio(), data or default_folder())
    with writing(path) as file:
        file.write(text.encode(errors="replace"))
    print(f"Saved the report in {path}.", file=sys.stderr)


def _audio() -> list[str]:
    """The driver, and then each output."""
    from pygame import mixer

    from companion.sound.outputs import best_first, find_outputs, open_mixer

    opened = any(open_mixer(output) for output in best_first(find_outputs(), ""))
    driver = f"Driver: {mixer.get_driver()}" if opened else "No output can be opened."
    outputs = [f"Output: {output.label}" for output in find_outputs()]
    mixer.quit()
    return [driver, *outputs]
