"""Hands that move as children's do. They keep their own record of what they meant.

They tap again when no beep comes, and enter a piece by hand when the screen shows a dead reader.
After a landing they may go straight on, without a look at the screen.
"""

from collections import Counter
from functools import partial
from math import exp, log

from companion.core.clock import SECOND, microseconds
from companion.core.match import Match
from companion.referee.inputs import Enter
from companion.sensing.signals import SLOT, Button
from companion.simulator.simulation import tag_of
from tests.support.bad_radio import BadRadio

# In seconds.
TAP, PROMISED_TAP = (0.1, 3), 0.15
PATIENCE = 0.6
TRIES = 12


class Derailed(Exception):
    """The table's match is no longer the one that was meant. The argument names the count."""


class Children:
    """A game's children give `take_a_turn`."""

    def __init__(self, table, random, readers):
        self.simulation, self.random = table.simulation, random
        self.session, self.world = self.simulation.session, self.simulation.world
        self.judged = self.session.referee.match
        self.meant = Match(self.judged.header)
        self.counts = Counter()
        self.radio = BadRadio(self.simulation, random, readers)
        self._checked = 0
        # The latest piece to be tapped, and when it is lifted. When each button is let go.
        self._tapped, self._lifted_at = None, 0
        self._let_go_at = dict.fromkeys(Button, 0)

    def play(self):
        try:
            while not self.meant.state.winners:
                self.take_a_turn()
            self.wait(2)
            self.compare()
        except Derailed as why:
            self.counts[why.args[0]] += 1
        self.counts.update(matches=1, actions=len(self.judged.records))
        return self.counts

    def chance(self, share):
        return self.random.random() < share

    def wait(self, least, most=None):
        self.simulation.wait(microseconds(self.random.uniform(least, most or least)))

    def later(self, seconds, work, *arguments):
        self.simulation.after(microseconds(seconds), partial(work, *arguments))

    def wait_until(self, moment):
        self.simulation.advance(moment)

    def compare(self):
        """Whether the table has judged all that was meant. It must have judged nothing else."""
        judged, meant = self.judged.records, self.meant.records
        for n in range(self._checked, len(judged)):
            if n >= len(meant) or judged[n].action != meant[n].action:
                raise Derailed("wrong verdicts")
        self._checked = len(judged)
        return len(judged) == len(meant)

    def heard_within(self, seconds):
        until = self.simulation.clock.now + microseconds(seconds)
        while not (heard := self.compare()) and self.simulation.clock.now < until:
            self.simulation.wait(microseconds(0.05))
        return heard

    def must_be_heard(self):
        if not self.heard_within(2):
            raise Derailed("stuck matches")

    def put(self, piece, reader):
        self.world.put(tag_of(piece), reader)
        self.simulation.disturb()

    def lift(self, piece):
        self.world.lift(tag_of(piece))
        self.simulation.disturb()

    def enter(self, entry):
        """On the screen, which drops an entry if the match has moved on since it was begun."""
        revision = self.session.view.revision
        self.wait(0.3, 1.5)
        self.session.send(Enter(entry), revision=revision)
        self.counts["entries by hand"] += 1

    def clear_the_slot(self):
        self.wait_until(self._lifted_at)

    def lay(self, piece, seconds, reader=SLOT):
        """The last piece may still be leaving. The same one comes again only after a breath."""
        gap = self.random.uniform(*((1, 1.5) if piece == self._tapped else (-0.05, 0.3)))
        self.wait_until(self._lifted_at + microseconds(gap))
        self.put(piece, reader)
        self.radio.placed(reader, seconds)
        self._tapped, self._lifted_at = piece, self.simulation.clock.now + microseconds(seconds)
        self.later(seconds, self.lift, piece)

    def tap(self, piece, reader=SLOT, meanwhile=None):
        """Until it is heard. Another child may go on while the piece still lies there."""
        for _try in range(TRIES):
            while reader != SLOT and reader in self.session.view.faults:
                self.wait(0.5)
            if reader in self.session.view.faults:
                self.lay(piece, self.random.uniform(2, 5), reader)
                if meanwhile:
                    meanwhile(0.1)
                self.wait(0.2)
                if not self.compare():
                    self.enter(piece)
                heard = self.heard_within(PATIENCE)
            else:
                seconds = exp(self.random.uniform(*map(log, TAP)))
                self.lay(piece, seconds, reader)
                if meanwhile:
                    meanwhile(seconds)
                heard = self._count_tap(seconds, self.world.spots[reader])
            if heard:
                return
            self.before_tapping_again()
            if self.compare():
                return
            meanwhile = None
        raise Derailed("stuck matches")

    def before_tapping_again(self):
        self.clear_the_slot()

    def _count_tap(self, seconds, spot):
        power_cycles = spot.power_cycles
        heard = self.heard_within(seconds + PATIENCE)
        if not heard and (not spot.plugged or spot.power_cycles != power_cycles):
            self.counts["taps on a dying reader"] += 1
        elif seconds >= PROMISED_TAP:
            self.counts.update({"taps": 1, "lost taps": not heard})
        return heard

    def is_free(self, button):
        return self.simulation.clock.now > self._let_go_at[button] + microseconds(0.3)

    def spike(self, button):
        if self.is_free(button):
            self.simulation.pulse(button, self.random.randrange(5, 95))

    def press(self, button, after=0.0):
        """It is held while play goes on. A worn contact breaks once in the middle."""
        now = self.simulation.clock.now
        after = max(after, (self._let_go_at[button] - now) / SECOND + 0.3)
        held = self.random.uniform(*((0.001, 0.01) if button is Button.BELL else (0.05, 0.6)))
        closings = [(after, held)]
        if self.chance(0.1):
            closings.append((after + held + self.random.uniform(0.001, 0.06), held))
        for start, length in closings:
            # The second of these edges is none: it stands for the back end's timer.
            for delay, closed in ((0, True), (0.0002, True), (length, False)):
                self.later(start + delay, self.simulation.backend.set_contact, button, closed)
        self._let_go_at[button] = now + microseconds(sum(closings[-1]))
        return after
