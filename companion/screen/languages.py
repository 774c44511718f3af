"""Choosing a language. Each goes by its own name, so that anybody can find theirs."""

from collections.abc import Iterable

from companion.art.colours import CREAM, GOLD, INK, SHADE
from companion.core.words import LANGUAGE, LANGUAGES
from companion.screen import ROUND, Box, Control, Frame
from companion.session.commands import Remember


def language_choices(frame: Frame, boxes: Iterable[Box]) -> None:
    for (code, name), box in zip(LANGUAGES.items(), boxes, strict=False):
        chosen = code == frame.preferences.language
        reaction = Remember(LANGUAGE, code)
        frame.add(Control(f"language-{code}", box, reaction, radius=ROUND, keeps_focus=True))
        frame.canvas.panel(box, GOLD if chosen else SHADE, radius=ROUND)
        frame.canvas.text(name, box.inset(10, 0), box.h * 0.5, INK if chosen else CREAM)


def language_strip(frame: Frame, strip: Box) -> None:
    """A quiet row, for the foot of a first screen."""
    language_choices(frame, strip.columns(len(LANGUAGES), 12, widest=170))
