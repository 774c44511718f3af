"""One random match, played by children's hands over a bad radio, against what they meant."""

from dataclasses import replace
from random import Random

from companion.games.durian.rules import actions as durian
from companion.games.durian.rules.cards import card_named
from companion.games.monkeyland.rules import actions as monkeyland
from companion.referee.inputs import UNREADABLE
from companion.referee.readers import liana_reader
from companion.sensing.signals import LIANAS, SLOT, Button
from companion.simulator.scripts.table import Table
from companion.simulator.simulation import tag_of
from tests.support.children import TRIES, Children, Derailed
from tests.support.matches import durian_action, monkeyland_action, random_header

FAULTS = ("wrong verdicts", "leaked cards", "stuck matches")
# In seconds: how long a monkey is within reach of a reader that it only passes over.
BRUSH = (0.02, 0.14)


class MonkeylandChildren(Children):
    def __init__(self, table, random):
        self._full = table.simulation.session.view.match.options["readers"] == "full"
        super().__init__(table, random, (SLOT, *LIANAS[: 9 * self._full]))
        # Whether a child has left a monkey in a wrong place, and whether a repair is on show.
        self._careless = self._repairing = False
        self.session.on_view(self._count_repair)

    def _count_repair(self, view):
        repairing = view.match.board.repair is not None
        if repairing and not self._repairing and not self._careless:
            self.counts["needless repairs"] += 1
        self._repairing = repairing

    def take_a_turn(self):
        state = self.meant.state
        action = monkeyland_action(state, self.random)
        if isinstance(action, monkeyland.Begin):
            self._seat(action.seating)
        elif isinstance(action, monkeyland.Jump) and self._full:
            self._carry(action.monkey)
        else:
            self.meant.apply(action)
            self.tap(action.monkey if isinstance(action, monkeyland.Jump) else action.token)

    def _seat(self, seating):
        for liana, monkey in enumerate(seating, start=1):
            if monkey and self._full:
                self.put(monkey, liana_reader(liana))
                self.wait(0.05, 0.3)
            elif monkey:
                self.meant.apply(monkeyland.Perch(monkey, len(self.meant.records) + 1))
                self.tap(monkey)
        self.clear_the_slot()
        self.wait(0.3, 1)
        self.meant.apply(monkeyland.Begin(seating if self._full else self.meant.state.seating))
        for _try in range(TRIES):
            self.press(Button.OK)
            if self.heard_within(2):
                return
        raise Derailed("stuck matches")

    def _touch(self, monkey, reader, seconds):
        self.put(monkey, reader)
        self.wait(*seconds)
        self.lift(monkey)

    def _carry(self, monkey):
        state, random = self.meant.state, self.random
        free, unused = liana_reader(state.free_liana), LIANAS[len(state.seating) :]
        if self.chance(0.1) and self._catch_up():
            self._change_mind(random.choice([m for m in state.seating if m]), free)
        if self.meant.state is not state:
            return
        self.lift(monkey)
        self.wait(0.1, 0.3) if self.chance(0.5) else self.wait(0.3, 1.2)
        if unused and self.chance(0.15):
            self._careless = self.chance(0.3) and self.compare()
            self._touch(monkey, random.choice(unused), (0.2, 1.5) if self._careless else BRUSH)
            self.wait(0.05, 0.3)
        self.meant.apply(monkeyland.Jump(monkey))
        for _wobble in range(random.choice((0, 0, 0, 0, 1, 2))):
            self._touch(monkey, free, (0.02, 0.1))
            self.wait(0.01, 0.1)
        self.put(monkey, free)
        self.radio.placed(free, 1)
        self.counts["landings"] += 1
        if self.chance(0.3) and not self._careless and self._only_this_is_unjudged():
            self.wait(0.25, 0.4) if self.meant.state.treat else self.wait(0.05, 0.3)
        else:
            self._catch_up()
        self._careless = False

    def _only_this_is_unjudged(self):
        unjudged = len(self.meant.records) - len(self.judged.records)
        return unjudged == 1 and not self.meant.state.winners

    def _change_mind(self, monkey, free):
        """A monkey is lifted, carried over the free liana, and put back."""
        self.lift(monkey)
        self.wait(0.1, 0.6)
        self._touch(monkey, free, BRUSH)
        self.wait(0.1, 0.6)
        self.put(monkey, liana_reader(self.meant.state.liana_of(monkey)))
        self.wait(0.1, 0.5)
        self.counts["fly-overs"] += 1

    def before_tapping_again(self):
        super().before_tapping_again()
        token = self.meant.records[-1].action
        if self._full and len(self.meant.records) - len(self.judged.records) > 1:
            self._take_back_to(len(self.meant.records) - 1)
            if self._catch_up():
                self.meant.apply(token)

    def _catch_up(self):
        """Look at the screen. Says whether it has followed, or a move had to be taken back."""
        if self.heard_within(1.2):
            return self._await_repair()
        pending = self.meant.steps[len(self.judged.records) :]
        free = liana_reader(self.judged.state.free_liana)
        if len(pending) == 1 and free in self.session.view.faults and not self._repairing:
            self.enter(pending[0].action.monkey)
            if self.heard_within(0.6):
                return self._await_repair()
        for monkey in {step.action.monkey for step in pending}:
            self.lift(monkey)
        self.wait(1.2)
        self.compare()
        self._take_back_to(len(self.judged.records))
        for liana, monkey in enumerate(self.meant.state.seating, start=1):
            if monkey and tag_of(monkey) not in self.world.spots[liana_reader(liana)].uids:
                self.put(monkey, liana_reader(liana))
        self.counts["moves made again"] += 1
        self.wait(0.6)
        self._await_repair()
        return False

    def _take_back_to(self, count):
        self.meant = type(self.meant)(self.meant.header, self.meant.records[:count])

    def _await_repair(self):
        for _look in range(100):
            if not self._repairing:
                return True
            self.wait(0.2)
        raise Derailed("stuck matches")


class DurianChildren(Children):
    def __init__(self, table, random):
        session = table.simulation.session
        self._pads = session.sensor.pads if session.view.match.options["orders"] == "pads" else ()
        super().__init__(table, random, (SLOT, *self._pads))
        # The inventory cards of this game that could not be read.
        self._unread = []
        # The answer to "Is this Cy's card?" about the card that a child is tapping now.
        self._no = None

    @property
    def _asked(self):
        return self.session.view.match.board.asked

    def compare(self):
        if self._no and self._asked and self.is_free(self._no):
            self.press(self._no, self.random.uniform(0.05, 0.3))
        state = self.judged.state
        shown = [state.held, *(order.card for order in state.orders[-1:])]
        if any(card and card.name in self._unread for card in shown):
            raise Derailed("leaked cards")
        return super().compare()

    def _next_action(self):
        state = self.meant.state
        if state.phase == "inventory":
            return state.scanned(self._unread[0])
        actions = (durian_action(state, self.random) for _try in range(1_000))
        return next(each for each in actions if getattr(each, "card", "") not in self._unread)

    def take_a_turn(self):
        state, action = self.meant.state, self._next_action()
        self.wait(0.02, 0.4)
        if self.chance(0.05):
            self.spike(self.random.choice(list(Button)))
        if isinstance(action, durian.Deal) and self.chance(0.03):
            self._leave_for_later(action.card)
            return
        side = self.random.randrange(2)
        self._no = (Button.LEFT, Button.RIGHT)[side] if state.unscanned else None
        in_one_go = state.unscanned or (self._pads and self.chance(0.8))
        if isinstance(action, durian.Draw) and in_one_go and not card_named(action.card).is_gorilla:
            action = durian.DrawAndPlace(action.card, side)
        self.meant.apply(action)
        match action:
            case durian.DrawAndPlace(card, side):
                self.tap(card, self._pads[side] if self._pads else SLOT)
            case durian.Deal(card) | durian.Draw(card):
                self.tap(card)
            case durian.Reveal():
                self.tap(self._unread.pop(0))
            case durian.Flip(order):
                self.tap(state.orders[order].card.name)
            case durian.Place(side):
                self._order((Button.LEFT, Button.RIGHT)[side])
            case durian.Ring():
                self._ring()
            case durian.NameRinger():
                self.session.send(action)
            case durian.NextGame():
                self.clear_the_slot()
                self.press(Button.OK)
        self.must_be_heard()
        self._no = None

    def heard_within(self, seconds):
        """A question is as good as a beep."""
        heard = super().heard_within(seconds)
        return heard or bool(self._no and self._asked and super().heard_within(2))

    def enter(self, entry):
        """A card is entered together with its side, unless it has been read meanwhile."""
        action = self.meant.records[-1].action
        if not isinstance(action, durian.DrawAndPlace):
            super().enter(entry)
            return
        self.wait(1)
        if not (self.compare() or self._asked):
            self.session.send(action, revision=self.session.view.revision)

    def _leave_for_later(self, card):
        """An inventory card garbles, is entered as unreadable, and then reads after all."""
        spot = self.world.spots[SLOT]
        self.clear_the_slot()
        self.wait(1)
        spot.garble_rate = 1
        self.lay(card, self.random.uniform(3, 6))
        place = self.meant.state.next_place
        self.meant.apply(durian.Deal(None))
        self._unread.append(card)
        self.enter(UNREADABLE)
        self.later(self.random.uniform(0.1, 1.4), setattr, spot, "garble_rate", 0)
        self.wait(1.5)
        if self._asked and self.chance(0.5):
            self._say_whose(card, place)
        self.clear_the_slot()
        self.wait(1)
        if self._asked:
            self._say_whose(card, place)

    def _say_whose(self, card, place):
        """If the card is lifted meanwhile, the question is gone, and the card stays unknown."""
        self.wait(self.press(Button.OK) + 0.7)
        seat = self.session.view.match.board.game.seat_at(place)
        if self._asked:
            self.session.send(durian.Identify(seat))
            self.wait(0.1)
        if place not in self.judged.state.unscanned:
            self.meant.apply(durian.Identify(seat, card))
            self._unread.remove(card)

    def _order(self, button):
        """The next child may lay a card on the slot before this one has pressed."""
        hurried = self.meant.state.phase == "draw" and not self._unread and self.chance(0.2)
        following = hurried and self._next_action()
        if isinstance(following, durian.Draw):
            self.meant.apply(following)
            self.clear_the_slot()
            while not self.is_free(button):
                self.wait(0.1)
            self.tap(following.card, meanwhile=lambda seconds: self.press(button, seconds / 2))
        else:
            self.press(button)

    def _ring(self):
        """Another child's press may be on its way, and a third may ring as well."""
        rung_in = self.press(Button.BELL)
        if self.chance(0.3):
            late = self.random.choice((Button.LEFT, Button.RIGHT, Button.OK))
            if self.is_free(late):
                self.press(late, rung_in + self.random.uniform(0.01, 0.45))
        self.wait(rung_in + 0.6, rung_in + 1)


def human_soak(seed, via="mock"):
    """The counts of one match."""
    game, children = [("monkeyland", MonkeylandChildren), ("durian", DurianChildren)][seed % 2]
    random = Random(seed)
    with Table(via=via) as table:
        header = random_header(game, random)
        if game == "durian":
            orders = random.choice(("buttons", "pads"))
            header = replace(header, options={**header.options, "orders": orders})
        table.begin(header)
        return children(table, random).play()
