"""Behind the line-up's Options button: all that a first match need not ask."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

from companion.art.badges import with_badges
from companion.art.colours import CREAM, GOLD, SHADE, WOOD
from companion.core.words import _, ngettext
from companion.screen import Box, Control, Frame, Go, Machine, Reaction, Scene, Text
from companion.screen.lineup import Lineup
from companion.screen.scenes.enrolment import enrol
from companion.screen.scenes.faces import seat_card
from companion.screen.widgets import GAP, button, title_bar
from companion.session.view import View

_ACROSS = 4


class Choice(NamedTuple):
    name: str
    caption: str
    picture: str
    value: str
    # Steps to the next value.
    reaction: Reaction
    # It is not as a first match has it.
    changed: bool


def choices(lineup: Lineup, frame: Frame) -> Iterator[Choice]:
    if lineup.players:
        first, question = with_badges(lineup.players)[lineup.first], _(lineup.game.who_starts)
        picture, changed = f"badge-{first.badge}", lineup.first > 0
        yield Choice("first", question, picture, first.name, lineup.next_first, changed)
    options, usual = lineup.options, lineup.usual_options
    for option in lineup.asked:
        key, label = option.key, _(option.values[option.of(options)])
        step, changed = partial(lineup.next_value, option), options[key] != usual[key]
        yield Choice(key, _(option.title), option.picture, label, step, changed)
    limit, changed = _duration(lineup.turn_limit), lineup.turn_limit != lineup.usual_turn_limit
    yield Choice("turn-limit", _("Turn limit"), "icon-clock", limit, lineup.next_limit, changed)
    yield _switch("class", _("Class mode"), "hand", lineup.lesson, lineup.toggle_lesson)
    if (lineup.takes_phones or lineup.lesson) and (phones := frame.machine.phones):
        on = bool(frame.lobby.address)
        yield _switch("phones", _("Phones"), "phone", on, partial(phones.switch, not on))


def _switch(name: str, caption: str, picture: str, on: bool, reaction: Reaction) -> Choice:
    return Choice(name, caption, picture, _("On") if on else _("Off"), reaction, changed=on)


def _duration(seconds: int) -> str:
    if not seconds:
        return _("None")
    if seconds % 60:
        return _("{seconds} s").format(seconds=seconds)
    return _("{minutes} min").format(minutes=seconds // 60)


class OptionsScene(Scene):
    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def follow(self, view: View, machine: Machine) -> Reaction:
        return self._lineup.follow(view)

    def draw(self, frame: Frame, area: Box) -> None:
        footer, area = title_bar(frame, area, _("Options")).cut_bottom(80, GAP)
        helping, room = area.cut_bottom(216, GAP)
        shown = [*choices(self._lineup, frame)]
        lines = ceil(len(shown) / _ACROSS)
        across = ceil(len(shown) / lines)
        rows = (room if self._lineup.game.help else area).rows(lines, GAP, tallest=170)
        boxes = (box for row in rows for box in row.columns(across, GAP, widest=380))
        for choice, box in zip(shown, boxes, strict=False):
            _choice(frame, choice, box)
        if self._lineup.game.help:
            self._help(frame, helping)
        untagged = self._untagged(frame)
        *others, done = footer.columns(2 if untagged else 1, 20, widest=420)
        for box in others:
            count = len(untagged)
            label = ngettext("Tag {count} piece", "Tag {count} pieces", count).format(count=count)
            button(frame, Control("enrol", box, enrol(untagged)), label, "tag")
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))

    def _help(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        frame.canvas.panel(area, SHADE)
        caption, room = area.inset(GAP, 10).cut_top(44, 6)
        frame.canvas.text(_(lineup.game.help), caption, Text.NOTE, CREAM)
        people = [each for each in enumerate(with_badges(lineup.players)) if not each[1].robot]
        for (seat, player), box in zip(people, room.columns(len(people), 8, 170), strict=True):
            frame.add(Control(f"help-{seat}", box, partial(lineup.toggle_help, seat)))
            seat_card(frame, lineup.game, player, box, fill=GOLD if player.helped else CREAM)

    def _untagged(self, frame: Frame) -> list[str]:
        if frame.view.simulated:
            return []
        game, options = self._lineup.game, self._lineup.options
        untagged = (piece for piece in frame.sets.pieces(game) if piece not in frame.view.enrolled)
        return [piece for piece in untagged if game.needs_tag(piece, options)]


def _choice(frame: Frame, choice: Choice, box: Box) -> None:
    frame.add(Control(choice.name, box, choice.reaction))
    frame.canvas.plaque(box, WOOD)
    heading, rest = box.inset(GAP, 8).cut_top(box.h * 0.36, 2)
    icon, rest = rest.cut_left(box.w / 5, 4)
    arrow, rest = rest.cut_right(24, 4)
    frame.canvas.text(choice.caption, heading, Text.SMALL, CREAM)
    frame.canvas.picture(choice.picture, icon)
    frame.canvas.picture("icon-right", arrow)
    frame.canvas.text(choice.value, rest, Text.LABEL, GOLD if choice.changed else CREAM)
