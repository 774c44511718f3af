"""The players' screen as a picture, with no display."""

from dataclasses import replace
from pathlib import Path

import pygame

from companion.core.sets import Sets
from companion.core.words import speaking
from companion.files.text import writing
from companion.screen import Canvas, Frame
from companion.screen.compose import compose
from companion.screen.scenes.enrolment import EnrolmentScene
from companion.screen.scenes.match import MatchScene
from companion.session.view import View


def draw_screenshot(view: View, now: int, sets: Sets, size: tuple[int, int] = (1280, 720)) -> Frame:
    """There is no earlier frame, so every animation is drawn as finished."""
    view = replace(view, match=view.match and replace(view.match, reveal_at=0))
    canvas = Canvas(pygame.Surface(size, depth=32), panels=view.panels)
    frame = Frame(canvas, view, now, sets)
    with speaking(frame.preferences.language):
        compose(frame, EnrolmentScene() if view.enrolment else MatchScene())
    frame.canvas.paint()
    return frame


def save_screenshot(view: View, now: int, sets: Sets, path: Path) -> None:
    """Write a PNG, whatever the file is called."""
    surface = draw_screenshot(view, now, sets).canvas.surface
    with writing(path) as file:
        pygame.image.save(surface, file, "png")
