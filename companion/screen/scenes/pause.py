"""The pause menu, over the dimmed match. A button keeps its place, and fades if it has no use."""

from typing import Any

import pygame

from companion.art.colours import FADED, SAND, WOOD
from companion.core.corrections import EndMatch
from companion.core.words import _
from companion.referee.inputs import Press
from companion.screen import ROUND, Box, Go, Open, Reaction, Text
from companion.screen.play import Play
from companion.screen.scenes.guide import GuideScene
from companion.screen.scenes.players import PlayersScene
from companion.screen.scenes.review import review_scene
from companion.screen.scenes.settings import SettingsScene
from companion.screen.widgets import GAP, Item, item_button
from companion.sensing.signals import Button

PAUSE_KEYS = (pygame.K_ESCAPE, pygame.K_p)
UNDO_KEYS = (pygame.K_u, pygame.K_BACKSPACE)
_RESUME = Press(Button.OK)


def pause_menu(play: Play[Any], area: Box) -> None:
    frame = play.frame
    frame.veil()
    panel = Box.around(area.centre, 860, 600)
    frame.canvas.plaque(panel, radius=34)
    heading, rest = panel.inset(40, 26).cut_top(84)
    notice, rest = rest.cut_top(56, 6)
    frame.canvas.text(_("Paused"), heading.inset(190, 0), Text.TITLE)
    frame.canvas.text(play.match.notice or _("The clocks have stopped."), notice, Text.SMALL, WOOD)
    _corners(play, heading)
    top, *rows = rest.rows(4, GAP)
    resume = Item("resume", _("Resume"), "icon-play", _RESUME, PAUSE_KEYS)
    item_button(frame, resume, top, default=True)
    boxes = (box for row in rows for box in row.columns(2, GAP))
    for item, box in zip(_items(play), boxes, strict=True):
        if item.reaction:
            item_button(frame, item, box)
        else:
            frame.canvas.panel(box, SAND, radius=ROUND)
            frame.canvas.text(item.label, box.inset(24, 8), Text.LABEL, FADED)


def review_button(play: Play[Any]) -> Item | None:
    if not ((review := play.frame.view.review) and review.chapters):
        return None
    scene = Open(review_scene(review, play.players))
    return Item("review", _("Review"), "icon-eye", scene, (pygame.K_r,))


def _items(play: Play[Any]) -> list[Item]:
    match = play.match
    can_change = EndMatch in match.game.actions and not match.over
    guide = Open(GuideScene(match.game, match.options))
    return [
        Item("take-back", _("Undo"), "icon-undo", _playing(Press(Button.UNDO)), UNDO_KEYS),
        play.shown.put_right or Item("put-right", _("Put right"), "icon-pencil", None),
        Item("players", _("Players"), "icon-people", Open(PlayersScene()) if can_change else None),
        Item("guide", _("How to play"), "icon-help", guide),
        Item("settings", _("Settings"), "icon-gear", Open(SettingsScene())),
        Item("home", _("Main menu"), "icon-home", Go.HOME),
    ]


def _corners(play: Play[Any], heading: Box) -> None:
    """As pictures: the game's own moves that three buttons cannot reach, and the review."""
    if review := review_button(play):
        item_button(play.frame, review._replace(label=""), heading.cut_left(heading.h)[0])
    # The first comes last, so that it is one step to the left of Resume.
    for place, move in reversed([*enumerate(play.shown.moves_from_pause)]):
        spot = heading.cut_right(heading.h)[0].moved(-place * (heading.h + GAP), 0)
        item_button(play.frame, move._replace(label="", reaction=_playing(move.reaction)), spot)


def _playing(move: Reaction) -> Reaction:
    """A paused referee takes nothing but OK."""
    return _RESUME, move
