"""The parts that every scene is built from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from companion.art.colours import CREAM, INK, LEAF, RED, WOOD
from companion.core.roster import Player
from companion.core.words import _
from companion.screen import ROUND, Box, Control, Frame, Go, Reaction, Text

BAR = 80
GAP = 14


class Item(NamedTuple):
    """A line in a menu."""

    name: str
    label: str
    icon: str
    reaction: Reaction
    keys: tuple[int, ...] = ()


def button(frame: Frame, control: Control, label: str = "", icon: str = "", fill: str = "") -> None:
    """A pill with an icon, a label or both. With no `fill`, a scene's default is green."""
    frame.add(control._replace(radius=ROUND))
    box = control.box.moved(0, 3 if frame.held == control.name else 0)
    frame.canvas.plaque(box, fill or (LEAF if control.default else WOOD), ROUND)
    inside = box.inset(box.h * 0.2, box.h * 0.08)
    if icon and label:
        spot, inside = inside.cut_left(box.h * 0.56, 4)
        frame.canvas.picture(icon, spot)
    elif icon:
        frame.canvas.picture(icon, box.shaped().scaled(0.56))
    if label:
        frame.canvas.text(label, inside, min(38, box.h * 0.44), CREAM)


def item_button(frame: Frame, item: Item, box: Box, default: bool = False, fill: str = "") -> None:
    control = Control(item.name, box, item.reaction, item.keys, default)
    button(frame, control, item.label, item.icon, fill)


def button_row(frame: Frame, items: Sequence[Item], area: Box) -> None:
    for item, box in zip(items, area.columns(len(items), 20, widest=350), strict=True):
        item_button(frame, item, box)


def newer_and_older(page: int, has_older: bool, turn_to: Callable[[int], Reaction]) -> list[Item]:
    """The buttons that lead from that page of a list to any before it and after it."""
    items = []
    if page:
        items.append(Item("newer", _("Newer"), "icon-left", partial(turn_to, page - 1)))
    if has_older:
        items.append(Item("older", _("Older"), "icon-right", partial(turn_to, page + 1)))
    return items


class Pager:
    """Which page of a list is on show. If the list shrinks, its last page stands in."""

    def __init__(self, per_page: int) -> None:
        self.per_page, self._page = per_page, 0

    def page(self, count: int) -> int:
        return min(self._page, max(0, count - 1) // self.per_page)

    def places(self, count: int) -> range:
        """Of the things on this page, in a list of so many."""
        return range(count)[self.page(count) * self.per_page :][: self.per_page]

    def has_more(self, count: int) -> bool:
        return (self.page(count) + 1) * self.per_page < count

    def turn_to(self, page: int) -> None:
        self._page = page

    def more(self, label: str, count: int) -> list[Item]:
        """One button that goes round the pages, if there are several."""
        following = self.page(count) + 1 if self.has_more(count) else 0
        button = Item("more", label, "icon-right", partial(self.turn_to, following))
        return [button] if count > self.per_page else []


def title_bar(frame: Frame, area: Box, title: str, back: Reaction = Go.BACK) -> Box:
    """A way back and a heading. Returns the room below."""
    bar, rest = area.cut_top(BAR, GAP)
    spot = bar.cut_left(BAR)[0].inset(4)
    button(frame, Control("back", spot, back, (pygame.K_ESCAPE,)), icon="icon-left")
    frame.canvas.text(title, bar.inset(BAR + GAP, 0), Text.HEADING, CREAM)
    return rest


def badge(frame: Frame, player: Player, box: Box) -> None:
    frame.canvas.picture(f"badge-{player.badge}", box)
    if player.robot:
        disc = box.shaped()
        frame.canvas.picture("badge-robot", Box.around(disc.at(0.22, 0.78), disc.w * 0.46))


def phone_mark(frame: Frame, player: Player, box: Box) -> None:
    if state := frame.lobby.state_of(player.person):
        frame.canvas.panel(box, LEAF if state == "here" else RED, INK, ROUND, 2)
        frame.canvas.picture("phone" if state == "here" else "unplugged", box.scaled(0.76))


def number(frame: Frame, value: int, box: Box, fill: str = CREAM, colour: str = INK) -> None:
    """A number on a disc."""
    disc = box.shaped()
    frame.canvas.panel(disc, fill, INK, ROUND)
    frame.canvas.text(str(value), disc.inset(disc.w * 0.08), disc.h * 0.66, colour)


def crowned(frame: Frame, badge: str, disc: Box) -> None:
    frame.canvas.picture(f"badge-{badge}", disc)
    crown(frame, disc)


def crown(frame: Frame, disc: Box) -> None:
    frame.canvas.picture("crown", Box.around(disc.at(0.5, -0.08), disc.w * 0.52))
