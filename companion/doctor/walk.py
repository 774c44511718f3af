"""A walk round the table. Only a person knows where a tag really lies, or which button is which."""

from collections.abc import Iterable, Iterator

from companion.core.clock import MILLISECOND, SECOND
from companion.core.words import _
from companion.devices.table_file import USB_WIRINGS, TableFile
from companion.doctor.checkup import Finding
from companion.referee.readers import part_name
from companion.sensing.signals import READER_NAMES

PATIENCE = 20 * SECOND
# A neighbour may overhear the tag a sweep or two before the right reader confirms it.
_WAIT_FOR_RIGHT_READER = 600 * MILLISECOND


class Walk:
    def __init__(self, parts: Iterable[str], now: int) -> None:
        self._waiting = list(parts)
        # For each part tried, the one that answered in its place, if any did.
        self._answered: dict[str, str | None] = {}
        self._wrong_reader: str | None = None
        self._gives_up_at = now + PATIENCE

    @property
    def asking(self) -> str | None:
        return self._waiting[0] if self._waiting else None

    @property
    def passed(self) -> frozenset[str]:
        return frozenset(part for part, answered in self._answered.items() if part == answered)

    def hear(self, part: str, now: int) -> None:
        """A tag has arrived on that reader, or that button was pressed."""
        if self.asking is None or (part in READER_NAMES) != (self.asking in READER_NAMES):
            return
        if part == self.asking or part not in READER_NAMES:
            self._move_on(part, now)
        elif self._wrong_reader is None:
            self._wrong_reader, self._gives_up_at = part, now + _WAIT_FOR_RIGHT_READER

    def abandon(self) -> None:
        self._waiting.clear()

    def tick(self, now: int) -> None:
        if self.asking and now >= self._gives_up_at:
            self._move_on(self._wrong_reader, now)

    def findings(self, table: TableFile) -> Iterator[Finding]:
        told: set[str] = set()
        for part, answered in self._answered.items():
            if answered is None:
                yield _silent(part, table)
            elif answered != part and not (answered in told and self._answered[answered] == part):
                told.add(part)
                yield _crossed(part, answered, table)

    def _move_on(self, answered: str | None, now: int) -> None:
        self._answered[self._waiting.pop(0)] = answered
        self._wrong_reader, self._gives_up_at = None, now + PATIENCE


def _silent(part: str, table: TableFile) -> Finding:
    if table.wiring in USB_WIRINGS:
        trouble = _("No tag arrived on {part}.")
        advice = _("Check the USB lead, and try another tag. A 125 kHz reader needs 125 kHz tags.")
    elif part in READER_NAMES:
        trouble = _("No tag arrived on {part}, though its chip answers.")
        advice = _("Try another tag, lying flat. Some boards cannot power stickers: try a spare.")
    else:
        trouble = _("No press came from {part}.")
        advice = _("Wire it between its pin and ground, by the contact that is open at rest.")
    return Finding("silent", (part,), trouble.format(part=part_name(part)), advice)


def _crossed(part: str, answered: str, table: TableFile) -> Finding:
    pins = {**table.select_pins, **{str(b): pin for b, pin in table.button_pins.items()}}
    trouble = _("When you tried {part}, {other} answered: their leads are swapped.")
    advice = _(
        "Swap the two leads, or write {key} = {pin} in the table file and put {other} right too."
    )
    if table.wiring in USB_WIRINGS:
        advice = _("Let the two readers change places on the table.")
    return Finding(
        "swapped",
        (part, answered),
        trouble.format(part=part_name(part), other=part_name(answered)),
        advice.format(key=part, pin=pins.get(answered), other=answered),
    )
