"""Readers, as the players call them."""

from companion.sensing.signals import LIANAS, SLOT
from companion.words import _


def liana_number(reader: str) -> int:
    return LIANAS.index(reader) + 1


def liana_reader(liana: int) -> str:
    return LIANAS[liana - 1]


def place_name(reader: str) -> str:
    return _("the slot") if reader == SLOT else _("liana {n}").format(n=liana_number(reader))
