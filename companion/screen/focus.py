"""The focus, which moves among a frame's controls, and the rule that a double tap counts once."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.referee.inputs import DOUBLE_PRESS_WITHIN
from companion.screen import Control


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


class Use(NamedTuple):
    """A touch or an OK that has counted."""

    at: int
    # None if it hit nothing, or if another scene has come since.
    control: Control | None

    def is_doubled_by(self, now: int, control: Control | None) -> bool:
        """A quick second use may repeat the first, but not reach what has taken its place."""
        if now - self.at >= DOUBLE_PRESS_WITHIN:
            return False
        if self.control is None or control is None:
            return True
        is_the_same = (self.control.name, self.control.box) == (control.name, control.box)
        return self.control.once or not is_the_same
