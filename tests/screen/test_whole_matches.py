"""From the menu to a rematch, by each kind of input alone."""

from random import Random

import pygame
import pytest

from companion.games.durian.rules.actions import Flip


class Mouse:
    def __init__(self, people):
        self.people = people

    def use(self, name):
        self.people.click(name)

    def choose_side(self, side):
        self.use(side)

    def choose(self, kind, index):
        self.use(f"{kind}-{index}")

    def skip(self):
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(200, 200), button=1))
        self.people.wait()


class Buttons(Mouse):
    def push(self, button):
        self.people.press(button)

    def use(self, name):
        self.people.let_the_monkey_land(name)
        stops = [name for name, control in self.people.controls.items() if control.focusable]
        focused = self.people.app.focus.control
        steps = stops.index(name) - (stops.index(focused.name) if focused else -1)
        for _ in range(abs(steps)):
            self.push("right" if steps > 0 else "left")
        self.push("ok")

    def choose_side(self, side):
        self.push(side)

    def choose(self, kind, index):
        for _ in range(30):
            if self.people.match.board.cursor != index:
                self.push("left")
        self.push("ok")

    def skip(self):
        self.push("ok")


class Keyboard(Buttons):
    def push(self, button):
        keys = {"left": pygame.K_LEFT, "right": pygame.K_RIGHT, "ok": pygame.K_RETURN}
        self.people.key(keys[button])


@pytest.fixture(params=[Mouse, Keyboard, Buttons])
def hands(request, sit):
    return request.param(sit())


@pytest.mark.slow
def test_monkeyland(hands):
    people = hands.people
    for name in ("monkeyland", "join-frog", "options", "first", "done", "play", "mix", "ok"):
        hands.use(name)
    assert [player.name for player in people.match.players] == ["Toucan", "Tiger", "Frog"]
    assert (people.match.phase, people.match.turn) == ("move", 1)

    remembered = {}
    for _ in range(40):
        if people.match.winners:
            break
        game = people.game
        known = [liana for liana, fruit in remembered.items() if fruit == game.treat]
        liana = (known or sorted(people.match.board.occupied - remembered.keys()))[0]
        hands.use(f"liana-{liana}")
        remembered.pop(liana, None)
        remembered[game.free_liana] = people.match.board.shown_fruit
    assert sum(people.match.scores) == 18

    people.wait(3)
    hands.use("ok")
    assert (people.match.phase, people.match.scores) == ("setup", (0, 0, 0))


@pytest.mark.slow
def test_durian(hands):
    people, random, phases = hands.people, Random(3), set()
    for name in ("durian", "play"):
        hands.use(name)
    for _ in range(200):
        phase, game = people.match.phase, people.game
        phases.add(phase)
        if people.app.frame.skippable:
            hands.skip()
        elif phase == "deal":
            people.wait(2)
        elif phase == "draw":
            hands.use("bell" if len(game.orders) >= 14 * (len(game.checks) % 2) else "pile")
        elif phase == "side":
            side = random.choice(["left", "right"])
            hands.choose_side(side)
            assert people.game.orders[-1].side == (side == "right")
        elif phase == "flip":
            flip = next(offer for offer in people.match.offers if isinstance(offer, Flip))
            hands.choose("order", flip.order)
            assert people.game.orders[flip.order].flipped_by is not None
        elif phase == "ringer":
            hands.choose("seat", 1)
            assert people.game.check.penalised == 1
        elif phase == "next-game":
            hands.use("ok")
        else:
            break
    assert people.match.winners
    assert phases >= {"side", "flip", "ringer", "next-game"}

    hands.use("ok")
    assert people.match.scores == (0, 0)
