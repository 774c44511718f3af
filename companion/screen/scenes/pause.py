"""The pause menu, over the dimmed match."""

from math import ceil
from typing import Any

import pygame

from companion.art.colours import WOOD
from companion.core.corrections import EndMatch
from companion.core.words import _
from companion.referee.inputs import Press
from companion.screen import Box, Go, Open, Reaction, Text
from companion.screen.play import Play
from companion.screen.scenes.enrolment import enrol
from companion.screen.scenes.guide import GuideScene
from companion.screen.scenes.phones import PhonesScene
from companion.screen.scenes.picker import Picker
from companion.screen.scenes.players import PlayersScene
from companion.screen.scenes.review import review_scene
from companion.screen.scenes.settings import SettingsScene
from companion.screen.widgets import GAP, Item, button_row, item_button
from companion.sensing.signals import Button
from companion.session.phones import PHONES

PAUSE_KEYS = (pygame.K_ESCAPE, pygame.K_p)
UNDO_KEYS = (pygame.K_u, pygame.K_BACKSPACE)
_RESUME = Press(Button.OK)


def pause_menu(play: Play[Any], area: Box) -> None:
    frame, items = play.frame, _items(play)
    frame.veil()
    across = 2 if len(items) <= 8 else 3
    lines = 1 + ceil(len(items) / across)
    panel = Box.around(area.centre, 60 + 370 * across, 180 + 98 * lines)
    frame.canvas.plaque(panel, radius=34)
    heading, rest = panel.inset(40, 26).cut_top(76)
    notice, rest = rest.cut_top(56, 6)
    frame.canvas.text(_("Paused"), heading, Text.TITLE)
    frame.canvas.text(play.match.notice or _("The clocks have stopped."), notice, Text.SMALL, WOOD)
    top, *rows = rest.rows(lines, GAP)
    resume = Item("resume", _("Resume"), "icon-play", _RESUME, PAUSE_KEYS)
    item_button(frame, resume, top, default=True)
    for line, row in enumerate(rows):
        button_row(frame, items[across * line :][:across], row)


def review_button(play: Play[Any]) -> Item | None:
    if not ((review := play.frame.view.review) and review.chapters):
        return None
    scene = Open(review_scene(review, play.players))
    return Item("review", _("Review"), "icon-eye", scene, (pygame.K_r,))


def _items(play: Play[Any]) -> list[Item]:
    match = play.match
    undo = Item("take-back", _("Undo"), "icon-undo", Press(Button.UNDO), UNDO_KEYS)
    # A paused referee takes nothing but OK.
    moves = (undo, *play.shown.moves_from_pause)
    items = [move._replace(reaction=(_RESUME, move.reaction)) for move in moves]
    if EndMatch in match.game.actions and not match.over:
        items.append(Item("players", _("Players"), "badge-frog", Open(PlayersScene(match))))
    if review := review_button(play):
        items.append(review)
    guide = Open(GuideScene(match.game, match.options))
    items.append(Item("guide", _("How to play"), "icon-help", guide))
    items.append(Item("settings", _("Settings"), "icon-gear", Open(SettingsScene())))
    if (phones := play.frame.machine.phones) and match.game in PHONES and not match.lesson:
        items.append(Item("phones", _("Phones"), "phone", Open(PhonesScene(phones))))
    if not play.simulated:
        items.append(Item("replace-tag", _("Replace a tag"), "icon-wrench", _replace_a_tag(play)))
    return [*items, Item("home", _("Main menu"), "icon-home", Go.HOME)]


def _replace_a_tag(play: Play[Any]) -> Reaction:
    pieces = play.frame.sets.pieces(play.match.game)
    choices = {piece: enrol((piece,), replace=True) for piece in pieces}
    return Open(Picker(_("Which piece has a new tag?"), choices, play.frame.view.revision))
