"""Durian in words."""

from collections.abc import Sequence

from companion.core.corrections import GiveTurn, PassTurn, Retire, RosterChange
from companion.core.offers import Action
from companion.core.roster import tell_change
from companion.core.words import N_, _, joined, ngettext, pgettext
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import (
    DO_NOTHING,
    NO_BANANAS,
    NO_TRIPLES,
    Card,
    Half,
    card_named,
)
from companion.games.durian.rules.check import Check, Reason
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.position import Position

GORILLA_NAMES = {
    NO_BANANAS: N_("No Bananas"),
    NO_TRIPLES: N_("No Triples"),
    DO_NOTHING: N_("Do Nothing"),
}
MOOD_RULES = {
    Mood.DELIVERY: N_("A delivery! The stock has one more of each fruit."),
    Mood.SPOILED: N_("Spoiled fruit! The stock has one fewer of each fruit."),
    Mood.SALAD: N_("Fruit salad! Strawberries and grapes are counted together."),
    Mood.RUSH: N_("Rush hour! A turn lasts 15 seconds."),
}


def mood_rule(mood: Mood) -> str:
    """As the manager announces it. A calm one has nothing to say."""
    return _(MOOD_RULES[mood]) if mood in MOOD_RULES else ""


def fruit_name(fruit: str) -> str:
    return {
        "strawberry": _("strawberries"),
        "banana": _("bananas"),
        "grape": _("grapes"),
        "durian": _("durians"),
    }[fruit]


def _lacking(fruit: str) -> str:
    return {
        "strawberry": pgettext("not enough", "strawberries"),
        "banana": pgettext("not enough", "bananas"),
        "grape": pgettext("not enough", "grapes"),
        "durian": pgettext("not enough", "durians"),
    }[fruit]


def half_name(half: Half) -> str:
    """A label. In a sentence it must stand apart, as a quotation does: it has only one case."""
    fruit, count = half
    return {
        "strawberry": ngettext("{count} strawberry", "{count} strawberries", count),
        "banana": ngettext("{count} banana", "{count} bananas", count),
        "grape": ngettext("{count} grape", "{count} grapes", count),
        "durian": ngettext("{count} durian", "{count} durians", count),
    }[fruit].format(count=count)


def card_name(card: Card) -> str:
    return " | ".join(map(half_name, card.halves)) or _(GORILLA_NAMES[card.face])


def verdict(check: Check, names: Sequence[str]) -> str:
    """Who takes the token, and why."""
    if check.penalised is None:
        return cause(check, names)
    points = _("Angry points: {token}.")
    if check.reason is Reason.FALSE_ALARM:
        points = _("Angry points for {name}: {token}.")
    return f"{cause(check, names)} {points.format(name=names[check.penalised], token=check.token)}"


def cause(check: Check, names: Sequence[str]) -> str:
    if check.reason is Reason.ALL_WELL:
        return _("The pile ran out and the stock held, so nobody takes a token.")
    if check.reason is Reason.GONE:
        return _("The token would go to a player who has left, so nobody takes it.")
    if check.penalised is None:
        return _("There was enough of everything: a false alarm.")
    sentence = {
        Reason.LAST_ORDER: _("Not enough {fruits}, and {name} went last."),
        Reason.HOLDING: _("Not enough {fruits}, and {name} was holding a card."),
        Reason.FALSE_ALARM: _("There was enough of everything."),
    }[check.reason]
    short = [*map(_lacking, check.tally.exceeded)]
    fruits = joined(pgettext("not enough", "{one} or {other}"), short) if short else ""
    return sentence.format(fruits=fruits, name=names[check.penalised])


def tell(before: Position, action: Action, after: Position, names: Sequence[str]) -> str:
    line = _what_happened(before, action, after, names)
    if after.check is None or after.check is before.check:
        return line
    if before.check is None:
        line += f" The inventory: {', '.join(map(card_name, after.check.inventory))}."
    return f"{line} {verdict(after.check, names)}"


def _what_happened(before: Position, action: Action, after: Position, names: Sequence[str]) -> str:
    name = names[before.turn]
    match action:
        case act.Deal():
            holders = [*(names[seat] for seat in before.holders), "The dummy"]
            news = "" if before.inventory else mood_rule(before.mood)
            return f"{news} {holders[before.next_place]} is dealt a card.".lstrip()
        case act.Draw() if after.held:
            return f"{name} draws {card_name(after.held)}."
        case act.Draw():
            return f"{name} draws {card_name(after.gorillas[-1])}, with no order to flip."
        case act.Place(side):
            return f"{name} orders {half_name(after.orders[-1].card.halves[side])}."
        case act.DrawAndPlace():
            order = after.orders[-1]
            return f"{name} draws {card_name(order.card)}, and orders {half_name(order.half)}."
        case act.Flip(index):
            old, new = before.orders[index].half, after.orders[index].half
            return f"{name} flips {half_name(old)} to {half_name(new)}."
        case act.TimeUp():
            flips = len(after.orders) == len(before.orders)
            forced = act.Flip(before.flippable[-1]) if flips else act.Place(act.LEFT)
            return f"Time is up. {_what_happened(before, forced, after, names)}"
        case act.Ring():
            return "The bell rings." if after.ringer is None else f"{names[after.ringer]} rings."
        case act.Reveal():
            return "An inventory card is entered by hand."
        case act.Identify():
            return "An inventory card that was left for later is scanned."
        case act.NameRinger(seat):
            return f"{names[seat]} rang."
        case act.CaughtHolding():
            return f"{name} had a card in hand."
        case act.NextGame():
            return f"The cards are shuffled for the next game, which {names[after.turn]} starts."
    return _what_was_put_right(before, action, names)


def _what_was_put_right(before: Position, action: Action, names: Sequence[str]) -> str:
    if isinstance(action, RosterChange | GiveTurn | PassTurn):
        return tell_change(action, names, before.turn)
    match action:
        case act.TurnOrder(index):
            old, new = before.orders[index].half, before.orders[index].other_way.half
            return f"The order of {half_name(old)} is put right to {half_name(new)}."
        case act.AddOrder(card, side):
            return f"An order of {half_name(card_named(card).halves[side])} is added."
        case act.RemoveOrder(index):
            return f"The order of {half_name(before.orders[index].half)} is removed."
        case act.WentLast(seat):
            return f"{names[seat]} went last."
        case act.NewInventory(seat) | act.CardSeen(seat):
            return f"{names[seat]}'s card was seen, and is set aside."
        case Retire(card):
            return f"The card {card_name(card_named(card))} is lost, and leaves the set."
    return "This game is void, and the cards are dealt again."
