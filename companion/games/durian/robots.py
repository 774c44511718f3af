"""Durian's robots. Each is given one seat's view and nothing else, and rings only on its turn."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import fsum, prod
from operator import itemgetter
from random import Random
from statistics import fmean

from companion.classroom.robots import Announcement, RobotKind, Robots
from companion.core.clock import MILLISECOND
from companion.core.offers import Offer, TurnOver
from companion.core.words import N_, _
from companion.games.durian.rules.actions import Flip, Place, Ring
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.check import Order, Turn, weigh
from companion.games.durian.rules.odds import Outlook, others_than
from companion.games.durian.rules.story import half_name
from companion.games.durian.rules.view import DurianView, view_for

# The chance of a shortfall above which to ring. `./setup.sh bench tuning` finds these.
ODDS_THRESHOLD = 0.95
SHARP_THRESHOLD = 0.75
# How often the sharp robot thinks that others play against their own odds.
_SLIP = 0.1
_GUESSES = 12
_CHOOSING_TIME = 2_500 * MILLISECOND

_Risk = Callable[[Sequence[Order]], float]


def outlook(view: DurianView, seat: int, playing_held: bool = False) -> Outlook:
    """A held gorilla has its effect only once it has been played."""
    drawn = [turn.card for turn in view.turns]
    held = [view.held] if view.held else []
    played = drawn + held if playing_held else drawn
    return Outlook(
        view.deck,
        others_than(seat, view.holders, view.inventory),
        [*drawn, *held, *view.aside],
        () if view.boxed else played,
        view.mood,
    )


def _guesses(view: DurianView, seat: int, random: Random) -> list[DurianView]:
    """The view, with a guess at each other seat's card that the table does not know yet."""
    unknown = [place for place in view.unscanned if view.seat_at(place) != seat]
    if not unknown:
        return [view]
    unseen, guesses = [*Counter(outlook(view, seat).unseen).elements()], []
    for _guess in range(_GUESSES):
        inventory = [*view.inventory]
        for place, face in zip(unknown, random.sample(unseen, len(unknown)), strict=True):
            inventory[place] = card_named(face)
        guesses.append(view._replace(inventory=tuple(inventory)))
    return guesses


def choices(
    view: DurianView, seat: int, offers: Iterable[Offer]
) -> Iterator[tuple[Offer, tuple[Order, ...]]]:
    """What can be done with the held card, and how the orders would then lie."""
    orders = view.orders
    for offer in offers:
        match offer:
            case Place(side) if view.held:
                yield offer, (*orders, Order(view.held, side, seat))
            case Flip(n):
                flipped = orders[n]._replace(side=1 - orders[n].side)
                yield offer, (*orders[:n], flipped, *orders[n + 1 :])


@dataclass(frozen=True)
class Beginner:
    """Orders at random, and gets nervous when the orders pass the stock that it can see."""

    threshold: float = 0.5

    def choose(self, view: DurianView, seat: int, offers: Sequence[Offer], random: Random) -> Offer:
        if view.held:
            return random.choice([offer for offer, _orders in choices(view, seat, offers)])
        cards = others_than(seat, view.holders, _guesses(view, seat, random)[0].inventory)
        short = weigh(cards, view.orders, view.mood).exceeded
        nervous = short and Ring(seat) in offers and random.random() > self.threshold
        return Ring(seat) if nervous else TurnOver()


@dataclass(frozen=True)
class Reckoner:
    """Works out its exact odds, and makes the safest order."""

    threshold: float = ODDS_THRESHOLD

    def choose(self, view: DurianView, seat: int, offers: Sequence[Offer], random: Random) -> Offer:
        if not (view.held or (view.orders and Ring(seat) in offers)):
            return TurnOver()
        risk = _mean([self._risk(guess, seat) for guess in _guesses(view, seat, random)])
        if view.held:
            return _safest(choices(view, seat, offers), risk)
        return Ring(seat) if risk(view.orders) > self.threshold else TurnOver()

    def _risk(self, view: DurianView, seat: int) -> _Risk:
        known = outlook(view, seat, playing_held=True)
        return lambda orders: known.odds(orders).chance


@dataclass(frozen=True)
class Sharp(Reckoner):
    """The others can see its card. So it asks which card would best explain what they did."""

    threshold: float = SHARP_THRESHOLD

    def _risk(self, view: DurianView, seat: int) -> _Risk:
        known = outlook(view, seat, playing_held=True)
        theirs = [n for n, turn in enumerate(view.turns) if turn.seat != seat]

        @cache
        def weight(face: str) -> float:
            fits = (_likelihood(view, seat, card_named(face), n) for n in theirs)
            return known.unseen[face] and known.unseen[face] * prod(fits)

        def risk(orders: Sequence[Order]) -> float:
            if not (unsafe := known.unsafe(orders)):
                return 0
            return fsum(map(weight, unsafe)) / fsum(map(weight, known.unseen))

        return risk


def _mean(risks: Sequence[_Risk]) -> _Risk:
    return risks[0] if len(risks) == 1 else lambda orders: fmean(risk(orders) for risk in risks)


def _safest(options: Iterable[tuple[Offer, Sequence[Order]]], risk: _Risk) -> Offer:
    weighed = []
    for offer, orders in options:
        if not (chance := risk(orders)):
            return offer
        weighed.append((chance, offer))
    return min(weighed, key=itemgetter(0))[1]


def _likelihood(view: DurianView, seat: int, own: Card, turn_number: int) -> float:
    """How well another seat's turn fits its odds, if `own` is what it could see at our seat."""
    earlier, turn = view.turns[:turn_number], view.turns[turn_number]
    drawn = [past.card for past in earlier]
    seen = [own, *others_than(turn.seat, view.holders, view.inventory)]
    played = () if view.boxed else drawn
    drawn = [*drawn, *view.aside]
    before = earlier[-1].orders if earlier else ()
    at_first = Outlook(view.deck, seen, drawn, played, view.mood)
    should_have_rung = at_first.odds(before).chance > ODDS_THRESHOLD
    holding = Outlook(view.deck, seen, [*drawn, turn.card], played, view.mood)
    return (_SLIP if should_have_rung else 1) * (1 if _was_safest(holding, turn) else _SLIP)


def _was_safest(known: Outlook, turn: Turn) -> bool:
    if turn.card.is_gorilla:
        return True
    *before, order = turn.orders
    other_way = [*before, order._replace(side=1 - order.side)]
    return known.odds(turn.orders).unsafe <= known.odds(other_way).unsafe


# Whole sentences, since both the fruit and the number change the grammar. From one to three.
_ORDERS = {
    "strawberry": (
        N_("{name} orders 1 strawberry."),
        N_("{name} orders 2 strawberries."),
        N_("{name} orders 3 strawberries."),
    ),
    "banana": (
        N_("{name} orders 1 banana."),
        N_("{name} orders 2 bananas."),
        N_("{name} orders 3 bananas."),
    ),
    "grape": (
        N_("{name} orders 1 grape."),
        N_("{name} orders 2 grapes."),
        N_("{name} orders 3 grapes."),
    ),
    "durian": (
        N_("{name} orders 1 durian."),
        N_("{name} orders 2 durians."),
        N_("{name} orders 3 durians."),
    ),
}


def _announce(view: DurianView, offer: Offer) -> Announcement:
    match offer:
        case Place(side) if view.held:
            fruit, amount = view.held.halves[side]
            return Announcement(_(_ORDERS[fruit][amount - 1]), _CHOOSING_TIME)
        case Flip(order):
            words, half = _("{name} flips the order of {half}."), half_name(view.orders[order].half)
            return Announcement(words.format(name="{name}", half=half), _CHOOSING_TIME)
    return Announcement(_("Draw a card for {name}.") if offer == TurnOver() else "")


ROBOTS = Robots(
    kinds={
        "beginner": RobotKind(N_("Beginner"), Beginner()),
        "odds": RobotKind(N_("Knows the odds"), Reckoner()),
        "sharp": RobotKind(N_("Sharp"), Sharp()),
    },
    view=view_for,
    announce=_announce,
    length=lambda state: len(state.checks),
    controls={"never": Reckoner(threshold=1)},
)
