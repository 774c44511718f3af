"""The Inside view's controls: its pace, and on the simulated table its tricks."""

import pygame

from companion.art.colours import CREAM, GOLD, INK, SAND, UNDERGROWTH, WOOD
from companion.core.words import N_, _, ngettext
from companion.screen import LEFT, Box, Control, Frame, Reaction, Text
from companion.session.inside.moments import (
    InsideView,
    LookInside,
    Pace,
    PlayTrick,
    SetPace,
    StepThrough,
    Trick,
)

_TRICKS = {
    Trick.PRACTICE_TAG: N_("Practice tag"),
    Trick.TWO_TAGS: N_("Two tags"),
    Trick.MISSES: N_("Missed reads"),
    Trick.GARBLING: N_("Garbled reads"),
    Trick.UNPLUGGED: N_("Unplug"),
    Trick.GHOST: N_("Ghost read"),
    Trick.BOUNCE: N_("Bouncy bell"),
}
# Page Up and Page Down are what a presenter's clicker sends.
_KEYS = {
    "live": (pygame.K_l,),
    "slow": (pygame.K_s,),
    "back": (pygame.K_COMMA, pygame.K_PAGEUP),
    "step": (pygame.K_PERIOD, pygame.K_PAGEDOWN),
}
_GAP = 12


def draw_controls(frame: Frame, inside: InsideView, area: Box) -> None:
    frame.canvas.plaque(area, UNDERGROWTH, 30)
    heading, area = area.inset(20, 14).cut_top(56, 8)
    frame.canvas.text(_state(inside), heading.inset(8, 0), Text.HEADING, CREAM, LEFT)
    pacing, tricks = area.cut_top(92, 2 * _GAP)
    live, slow, back, step, close = pacing.columns(5, _GAP)
    _button(frame, "live", _("Live"), live, SetPace(Pace.LIVE), inside.pace is Pace.LIVE)
    _button(frame, "slow", _("Slow"), slow, SetPace(Pace.SLOW), inside.pace is Pace.SLOW)
    _button(frame, "back", _("Back"), back, StepThrough(back=True))
    _button(frame, "step", _("Step"), step, StepThrough(), inside.pace is Pace.STEPS)
    _button(frame, "close", _("Close"), close, LookInside(False))
    if inside.tricks is None:
        words = _("Real readers cannot wait, so Back, Step and Slow go through a recording.")
        frame.canvas.text(words, tricks.inset(40, 0), Text.HEADING, SAND)
        return
    for (trick, label), box in zip(_TRICKS.items(), tricks.grid(2, 4, _GAP), strict=False):
        _button(frame, trick, _(label), box, PlayTrick(trick), trick in inside.tricks)


def _state(inside: InsideView) -> str:
    if inside.pace is Pace.LIVE:
        return _("Full speed. The picture keeps the latest input.")
    if inside.holding:
        stepping = _("Time stands still until the next step.")
        return stepping if inside.pace is Pace.STEPS else _("Slow motion: the table waits for us.")
    if inside.ahead:
        words = ngettext("{n} more step is recorded.", "{n} more steps are recorded.", inside.ahead)
        return words.format(n=inside.ahead)
    return _("Waiting for something to happen…")


def _button(
    frame: Frame, name: str, label: str, box: Box, reaction: Reaction, on: bool = False
) -> None:
    keys = () if frame.on_text else _KEYS.get(name, ())
    control = Control(f"inside-{name}", box, reaction, keys, keeps_focus=True)
    frame.add(control)
    box = box.moved(0, 4 if frame.held == control.name else 0)
    frame.canvas.plaque(box, GOLD if on else WOOD)
    frame.canvas.text(label, box.inset(8, 6), Text.PROMPT, INK if on else CREAM)
