"""One frame: what a scene may read, and the controls and sounds that it adds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property

from companion.art.colours import VEIL
from companion.core.sets import Sets
from companion.referee.match_view import MatchView
from companion.screen.controls import Control
from companion.screen.motion import Motion
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import Canvas
from companion.screen.preferences import Machine, Preferences
from companion.screen.reactions import Reaction
from companion.sensing.signals import Button
from companion.session.phones import Lobby
from companion.session.view import View
from companion.sound.effects import Effect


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
    # In place of the table: the reaction to a typed scan, and to a key or a game pad's button.
    on_scan: Reaction = None
    on_contact: Callable[[str], Reaction] | None = None
    # When the picture will next change by itself, in the screen's time.
    stale_at: int | None = None
    cues: dict[str, tuple[Hashable, Effect | None]] = field(default_factory=dict)
    # What to say aloud. A line is spoken once, when it first appears.
    lines: list[str] = field(default_factory=list)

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
        self.cues = {name: (value, None) for name, (value, _) in self.cues.items()}
        self.referee_buttons, self.skippable, self.on_text = (), False, None


class Scene(ABC):
    def follow(self, view: View, machine: Machine) -> Reaction:
        """Catch up with the table and the phones, before each frame. Drawing changes nothing."""
        return None

    @abstractmethod
    def draw(self, frame: Frame, area: Box) -> None:
        """Paint, and add the controls in the order that the focus should visit them."""
