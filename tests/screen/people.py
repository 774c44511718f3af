"""People in front of the real event loop, at a simulated table on a simulated clock."""

from dataclasses import replace
from typing import NamedTuple

import pygame
from pygame.event import Event, post

from companion.core.clock import SECOND, microseconds
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.screen.app import App, Machine, Opening
from companion.sensing.signals import SLOT, Button
from companion.session.commands import Start
from companion.simulator.autoplay import Hands
from companion.simulator.simulation import Simulation, tag_of
from companion.sound.voices import Voices

SMALLEST = (800, 480)


class RealWiring:
    """The session, passed off as one with real readers."""

    def __init__(self, session):
        self._session = session

    def __getattr__(self, name):
        return getattr(self._session, name)

    @property
    def view(self):
        return replace(self._session.view, simulated=False)


class Entry(NamedTuple):
    at: int
    call: str
    value: object


class Ears:
    """In place of the speaker. Its diary has all that could be heard, or could change when."""

    volume = 1
    output = ""
    outputs = ()

    def __init__(self, now=lambda: 0):
        self.diary, self._now, self._told = [], now, 0
        self.expected, self._tension = [], None
        # The lines that a slow voice has not recorded yet.
        self.missing = set()
        self.voices = Voices()

    @property
    def tension(self):
        return self._tension

    @tension.setter
    def tension(self, tension):
        if tension != self._tension:
            self._tension = tension
            self._note("tension", tension)

    def play(self, effect):
        self._note("play", effect)

    def say(self, text):
        self._note("say", text)

    def is_ready(self, text):
        return text not in self.missing

    def expect(self, lines):
        self.expected = [wordings[0] for wordings in lines]
        self._note("expect", lines)

    def hush(self):
        self._note("hush", None)

    def entries(self):
        """Those since the last call of this, or of `news`."""
        entries, self._told = self.diary[self._told :], len(self.diary)
        return entries

    def news(self):
        """Only the effects and sentences."""
        return [entry.value for entry in self.entries() if entry.call in ("play", "say")]

    def _note(self, call, value):
        self.diary.append(Entry(self._now(), call, value))


class People:
    def __init__(
        self,
        window,
        game=None,
        *,
        players="AB",
        options=None,
        real=False,
        simulation=None,
        opening=None,
        speaker=None,
        **machine,
    ):
        """With a game, a match is under way. Without, the menu is up."""
        self.window = window
        self.simulation = simulation or Simulation()
        self.link = RealWiring(self.simulation.session) if real else self.simulation.session
        if not real:
            Hands(self.simulation)
        if game:
            self.link.send(
                Start(make_header(GAMES[game], [*map(Player, players)], options, seed=7))
            )
            self.simulation.wait(microseconds(4))
        opening = opening or Opening("match" if game else "menu")
        self.ears = speaker or Ears(lambda: self.simulation.clock.now)
        self.app = App(
            self.link, self.simulation.sets, window, self.ears, opening, Machine(**machine)
        )

    @property
    def match(self):
        return self.link.view.match

    @property
    def game(self):
        return self.match.board.game

    @property
    def controls(self):
        return {control.name: control for control in self.app.frame.controls}

    @property
    def lines(self):
        """What the present frame has to say, each line in its first wording."""
        frame = self.app.frame
        return [*(line.wordings[0] for line in frame.speech.lines), *frame.lines]

    @property
    def pixels(self):
        return pygame.image.tobytes(self.window.get_surface(), "RGB")

    def wait(self, seconds=0.6):
        self.app.step()
        self.simulation.wait(microseconds(seconds))
        self.app.step()

    def watch_the_show(self):
        self.wait(self.link.view.until_reveal(self.link.clock.now) / SECOND + 0.6)

    def place_of(self, name):
        return self.app.frame.canvas.rect(self.controls[name].box).center

    def mouse(self, kind, name):
        post(Event(kind, pos=self.place_of(name), button=pygame.BUTTON_LEFT))

    def let_the_monkey_land(self, name):
        """Before a touch on a liana, as the next cannot jump until then."""
        if name.startswith("liana-") and not self.controls[name].reaction:
            self.wait(0.8)

    def click(self, *names):
        for name in names:
            self.let_the_monkey_land(name)
            self.mouse(pygame.MOUSEBUTTONDOWN, name)
            self.mouse(pygame.MOUSEBUTTONUP, name)
            self.wait()

    def drag(self, name, place):
        self.let_the_monkey_land(name)
        self.mouse(pygame.MOUSEBUTTONDOWN, name)
        post(Event(pygame.MOUSEMOTION, pos=place))
        post(Event(pygame.MOUSEBUTTONUP, pos=place, button=pygame.BUTTON_LEFT))
        self.wait()

    def key(self, key):
        post(Event(pygame.KEYDOWN, key=key, mod=0))
        post(Event(pygame.KEYUP, key=key, mod=0))
        self.wait()

    def type(self, text):
        post(Event(pygame.TEXTINPUT, text=text))
        self.wait()

    def press(self, button):
        self.simulation.press(Button(button))
        self.simulation.wait(microseconds(0.1))
        self.wait()

    def put(self, piece, reader):
        self.simulation.world.put(tag_of(piece), reader)
        self.simulation.disturb()
        self.wait()

    def tap(self, piece):
        self.put(piece, SLOT)
        self.simulation.world.lift(tag_of(piece))
        self.simulation.disturb()
        self.wait()
