"""One table, the real screen in front of it, and the steps that people can take there."""

from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pygame
from pygame.event import Event, post

from companion.classroom.robots import ROBOTS
from companion.core.clock import microseconds
from companion.core.game import shuffled
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.referee.inputs import UNREADABLE, Enter
from companion.screen import Canvas
from companion.screen.app import App, Machine, Opening
from companion.screen.display import open_window
from companion.screen.paint.turning import turned_point, turned_size
from companion.sensing.signals import SLOT, Button
from companion.session.commands import Start
from companion.simulator.autoplay import Hands
from companion.simulator.simulation import Simulation, tag_of
from tests.random_play.phones import Phones
from tests.screen.people import SMALLEST, Ears
from tests.support.matches import NAMES

TABLES = {
    "simulated": {"wiring": "simulated"},
    "full": {"wiring": "spi"},
    "one reader": {"wiring": "spi", "readers": (SLOT,)},
    "typing": {"wiring": "keyboard", "via": "keyboard", "readers": (SLOT,)},
    "two readers": {"wiring": "spi", "readers": (SLOT, "pad-right")},
}


class Setting(NamedTuple):
    table: str
    game: str
    seed: int
    # Every so-manyth piece begins with no tag that the table knows. With 0, none does.
    untagged: int = 0
    phones: bool = False
    # A class plays, and its pupils answer on the phones.
    lesson: bool = False

    @classmethod
    def number(cls, seed):
        """Any ten in a row have each game at each table."""
        table, game = list(TABLES)[seed % 5], ("monkeyland", "durian")[seed % 2]
        untagged = 0 if table == "simulated" else (0, 0, 0, 0, 1, 2, 1)[seed % 7]
        lesson = seed % 9 == 8
        return cls(table, game, seed, untagged, lesson or seed % 4 == 1, lesson)


class Tracing(Canvas):
    """Notes what is drawn, and spends no time on pixels."""

    def __init__(self, surface, over=None, panels=0, rotation=0):
        super().__init__(surface, None, panels, rotation)
        self.drawn = []

    def _trace(self, *args, **kwargs):
        self.drawn.append((args, kwargs))

    backdrop = tint = panel = plaque = picture = text = qr_code = ring = arrow = _trace


@cache
def _window():
    return open_window(SMALLEST, fullscreen=False)


def close_window():
    _window().destroy()
    _window.cache_clear()
    pygame.display.quit()


def _header(setting, view):
    random, game = Random(setting.seed), GAMES[setting.game]
    asked = [option for option in game.options if option.title]
    options = {option.key: random.choice(list(option.words)) for option in asked}
    if setting.game == "monkeyland":
        level, slips = str(random.randint(1, 12)), random.choice(("auto", "2"))
        options |= random.choice(({}, {"slips": slips}, {"adventure": level}))
    options |= game.wired_options(view.readers)
    if "orders" in options and (view.simulated or not view.pads):
        options["orders"] = "buttons"
    count = random.choice([n for n in (2, 2, 3, 3, 4, 7) if n in game.player_counts])
    people = random.choice((count, count, count, count - 1, 1))
    if setting.lesson and game.class_opponents:
        people = 1
    kinds = ["" if n < people else random.choice([*ROBOTS[game].kinds]) for n in range(count)]
    players = [
        Player(name, robot=kind, helped=random.random() < 0.2)
        for name, kind in zip(NAMES, kinds, strict=False)
    ]
    clock = random.choice(("default", "default", 10, None))
    header = make_header(game, players, options, turn_seconds=clock, seed=setting.seed)
    return replace(header, lesson=setting.lesson or (people == 1 and random.random() < 0.3))


class Evening:
    """A step is the name of a method below, and its arguments.

    With `swapped`, those two pieces take each other's place in every step and every shuffle.
    Two fruits do so in the deal of the monkeys' tastes.
    """

    def __init__(self, setting, swapped=()):
        self.setting = setting
        self._twin_of = dict(zip(swapped, reversed(swapped), strict=True))
        self._patches = ExitStack()
        self._patches.enter_context(patch("companion.screen.app.Canvas", Tracing))
        self._patches.enter_context(patch("companion.screen.lineup.randbits", lambda bits: 7))
        saving = "companion.screen.scenes.review.save_in_documents"
        self._patches.enter_context(patch(saving, lambda review: "review.html"))
        for game in GAMES.values():
            self._patches.enter_context(patch(f"{game.package}.dealer.shuffled", self._shuffled))
        tastes = "companion.games.monkeyland.rules.state.shuffled"
        self._patches.enter_context(patch(tastes, self._shuffled))
        self.phones = Phones(self, self._patches) if setting.phones else None
        self.ears = Ears()
        # Called with each view that the session publishes.
        self.watchers = []
        self.taken = []
        # The inventory cards that the table was not told, each with its game and its place.
        self._unread = {}
        enrolled = not setting.untagged
        self.simulation = Simulation(seed=setting.seed, enrolled=enrolled, **TABLES[setting.table])
        pieces = self.simulation.sets.all_pieces
        self._stickers = {piece: tag_of(piece) for piece in pieces}
        untagged = () if enrolled else pieces[:: setting.untagged]
        self.session.journal.assign({p: tag_of(p) for p in pieces if p not in untagged})
        self.session.send(Start(_header(setting, self.session.view)))
        self.simulation.wait(0)
        self._switch_on()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._patches.close()
        self.simulation.close()

    @property
    def session(self):
        return self.simulation.session

    @property
    def scene(self):
        return type(self.app._scenes[-1]).__name__

    @property
    def controls(self):
        return {control.name: control for control in self.app.frame.controls}

    @property
    def stickers(self):
        """Each piece's UID. Whatever the table has been taught is taken to be true."""
        stickers = self._stickers
        for uid, piece in self.session.journal.tags.items():
            if stickers[piece] != uid:
                owner = next(other for other in stickers if stickers[other] == uid)
                stickers[owner], stickers[piece] = stickers[piece], uid
        return stickers

    def piece_with(self, uid):
        return next(piece for piece, sticker in self.stickers.items() if sticker == uid)

    @property
    def deal(self):
        """Tells one game of Durian from another."""
        state = self.session.referee.state
        finished = len(state.checks) - (state.check in state.checks[-1:])
        return self.session.view.match_key.partition("/")[0], finished + state.voided

    @property
    def left_for_later(self):
        """The cards that players hold, and that the table does not know yet."""
        inventory = getattr(self.session.referee.state, "inventory", ())
        self._unread = {
            card: (deal, place)
            for card, (deal, place) in self._unread.items()
            if inventory[place : place + 1] == (None,) and deal == self.deal
        }
        return [*self._unread]

    def _shuffled(self, names, seed):
        return [self._twin_of.get(name, name) for name in shuffled(names, seed)]

    def _switch_on(self):
        if self.session.view.simulated:
            Hands(self.simulation)
        self.session.on_view(lambda view: [watcher(view) for watcher in self.watchers])
        window, types = _window(), self.setting.table == "typing"
        pygame.event.clear()
        opening, sets = Opening("match", seed=self.setting.seed), self.simulation.sets
        machine = Machine(slot_types=types, phones=self.phones and self.phones.switch_on())
        self.app = App(self.session, sets, window, self.ears, opening, machine)

    def do(self, step):
        verb, *arguments = step
        getattr(self, verb)(*(self._twin_of.get(each, each) for each in arguments))

    def wait(self, seconds):
        self.app.step()
        self.simulation.wait(microseconds(seconds))
        self.app.step()

    def _changed(self, seconds):
        self.simulation.disturb()
        self.wait(seconds)

    def put(self, piece, reader, then=0.3):
        self.simulation.world.put(self.stickers[piece], reader)
        self._changed(then)

    def lift(self, piece, then=0.1):
        self.simulation.world.lift(self.stickers[piece])
        self._changed(then)

    def tap(self, piece, reader=SLOT, seconds=0.2):
        self.put(piece, reader, seconds)
        self.lift(piece)

    def leave_for_later(self, card):
        """It is the next seat's inventory, and the table is told that it will not read."""
        state = self.session.referee.state
        if state.phase == "deal" and card in state.pile and not self.session.view.match.paused:
            self._unread[card] = self.deal, state.next_place
            self.session.send(Enter(UNREADABLE))
        self.wait(0.3)

    def press(self, button, then=0.6):
        self.simulation.press(Button(button))
        self.wait(0.02)
        self.wait(then)

    def touch(self, name, times=1, then=0.6):
        """Every touch lands where the first did, whatever has come to lie there."""
        if control := self.controls.get(name):
            canvas, rotation = self.app.frame.canvas, self.app.frame.preferences.rotation
            upright = turned_size(canvas.surface.size, rotation)
            place = turned_point(canvas.rect(control.box).center, upright, rotation)
            for _touch in range(times):
                post(Event(pygame.MOUSEBUTTONDOWN, pos=place, button=pygame.BUTTON_LEFT))
                self.app.step()
                post(Event(pygame.MOUSEBUTTONUP, pos=place, button=pygame.BUTTON_LEFT))
                self.wait(0.15)
        self.wait(then)

    def phone(self, *step):
        self.phones.do(*step)
        self.wait(0.3)

    def pupil(self, *answer):
        self.phones.answer(*answer)
        self.wait(0.1)

    def key(self, name):
        key, place = pygame.key.key_code(name), getattr(pygame, f"KSCAN_{name.upper()}")
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            post(Event(kind, key=key, scancode=place, mod=0))
        self.wait(0.6)

    def unplug(self, reader):
        self.simulation.world.spots[reader].unplug()
        self._changed(0.3)

    def garble(self, reader):
        self.simulation.world.spots[reader].garble_rate = 1
        self._changed(0.3)

    def muffle(self, reader):
        self.simulation.world.spots[reader].miss_rate = 1
        self._changed(0.3)

    def mend_readers(self):
        for spot in self.simulation.world.spots.values():
            spot.mend()
        self._changed(0.8)

    def power_cut(self):
        if self.session.view.simulated:  # Its pieces are gone with the program.
            self.simulation.world.spots[SLOT].clear()
        self.simulation.power_cut()
        self._switch_on()
        self.wait(0.1)
