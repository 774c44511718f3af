"""The parts of the screen that take input, and the focus that moves among them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.screen.paint.box import Box, Point
from companion.screen.reactions import Reaction


class Drag(NamedTuple):
    picture: str
    drop: Callable[[Point], Reaction]


class Control(NamedTuple):
    # Stays the same from frame to frame, so that the focus can stay with it.
    name: str
    box: Box
    reaction: Reaction = None
    keys: tuple[int, ...] = ()
    # Has the focus until somebody moves it.
    default: bool = False
    # False where left, right and OK already have a way to do the same.
    focusable: bool = True
    # Does nothing but be held down, which its scene reads from `Frame.held`.
    hold: bool = False
    drag: Drag | None = None
    radius: float = 22
    # Keeps the focus when the match moves on. For controls that are no part of the game.
    keeps_focus: bool = False
    # Stands for a thing on the table, so a touch on it leaves the focus as it is.
    on_table: bool = False
    # Its next use would mean something else, so a double tap or a double OK counts once.
    once: bool = False


class Focus:
    def __init__(self, visible: bool = True) -> None:
        self.visible = visible
        self._chosen: str | None = None
        self._stops: list[Control] = []

    @property
    def control(self) -> Control | None:
        chosen = (stop for stop in self._stops if stop.name == self._chosen)
        return next(chosen, None) or next((stop for stop in self._stops if stop.default), None)

    def follow(self, controls: Sequence[Control]) -> None:
        """Take the controls of a new frame."""
        self._stops = [control for control in controls if control.focusable]
        if all(stop.name != self._chosen for stop in self._stops):
            self.reset()

    def reset(self) -> None:
        self._chosen = None

    def step(self, by: int) -> None:
        """To the next control or the one before, round and round."""
        self.visible = True
        if self._stops:
            current = self.control
            index = self._stops.index(current) + by if current else min(by, 0)
            self._chosen = self._stops[index % len(self._stops)].name

    def step_vertically(self, by: int) -> None:
        """To the nearest control below (1) or above (-1)."""
        if (current := self.control) is None:
            return self.step(by)
        self.visible = True
        x, y = current.box.centre
        beyond = [s for s in self._stops if (s.box.centre[1] - y) * by > current.box.h / 2]
        if beyond:
            nearest = min(beyond, key=lambda s: abs(s.box.centre[0] - x) + abs(s.box.centre[1] - y))
            self._chosen = nearest.name
        return None
