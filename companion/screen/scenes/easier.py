"""A touch away from the line-up: the options for the youngest, and who gets help."""

from functools import partial
from typing import Any

from companion.art.colours import CREAM, GOLD, INK, LEAF, SHADE, WOOD
from companion.core.options import Option
from companion.core.words import _
from companion.screen import LEFT, ROUND, Box, Control, Frame, Go, Scene
from companion.screen.lineup import Lineup
from companion.screen.widgets import GAP, badge, button, title_bar

HELP_PICTURE = "star"


def easier_pictures(lineup: Lineup) -> list[str]:
    """One for each choice here that is not the usual one."""
    changed = [o.picture for o in lineup.tucked_away if lineup.options[o.key] != o.default]
    helped = bool(lineup.game.help) and any(player.helped for player in lineup.players)
    return changed + [HELP_PICTURE] * helped


class EasierScene(Scene):
    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def draw(self, frame: Frame, area: Box) -> None:
        area = title_bar(frame, area, _("For the youngest")).inset(40, 0)
        done, area = area.cut_bottom(80, GAP)
        for option in self._lineup.tucked_away:
            row, area = area.cut_top(104, GAP)
            self._option(frame, option, row)
        if self._lineup.game.help:
            self._help(frame, area)
        control = Control("done", Box.around(done.centre, 340, done.h), Go.BACK, default=True)
        button(frame, control, _("Done"))

    def _option(self, frame: Frame, option: Option[Any], row: Box) -> None:
        chosen = self._lineup.options
        frame.canvas.panel(row, SHADE)
        values, rest = row.inset(GAP, 10).cut_right(480, GAP)
        icon, title = rest.cut_left(rest.h, GAP)
        frame.canvas.picture(option.picture, icon)
        frame.canvas.text(_(option.title), title, 40, CREAM, LEFT)
        boxes = values.columns(len(option.words), GAP)
        for (word, value), box in zip(option.words.items(), boxes, strict=True):
            is_chosen = chosen[option.key] == word
            choose = partial(chosen.update, {option.key: word})
            frame.add(Control(f"{option.key}-{word}", box, choose, radius=ROUND))
            frame.canvas.plaque(box, GOLD if is_chosen else WOOD, ROUND)
            label = _(option.values[value])
            frame.canvas.text(label, box.inset(GAP, 6), 40, INK if is_chosen else CREAM)

    def _help(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        frame.canvas.panel(area, SHADE)
        caption, room = area.inset(GAP).cut_top(52, 8)
        frame.canvas.text(_(lineup.game.help), caption, 36, CREAM)
        people = [(seat, player) for seat, player in enumerate(lineup.players) if not player.robot]
        for (seat, player), box in zip(
            people, room.columns(len(people), 8, widest=190), strict=True
        ):
            frame.add(Control(f"help-{seat}", box, partial(lineup.toggle_help, seat)))
            frame.canvas.plaque(box, GOLD if player.helped else WOOD)
            name, portrait = box.inset(6).cut_bottom(48, 2)
            badge(frame, player, portrait)
            frame.canvas.text(player.name, name, 28, INK if player.helped else CREAM)
            if player.helped:
                mark = Box.around(box.at(1, 0), 48).moved(-24, 24)
                frame.canvas.panel(mark, LEAF, INK, ROUND, 2)
                frame.canvas.picture(HELP_PICTURE, mark.scaled(0.76))
