"""A scene draws a frame, and adds controls to it. Each control's reaction is data for the app."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, TypeAlias

from companion.art.colours import VEIL
from companion.core.sets import Sets
from companion.referee.match_view import MatchView
from companion.screen.lines import Speech
from companion.screen.motion import Motion
from companion.screen.paint.box import Box, Point
from companion.screen.paint.canvas import Canvas
from companion.screen.preferences import Machine, Preferences
from companion.sensing.signals import Button
from companion.session.commands import Command
from companion.session.phones import Lobby
from companion.session.view import View
from companion.sound.effects import Effect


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


@dataclass
class Frame:
    canvas: Canvas
    view: View
    now: int
    sets: Sets
    motion: Motion = field(default_factory=Motion)
    machine: Machine = field(default_factory=Machine)
    # The names of the controls that are being held down and dragged.
    held: str | None = None
    dragged: str | None = None
    # Left and right point beyond a game's choices, at the pause menu.
    at_menu: bool = False
    seat_view: Callable[[int], MatchView[object] | None] = lambda seat: None
    # How far `now`, the table's time, is behind the screen's, after slow motion.
    lag: int = 0

    controls: list[Control] = field(default_factory=list)
    # The buttons that go to the referee, and not to the focus.
    referee_buttons: tuple[Button, ...] = ()
    # An animation is running, and a press skips it.
    skippable: bool = False
    # Takes typed text. A backspace arrives as "\b".
    on_text: Callable[[str], None] | None = None
    # Puts that text back as it is in this frame.
    restore_text: Reaction = None
    # In place of the table: the reaction to a typed scan, and to a key or a game pad's button.
    on_scan: Reaction = None
    on_contact: Callable[[str], Reaction] | None = None
    # When the picture will next change by itself, in the screen's time.
    stale_at: int | None = None
    cues: dict[str, tuple[Hashable, Effect | None]] = field(default_factory=dict)
    # What to say aloud. A line is spoken once, when it first appears.
    lines: list[str] = field(default_factory=list)
    # What the host of a match says, before those.
    speech: Speech = field(default_factory=Speech)

    @cached_property
    def preferences(self) -> Preferences:
        return Preferences.of(self.view.settings)

    @cached_property
    def lobby(self) -> Lobby:
        return self.machine.lobby

    def cue(self, name: str, value: Hashable, effect: Effect | None) -> None:
        """Play `effect` when `value` changes to something true. Ask in every frame."""
        self.cues[name] = value, effect

    def add(self, control: Control) -> None:
        self.controls.append(control)

    def redraw_in(self, microseconds: int) -> None:
        due = self.now + self.lag + microseconds
        self.stale_at = due if self.stale_at is None else min(due, self.stale_at)

    def progress(self, name: str, value: Hashable, seconds: float) -> float:
        """From 0 to 1 over the `seconds` after `value` changes. Ask in every frame."""
        match = self.view.match
        if self.preferences.reduced_motion or (match and match.rewound):
            self.motion.finish()
        share = self.motion.age(name, value, self.now + self.lag) / seconds
        if share < 1:
            self.redraw_in(0)
        return min(1.0, share)

    def veil(self) -> None:
        """Dim all that is drawn so far, and switch off its controls and sounds."""
        self.canvas.tint(VEIL)
        self.controls.clear()
        self.lines.clear()
        self.speech = Speech()
        self.cues = {name: (value, None) for name, (value, _) in self.cues.items()}
        self.referee_buttons, self.skippable, self.on_text = (), False, None


class Scene(ABC):
    def follow(self, view: View, machine: Machine) -> Reaction:
        """Catch up with the table and the phones, before each frame. Drawing changes nothing."""
        return None

    @abstractmethod
    def draw(self, frame: Frame, area: Box) -> None:
        """Paint, and add the controls in the order that the focus should visit them."""
