"""The children's soak on order pads: they deal and flip on them too, and change their minds."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

from companion.core.match import Match, Undo
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import card_named
from companion.sensing.signals import SLOT
from companion.simulator.scripts.table import Table
from companion.simulator.simulation import tag_of
from tests.support.children import Derailed
from tests.support.human_soak import DurianChildren
from tests.support.matches import random_header

# In seconds: a hurried touch, and the way from one pad to the other.
TOUCH, CARRY = (0.15, 1), (0.1, 0.7)
MISSED = "changes missed, though the second pad read the card"
REFUSED = "changes refused, with a notice"
UNHEARD = "changes that the second pad could not read"


class PadChildren(DurianChildren):
    def tap(self, piece, reader=SLOT, meanwhile=None):
        action = self.meant.records[-1].action
        gorilla = isinstance(action, act.Draw) and card_named(piece).is_gorilla
        if not meanwhile and (gorilla or isinstance(action, act.Deal | act.Flip)):
            reader = self.random.choice(self._pads)
        if self._unread or not (isinstance(action, act.DrawAndPlace) and self.chance(0.15)):
            super().tap(piece, reader, meanwhile)
        elif not self._wrong_pad_first(action):
            super().tap(piece, reader)

    def _wrong_pad_first(self, order):
        """Says whether the table heard of the card. If only on the first pad, that half stands."""
        slip, earlier = replace(order, side=1 - order.side), self.meant.records[:-1]
        self.clear_the_slot()
        self.wait(1)
        self._touch(order.card, self._pads[slip.side])
        could_be_heard = self._touch(order.card, self._pads[order.side])
        self.wait(1)
        heard = [record.action for record in self.judged.records[len(earlier) :]]
        if heard not in ([], [slip], [order], [slip, Undo(), order]):
            raise Derailed("wrong verdicts")
        self.counts["changes of pad"] += 1
        if heard == [slip]:
            missed = REFUSED if self.session.view.match.notice else MISSED
            self.counts[missed if could_be_heard else UNHEARD] += 1
        if heard:
            self.meant = Match(self.meant.header, self.judged.records)
        return bool(heard)

    def _touch(self, card, pad):
        """Says whether the pad read the card three times, which no ghost does."""
        sensor = self.session.sensor
        with patch.object(sensor, "feed", wraps=sensor.feed) as feed:
            self.put(card, pad)
            self.radio.placed(pad, TOUCH[1])
            self.wait(*TOUCH)
            self.lift(card)
        self.wait(*CARRY)
        polls = (call.args[0] for call in feed.call_args_list)
        return sum((poll.reader, poll.uid) == (pad, tag_of(card)) for poll in polls) >= 3


def pad_soak(seed, via="mock"):
    """The counts of one match."""
    random = Random(seed)
    header = random_header("durian", random)
    with Table(via=via) as table:
        table.begin(replace(header, options={**header.options, "orders": "pads"}))
        return PadChildren(table, random).play()
