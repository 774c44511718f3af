"""The event loop. It draws when something has changed, and otherwise sleeps."""

import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

import pygame
from pygame.event import Event

from companion.core.clock import SECOND, never_held
from companion.core.game import Game
from companion.core.offers import Offer
from companion.core.options import Options
from companion.core.sets import Sets
from companion.core.words import language_in, speaking
from companion.referee.inputs import Enter, Press
from companion.referee.match_view import MatchView
from companion.screen import Canvas, Frame, Go, Machine, Open, Reaction, Scene
from companion.screen.announcer import Announcer
from companion.screen.buttons import WIRED_PRESS
from companion.screen.compose import compose
from companion.screen.display import has_display, open_window
from companion.screen.focus import Focus
from companion.screen.input_handler import INPUT, InputHandler, asks_for_terminal
from companion.screen.motion import Motion
from companion.screen.plug_ins import PlugIns
from companion.screen.preferences import FULLSCREEN, MUTED, Preferences
from companion.screen.scans import REACTION
from companion.screen.scenes.connect import offer_a_tapped_reader
from companion.screen.scenes.enrolment import TagsScene
from companion.screen.scenes.leaving import ShutdownScene
from companion.screen.scenes.lineup import LineupScene
from companion.screen.scenes.match import MatchScene
from companion.screen.scenes.menu import MenuScene, unfinished
from companion.screen.scenes.welcome import WelcomeScene
from companion.sensing.signals import Button, WiredPress
from companion.session.commands import Command, Remember, Start, ThisIs, ThisWas
from companion.session.view import Link, View
from companion.sound.speaker import Speaker

__all__ = ["App", "Machine", "Opening", "has_display", "run"]

WINDOW = (1280, 720)
FRAME_TIME = SECOND // 60
# How often to look for input. `pygame.event.wait` looks every millisecond, which costs more.
LONGEST_WAIT = SECOND // 100
# In seconds. Drawing with no real pause, as during a drag, keeps every other thread from the GIL.
PAUSE_BETWEEN_STEPS = 0.001
_WINDOW_CHANGES = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED)


@dataclass(frozen=True, slots=True)
class Opening:
    """Where the screen starts. `game` preselects one in the menu, or narrows enrolment to it."""

    scene: Literal["menu", "match", "enrolment"] = "menu"
    game: Game | None = None
    # Why the computer is still on, after it was asked to shut down.
    failure: str | None = None
    # For that game's line-up: robots to play against, class mode, and options.
    robots: tuple[str, ...] = ()
    lesson: bool = False
    options: Options | None = None
    # Deals every match that a line-up starts, so that a class can play the same one again.
    seed: int | None = None


class App:
    def __init__(
        self,
        link: Link,
        sets: Sets,
        window: pygame.Window,
        speaker: Speaker,
        opening: Opening,
        machine: Machine,
    ) -> None:
        self.running = True
        self.shutting_down = False
        self._link, self._sets, self._window = link, sets, window
        self._clock = never_held(link.clock)
        self._machine = machine._replace(voices=speaker.voices, outputs=speaker.outputs)
        self._speaker, self._seed = speaker, opening.seed
        self._announcer = Announcer(speaker)
        with speaking(language_in(link.view.settings)):
            self._scenes = _opening_scenes(opening, link)
        self.focus = Focus(visible=opening.scene != "match")
        self._input = InputHandler(self.focus, self._clock)
        self._plug_ins = PlugIns(link)
        self._motion = Motion()
        # What the window shows.
        self._painted: Canvas | None = None
        pygame.mouse.set_visible(not machine.kiosk)
        self._wake_up = threading.Event()
        link.on_view(lambda view: self._wake_up.set())
        link.on_button(self._take_press)
        # The frame on show. Input is judged by it, since it is what people saw.
        self.frame = self._draw()

    def step(self, *, wait: bool = False) -> None:
        """Handle the pending events, and draw if that or the time has changed the picture."""
        if wait and not self._plug_ins.mid_scan:
            self._wake_up.wait(min(self._next_frame_in(), LONGEST_WAIT) / SECOND)
            self._wake_up.clear()
        changed = False
        for event in self._plug_ins.events(lambda: self.frame):
            if event.type == pygame.QUIT:
                self.running = False
            elif event.type == REACTION:
                self._do(event.reaction)
                self.frame = self._draw()
            elif event.type == pygame.MOUSEMOTION:
                self._show_pointer(event)
                self._input.handle(event, self.frame)
                changed |= self._input.dragged is not None
            elif event.type in INPUT:
                at = event.at if event.type == WIRED_PRESS else None
                self._do(self._shortcut(event) or self._input.handle(event, self.frame), at)
                self.frame = self._draw()
            elif event.type in _WINDOW_CHANGES:
                changed = True
                self.frame.canvas.forget_surface()
        if (outputs := self._speaker.outputs) != self._machine.outputs:
            changed, self._machine = True, self._machine._replace(outputs=outputs)
        changed |= self._lobby != self._machine.lobby
        changed |= self._input.buttons.point_at_menu(self.frame.view) != self.frame.at_menu
        if changed or self._next_frame_in() <= 0 or self.frame.view != self._link.view:
            self.frame = self._draw()

    def _show_pointer(self, motion: Event) -> None:
        """Only a real mouse move shows it: not a touch, nor a window opening under the mouse."""
        if self._machine.kiosk and not motion.touch and any(motion.rel):
            pygame.mouse.set_visible(True)

    def _shortcut(self, event: Event) -> Reaction:
        """The keys that belong to no control. Outside a match, a letter may be part of a name."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_m and isinstance(self._scenes[-1], MatchScene):
            return Remember(MUTED, not self.frame.preferences.muted)
        if self._machine.kiosk and asks_for_terminal(event):
            return Go.QUIT
        return Go.FULLSCREEN if key == pygame.K_F11 and not self._machine.kiosk else None

    def _next_frame_in(self) -> float:
        if self.frame.stale_at is None:
            return inf
        drawn_at = self.frame.now + self.frame.lag
        return max(self.frame.stale_at, drawn_at + FRAME_TIME) - self._clock.now

    def _take_press(
        self, press: WiredPress, match: MatchView[object] | None, revision: int
    ) -> bool:
        """Called in the session's thread."""
        taken = self._input.buttons.take(press, match, revision)
        self._wake_up.set()
        return taken

    def _draw(self) -> Frame:
        view, now = self._link.view, self._link.clock.now
        chosen = Preferences.of(view.settings)
        with speaking(chosen.language):
            return self._show(view, now, chosen.rotation)

    def _show(self, view: View, now: int, rotation: int) -> Frame:
        self._lobby = self._machine.lobby
        while reaction := self._follow(view):
            self._do(reaction)
        if self._machine.phones:
            lineups = (s.for_phones() for s in self._scenes if isinstance(s, LineupScene))
            self._machine.phones.show_lineup(next(lineups, None))
        frame = Frame(
            Canvas(self._window.get_surface(), self._painted, view.panels, rotation),
            view,
            now,
            self._sets,
            self._motion,
            self._machine,
            held=self._input.held,
            dragged=self._input.dragged,
            at_menu=self._input.buttons.point_at_menu(view),
            seat_view=self._link.seat_view,
            lag=self._clock.now - now,
        )
        compose(frame, self._scenes[-1])
        self._input.follow(frame)
        self._input.draw(frame)
        self._plug_ins.draw(frame)
        if frame.canvas.paint():
            self._window.flip()
        self._painted = frame.canvas
        self._announcer.follow(frame)
        return frame

    def _follow(self, view: View) -> Reaction:
        scene, machine = self._scenes[-1], self._machine
        is_first = isinstance(scene, MenuScene | LineupScene)
        return scene.follow(view, machine) or offer_a_tapped_reader(scene, is_first, view, machine)

    def _do(self, reaction: Reaction, at: int | None = None) -> None:
        if isinstance(reaction, tuple):
            for part in reaction:
                self._do(part, at)
        elif reaction is Go.FULLSCREEN:
            self._fill_screen(not self._machine.fullscreen)
        elif isinstance(reaction, Open | Go):
            self._go(reaction)
        elif callable(reaction):
            with speaking(language_in(self._link.view.settings)):
                self._do(reaction(), at)
        elif isinstance(reaction, Start) and self._seed is not None:
            self._link.send(Start(replace(reaction.header, seed=self._seed)), at=at)
        elif reaction is not None:
            revision = self.frame.view.revision if _answers_a_prompt(reaction) else None
            self._link.send(reaction, at=at, revision=revision)

    def _fill_screen(self, full: bool) -> None:
        with suppress(pygame.error):  # Some displays have only the one mode.
            if full:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
            self._machine = self._machine._replace(fullscreen=full)
            self.frame.canvas.forget_surface()
            self._link.send(Remember(FULLSCREEN, full))

    def _go(self, where: Open | Go) -> None:
        self._input.enter_scene()
        if isinstance(where, Open):
            self._scenes.append(where.scene)
        elif where is Go.BACK:
            self._scenes.pop()
        elif where is Go.HOME:
            del self._scenes[1:]
        elif where is Go.LINE_UP:
            view = self.frame.view
            self._scenes[1:] = [LineupScene.after(view.match, view)] if view.match else []
        else:
            self.running, self.shutting_down = False, where is Go.SHUT_DOWN


def _answers_a_prompt(command: Command) -> bool:
    """Such a command is void once the match has moved on, so a double tap counts once."""
    if isinstance(command, Press):
        return command.button not in (Button.BELL, Button.UNDO)
    return isinstance(command, Enter | Offer | ThisIs | ThisWas)


def _opening_scenes(opening: Opening, link: Link) -> list[Scene]:
    menu = MenuScene(opening.game)
    if opening.failure:
        return [menu, ShutdownScene(opening.failure)]
    if opening.scene == "match":
        return [menu, MatchScene()]
    if opening.scene == "enrolment":
        return [menu, TagsScene(opening.game)]
    asked = opening.robots, opening.lesson, opening.options
    if opening.game and any(asked):
        return [menu, LineupScene(opening.game, link.view, *asked)]
    is_new = not (link.view.simulated or link.view.enrolled or link.view.match)
    if is_new and (opening.game is None or opening.game.untagged):
        return [menu, WelcomeScene()]
    if opening.game and not unfinished(link.view):
        return [menu, LineupScene(opening.game, link.view)]
    return [menu]


def run(link: Link, sets: Sets, opening: Opening, machine: Machine) -> bool:
    """Show the screen, in the main thread. Returns whether to shut the computer down."""
    full = machine.fullscreen or machine.kiosk or link.view.settings.get(FULLSCREEN) is True
    window = open_window(WINDOW, full)
    try:
        with closing(Speaker(machine.data_folder)) as speaker:
            app = App(link, sets, window, speaker, opening, machine._replace(fullscreen=full))
            while app.running and not link.failed:
                app.step(wait=True)
                time.sleep(PAUSE_BETWEEN_STEPS)
            return app.shutting_down
    finally:
        window.destroy()
        pygame.display.quit()
