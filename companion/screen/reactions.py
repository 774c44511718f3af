"""What a control does, as data: scenes describe it and the app carries it out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, TypeAlias

from companion.session.commands import Command

if TYPE_CHECKING:
    from companion.screen.frame import Scene


@dataclass(frozen=True, slots=True)
class Open:
    """Show a scene on top of the present one."""

    scene: Scene


class Go(Enum):
    BACK = auto()
    HOME = auto()
    # To the line-up of the game that has just ended.
    LINE_UP = auto()
    # Into full screen, or out of it.
    FULLSCREEN = auto()
    QUIT = auto()
    SHUT_DOWN = auto()


# A tuple is done in order. A function is called, and what it returns is done.
Reaction: TypeAlias = "Command | Open | Go | Callable[[], Reaction] | tuple[Reaction, ...] | None"
