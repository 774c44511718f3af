"""Five stations from top to bottom. They fill in as one input travels down them."""

from collections.abc import Sequence

from companion.art.colours import (
    BLUSH,
    CREAM,
    FADED,
    GOLD,
    INK,
    LEAF,
    LIME,
    RED,
    SAND,
    UNDERGROWTH,
    WHITE,
    WOOD,
)
from companion.core.words import _
from companion.portable import iso14443 as iso
from companion.referee.match_view import Decision
from companion.referee.readers import short_name
from companion.screen import LEFT, RIGHT, ROUND, Box, Canvas, Frame, Text, pieces
from companion.screen.inside import wording
from companion.sensing.detail import Exchange
from companion.sensing.signals import SLOT, Status
from companion.sensing.uids import TYPED, show_uid
from companion.session.inside.moments import READS_KEPT, Moment, Settling, Station

_SHARES = (0.18, 0.32, 0.15, 0.15, 0.20)
_GAP = 20
_WORDS = 46
_ICONS = ("reader", "icon-voice", "tag", "icon-eye", "manager")
_GOOD_COUNTS = (Settling.ARRIVING, Settling.CONTESTED, Settling.ARRIVED, Settling.PRESSED)
_DECISION_FILLS = {Decision.ACCEPTED: LIME, Decision.REFUSED: BLUSH, Decision.NOTED: SAND}
# A sign as well as a colour, for those who cannot tell red from green.
_FAILURES = {
    Status.EMPTY: ("\N{MULTIPLICATION SIGN}", RED, WHITE),
    Status.GARBLED: ("?", GOLD, INK),
}


def draw_pipeline(frame: Frame, moment: Moment | None, area: Box) -> None:
    canvas = frame.canvas
    canvas.plaque(area, UNDERGROWTH, 30)
    area = area.inset(16)
    height, joints = area.h - _GAP * (len(Station) - 1), []
    for station, share in zip(Station, _SHARES, strict=True):
        box, area = area.cut_top(height * share, _GAP)
        room = _station(canvas, station, moment, box)
        if moment is None:
            canvas.text(_(wording.PURPOSES[station]), room, _WORDS, align=LEFT)
        elif station is Station.FIELD:
            _field(canvas, moment, frame.view.readers, room)
        elif station is Station.NUMBER and station <= moment.reached:
            _number(frame, moment, room)
        elif station <= moment.reached:
            _CONTENTS[station](canvas, moment, room)
        joints.append((box.x + 88, box.y + box.h + _GAP / 2))
    for station, (x, y) in zip(list(Station)[1:], joints, strict=False):
        passed = moment and station <= moment.reached
        canvas.arrow((x, y - 22), (x, y + 22), GOLD if passed else FADED, 16)


def _station(canvas: Canvas, station: Station, moment: Moment | None, box: Box) -> Box:
    """Returns the room beside its title."""
    waiting = moment is not None and station > moment.reached
    here = moment is not None and station is moment.reached
    failed = moment is not None and has_failed(moment)
    fill = BLUSH if failed and station in (Station.AIR, Station.NUMBER) else CREAM
    canvas.panel(box, FADED if waiting else fill, GOLD if here else None, line=9)
    title, room = box.cut_left(176, 4)
    canvas.panel(title, GOLD if here else WOOD)
    title = Box.around(title.centre, title.w - 16, min(title.h - 24, 180))
    if title.h > 150:
        icon, title = title.cut_top(title.h - 92)
        canvas.picture(_ICONS[station - 1], icon)
    canvas.text(_(wording.TITLES[station]), title, Text.PROMPT, INK if here else CREAM)
    return room.inset(16, 14)


def _field(canvas: Canvas, moment: Moment, readers: Sequence[str], room: Box) -> None:
    pads, words = room.cut_top(64, 4)
    for reader, pad in zip(readers, pads.columns(len(readers), 6, widest=120), strict=True):
        lit = RED if moment.status is Status.FAULT else GOLD
        on = reader == moment.source
        canvas.panel(pad, lit if on else SAND, INK if on else None, 14, line=5)
        if reader == SLOT:
            canvas.picture("card-back", pad.inset(9))
        else:
            canvas.text(short_name(reader), pad, Text.PROMPT, INK if on else WOOD)
    canvas.text(wording.origin(moment), words, _WORDS, align=LEFT)


def _air(canvas: Canvas, moment: Moment, room: Box) -> None:
    if not moment.exchanges:
        unseen = moment.status and moment.exchanges is None
        words = _("Only simulated readers can show their frames.") if unseen else _("No radio.")
        canvas.text(words, room, _WORDS, WOOD, LEFT)
        return
    heading, room = room.cut_top(38, 2)
    canvas.text(_("Reader asks"), heading, Text.BODY, WOOD, LEFT)
    canvas.text(_("Tag answers"), heading, Text.BODY, WOOD, RIGHT)
    rows = room.rows(3, 6)
    # A long UID's next round takes the place of the round before.
    wake, *rounds = moment.exchanges
    for exchange, row in zip([wake, *rounds[(len(rounds) - 1) // 2 * 2 :]], rows, strict=False):
        _exchange(canvas, exchange, row)
    if not rounds and has_failed(moment):
        _stamp_failure(canvas, moment, room.cut_top(rows[0].h, 14)[1])


def _stamp_failure(canvas: Canvas, moment: Moment, box: Box) -> None:
    canvas.panel(box, RED, INK, 18)
    if moment.status is Status.GARBLED:
        words = _("Garbled! An answer came, but it was damaged.")
    else:
        words = _("Missed! The tag is there, but was not heard.")
    canvas.text(words, box.inset(16, 8), Text.TITLE, WHITE)


def _exchange(canvas: Canvas, exchange: Exchange, row: Box) -> None:
    asked, answered = wording.dialogue(exchange)
    asking, answering = row.cut_left(row.w * 0.5, 50)
    x, y = asking.at(1, 0.5)
    canvas.arrow((x + 4, y - 18), (x + 46, y - 18), GOLD, 12)
    sent, reply = _hex(exchange.sent), _hex(exchange.reply)
    if exchange.sent[1:] == bytes((iso.SELECT,)):
        sent += " •• •• ••"
    _bubble(canvas, asked, sent, asking, WHITE)
    if exchange.heard is Status.EMPTY:
        canvas.text(answered, answering, Text.PROMPT, WOOD)
    else:
        sound = exchange.heard is Status.TAG
        canvas.arrow((x + 46, y + 18), (x + 4, y + 18), LEAF if sound else RED, 12)
        _bubble(canvas, answered, reply or "•• •• ••", answering, LIME if sound else BLUSH)


def _bubble(canvas: Canvas, words: str, data: str, box: Box, fill: str) -> None:
    canvas.panel(box, fill, INK, 18)
    top, bottom = box.inset(8, 3).cut_top(box.h * 0.53)
    canvas.text(words, top, Text.PROMPT)
    canvas.text(data, bottom, Text.BODY, WOOD)


def _number(frame: Frame, moment: Moment, room: Box) -> None:
    canvas = frame.canvas
    if moment.uid:
        digits, owner = room.cut_top(room.h * 0.58)
        canvas.text(show_uid(moment.uid, " ").removeprefix(TYPED), digits, Text.TITLE, align=LEFT)
        name = moment.piece and pieces.piece_name(frame.sets, moment.piece)
        words = _("It is on “{piece}”.") if name else _("It is on no piece of the game.")
        canvas.text(words.format(piece=name), owner, Text.PROMPT, WOOD, LEFT)
    elif moment.status:
        canvas.text(_(wording.NO_NUMBER[moment.status]), room, _WORDS, align=LEFT)
    else:
        canvas.text(_("No tag."), room, _WORDS, WOOD, LEFT)


def _settling(canvas: Canvas, moment: Moment, room: Box) -> None:
    if (tally := moment.tally) is None:
        canvas.text(_("No need."), room, _WORDS, WOOD, LEFT)
        return
    if moment.patchy_reads:
        draw_patchy_reads(canvas, moment, room)
        return
    if count := max(tally.reads, tally.needed):
        dots, room = room.cut_top(room.h * 0.45)
        size = min(dots.h, dots.w / count)
        for n in range(count):
            good = tally.settling in _GOOD_COUNTS and n < tally.needed
            fill = WHITE if n >= tally.reads else LEAF if good else WOOD
            dot = Box(dots.x + n * size, dots.y, size, dots.h).shaped().inset(3)
            canvas.panel(dot, fill, INK, ROUND, line=4)
    canvas.text(wording.settling(tally), room, _WORDS, align=LEFT)


def _referee(canvas: Canvas, moment: Moment, room: Box) -> None:
    if ruling := moment.ruling:
        stamp, words = room.cut_top(58, 4)
        stamp = stamp.cut_left(280)[0]
        canvas.panel(stamp, _DECISION_FILLS[ruling.decision], INK, ROUND)
        canvas.text(_(wording.DECISIONS[ruling.decision]), stamp.inset(14, 2), _WORDS)
        canvas.text(ruling.rule, words, _WORDS, align=LEFT)


def _hex(data: bytes) -> str:
    return data.hex(" ").upper()


_CONTENTS = {
    Station.AIR: _air,
    Station.SETTLING: _settling,
    Station.REFEREE: _referee,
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
            canvas.text(sign, box, Text.TITLE, ink)
        else:
            canvas.panel(box.shaped().inset(6), LEAF, radius=ROUND)
    counts = {"missed": reads.count(Status.EMPTY), "garbled": reads.count(Status.GARBLED)}
    text = _("Missed: {missed}. Garbled: {garbled}. Still here.").format(**counts)
    canvas.text(text, words, Text.PROMPT, align=LEFT)
