"""The wiring doctor, live: the readers as they lie on the table, the buttons, and what to try."""

from collections.abc import Iterable, Sequence

from companion.art.colours import BLUSH, CREAM, GOLD, LIME, SHADE, WOOD
from companion.core.words import N_, _
from companion.doctor.checkup import Checkup, Finding, ReaderReport, instruction
from companion.referee.readers import SIDE_MARKS, part_name
from companion.screen import LEFT, ROUND, Box, Control, Frame, Go, Open, Reaction, Scene, Text
from companion.screen.lamps import lamp
from companion.screen.widgets import GAP, button, title_bar
from companion.sensing.signals import LIANAS, PADS, SLOT, Status
from companion.session.commands import Examine, StopExamining, WalkRound

_LEAVE: Reaction = (StopExamining(), Go.BACK)
_STATUS_WORDS = {
    Status.EMPTY: N_("No tag"),
    Status.GARBLED: N_("Garbled"),
    Status.SEVERAL: N_("Several tags"),
    Status.FAULT: N_("No answer"),
}
_BUTTONS = {
    "bell": N_("Bell"),
    "left": SIDE_MARKS[0],
    "right": SIDE_MARKS[1],
    "ok": N_("OK"),
    "undo": N_("Undo"),
}


def open_doctor() -> Reaction:
    return Examine(), Open(DoctorScene())


class DoctorScene(Scene):
    def __init__(self) -> None:
        self._finding = 0

    def draw(self, frame: Frame, area: Box) -> None:
        checkup = frame.view.checkup
        asking = checkup and checkup.asking
        area = title_bar(frame, area, instruction(asking) if asking else _("Wiring doctor"), _LEAVE)
        if checkup is None:
            return
        advice, table = area.cut_right(470, GAP)
        actions, advice = advice.cut_bottom(76, GAP)
        _table(frame, checkup, table)
        if checkup.findings:
            self._advice(frame, checkup.findings, advice)
        else:
            _no_findings(frame, checkup, advice)
        walk, done = actions.columns(2, GAP)
        walked = bool(checkup.passed) or frame.view.simulated
        if checkup.ready and not asking and not frame.view.simulated:
            button(frame, Control("walk", walk, WalkRound(), default=not walked), _("Try each"))
        button(frame, Control("done", done, _LEAVE, default=walked), _("Done"))

    def _advice(self, frame: Frame, findings: Sequence[Finding], area: Box) -> None:
        """One finding at a time, so that its words stay large."""
        place = self._finding % len(findings)
        frame.canvas.plaque(area, BLUSH)
        trouble, advice = area.inset(18, 12).cut_top(116, 4)
        if len(findings) > 1:
            spot, advice = advice.cut_bottom(64, 6)
            label = _("{number} of {count}").format(number=place + 1, count=len(findings))
            button(frame, Control("next", spot, self._next), label, "icon-right")
        frame.canvas.text(findings[place].trouble, trouble, Text.LABEL, align=LEFT)
        frame.canvas.text(findings[place].advice, advice, Text.NOTE, WOOD, LEFT)

    def _next(self) -> None:
        self._finding += 1


def _fill(checkup: Checkup, part: str) -> str:
    if part == checkup.asking:
        return GOLD
    if any(part in finding.parts for finding in checkup.findings):
        return BLUSH
    return LIME if part in checkup.passed else CREAM


def _layout(checkup: Checkup, area: Box) -> tuple[Iterable[tuple[str, Box]], Box]:
    """Where each reader goes, and the room for the buttons."""
    if not checkup.readers.keys() & LIANAS:
        fitted = [reader for reader in (PADS[0], SLOT, PADS[1]) if reader in checkup.readers]
        buttons, room = area.cut_bottom(200, GAP)
        return zip(fitted, room.tiles(len(fitted), 1.6, GAP, 240), strict=True), buttons
    pad_row = (PADS[0], "", PADS[1]) if checkup.readers.keys() & PADS else ()
    cells = area.grid(5 if pad_row else 4, 3, 10)
    beside_slot = cells[-2]._replace(w=2 * cells[-2].w + 10)
    return zip((*LIANAS, *pad_row, SLOT), cells, strict=False), beside_slot


def _table(frame: Frame, checkup: Checkup, area: Box) -> None:
    places, buttons = _layout(checkup, area)
    for reader, box in places:
        if report := checkup.readers.get(reader):
            frame.canvas.plaque(box, _fill(checkup, reader))
            _reader(frame, reader, report, box.inset(12, 6))
            if checkup.has_lights:
                lamp(frame, reader, Box.around(box.at(1, 1), 32).moved(-24, -22))
        else:
            frame.canvas.panel(box, SHADE)
    tiles = buttons.tiles(len(checkup.buttons), 2.2, gap=8, tallest=90)
    for (name, (_pin, presses)), tile in zip(checkup.buttons.items(), tiles, strict=True):
        lit = frame.progress(f"pressed-{name}", presses, 0.3) < 1
        frame.canvas.plaque(tile, GOLD if lit else _fill(checkup, name), ROUND)
        frame.canvas.text(_(_BUTTONS[name]), tile.inset(10, 8), Text.SMALL)
        if presses:
            frame.canvas.picture("tick", Box.around(tile.at(0.92, 0.14), 36))


def _reader(frame: Frame, reader: str, report: ReaderReport, box: Box) -> None:
    heading, sees, chip, errors = box.rows(4)
    mark, heading = heading.cut_right(heading.h)
    healthy = report.reads_back == 1
    test = _("reads back") if healthy else _("fails read-back")
    side = dict(zip(frame.view.pads, SIDE_MARKS, strict=False)).get(reader, "")
    name = part_name(reader)
    frame.canvas.text(f"{name[0].upper()}{name[1:]} {side}", heading, Text.NOTE, align=LEFT)
    if report.uid or not frame.machine.slot_types:  # Silence proves nothing of a reader that types.
        frame.canvas.picture("tag" if report.uid else "tick" if healthy else "cross", mark)
    frame.canvas.text(report.uid or _(_STATUS_WORDS[report.status]), sees, Text.SMALL, align=LEFT)
    on_usb = not report.versions and report.polls
    frame.canvas.text("USB" if on_usb else f"{report.chip}, {test}", chip, Text.CAPTION, WOOD, LEFT)
    rate = _("{share} errors").format(share=f"{report.error_rate:.0%}")
    frame.canvas.text(rate, errors, Text.CAPTION, WOOD, LEFT)


def _no_findings(frame: Frame, checkup: Checkup, area: Box) -> None:
    frame.canvas.plaque(area)
    area = area.inset(24)
    if checkup.has_lights:
        hint, area = area.cut_bottom(80, GAP)
        frame.canvas.text(_("Each light should look like its dot here."), hint, Text.NOTE, WOOD)
    words, portrait = area.cut_bottom(170, GAP)
    frame.canvas.picture("monkey-happy" if checkup.ready else "monkey-puzzled", portrait)
    frame.canvas.text(_all_well(checkup, frame), words, Text.BODY)


def _all_well(checkup: Checkup, frame: Frame) -> str:
    if not checkup.ready:
        return _("Listening to the readers…")
    if frame.view.simulated:
        return _("These readers are simulated, and all is well.")
    if checkup.asking:
        return _("Use one tag, and follow the yellow mark.")
    if checkup.passed:
        return _("Everything works.")
    if frame.machine.slot_types:
        return _("A reader that types is silent until it is used. Choose Try each, and tap a tag.")
    return _("Every reader answers. Now try each reader and button.")
