"""A resting tag's latest reads as a row of marks, in which the failed ones stand out."""

from companion.art.colours import GOLD, INK, LEAF, RED, WHITE
from companion.core.words import _
from companion.screen import LEFT, ROUND, Box, Canvas
from companion.sensing.signals import Status
from companion.session.inside.moments import READS_KEPT, Moment

# A sign as well as a colour, for those who cannot tell red from green.
_FAILURES = {
    Status.EMPTY: ("\N{MULTIPLICATION SIGN}", RED, WHITE),
    Status.GARBLED: ("?", GOLD, INK),
}


def has_failed(moment: Moment) -> bool:
    missed = moment.status is Status.EMPTY and bool(moment.patchy_reads)
    return missed or moment.status is Status.GARBLED


def draw_patchy_reads(canvas: Canvas, moment: Moment, room: Box) -> None:
    reads = moment.patchy_reads
    marks, words = room.cut_top(room.h * 0.55)
    for read, box in zip(reads, marks.columns(READS_KEPT, 2), strict=False):
        if read in _FAILURES:
            sign, fill, ink = _FAILURES[read]
            canvas.panel(box, fill, INK, 8)
            canvas.text(sign, box, 54, ink)
        else:
            canvas.panel(box.shaped().inset(6), LEAF, radius=ROUND)
    counts = {"missed": reads.count(Status.EMPTY), "garbled": reads.count(Status.GARBLED)}
    text = _("Missed: {missed}. Garbled: {garbled}. Still here.").format(**counts)
    canvas.text(text, words, 42, align=LEFT)
