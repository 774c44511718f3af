"""Readers, as the players call them."""

from companion.core.words import _
from companion.sensing.signals import LIANAS, PADS, SLOT

# On the left and the right button and order pad. They are shapes, so that neither reads as a count.
SIDE_MARKS = ("●", "■")


def liana_number(reader: str) -> int:
    return LIANAS.index(reader) + 1


def liana_reader(liana: int) -> str:
    return LIANAS[liana - 1]


def place_name(reader: str) -> str:
    names = {SLOT: _("the reader"), PADS[0]: _("the left pad"), PADS[1]: _("the right pad")}
    return names.get(reader) or _("liana {n}").format(n=liana_number(reader))


def short_name(reader: str) -> str:
    marks = {SLOT: _("main reader"), **dict(zip(PADS, SIDE_MARKS, strict=True))}
    return marks.get(reader) or str(liana_number(reader))


def part_name(part: str) -> str:
    """Of a reader or a button."""
    buttons = {
        "bell": _("the bell"),
        "left": _("the left button"),
        "right": _("the right button"),
        "ok": _("the OK button"),
        "undo": _("the undo button"),
    }
    return buttons.get(part) or place_name(part)
