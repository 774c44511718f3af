"""What a phone is told, and what it may do. The page holds no rule: it shows what is offered."""

from collections.abc import Sequence

from companion.art.badges import with_badges
from companion.core.corrections import HandOver
from companion.core.offers import Offer, TurnOver
from companion.core.options import Options
from companion.core.roster import Player
from companion.core.words import _, listed, ngettext
from companion.games.durian.board_view import (
    DurianBoard,
    asks_about_held_card,
    prompt_without_cards,
)
from companion.games.durian.phones.changes import tell_change
from companion.games.durian.rules.actions import Flip, NextGame, Place, Ring
from companion.games.durian.rules.cards import FRUITS, GORILLAS, Card, Half
from companion.games.durian.rules.check import Check, Order
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.options import is_boxed
from companion.games.durian.rules.story import (
    GORILLA_NAMES,
    card_name,
    half_name,
    mood_rule,
    verdict,
)
from companion.referee.match_view import MatchView
from companion.session.commands import Command
from companion.session.phones import Json, Viewpoint

# In letters. A sentence with a longer name would crowd out the game.
_LONGEST_NAME = 20


def offers(viewpoint: Viewpoint) -> dict[str, Command]:
    match: MatchView[DurianBoard] = viewpoint.match
    seat = viewpoint.seat
    if seat is None or match.board.phones.browsers[seat] != viewpoint.browser:
        return {}
    if _is_lent(viewpoint):
        return {"take-back": HandOver(seat)}
    if match.paused:
        return {}
    # On a real table, people draw and shuffle real cards.
    withheld: list[Offer] = [] if viewpoint.simulated else [TurnOver(), NextGame()]
    if viewpoint.in_suspense:
        withheld.append(NextGame())
    return {
        _name(offer): command for offer, command in match.offers.items() if offer not in withheld
    }


def was_beaten(offer: str, match: MatchView[DurianBoard]) -> bool:
    """Only a bell is in a race. After any other tap, the player sees what came of it."""
    return offer == "bell" and match.turn is not None


def has_seen(match: MatchView[DurianBoard], browser: str, seat: int) -> bool:
    return (browser, seat) in match.board.phones.spoiled


def introduce(options: Options, finished: MatchView[DurianBoard] | None) -> Json:
    return {"boxed": is_boxed(options), "recap": finished and _ending(finished)}


def _is_lent(viewpoint: Viewpoint) -> bool:
    roster = viewpoint.match.roster
    return viewpoint.seat in roster.lent_to_robot - roster.gone and not viewpoint.match.over


def _deal(match: MatchView[DurianBoard]) -> int:
    """How many games were finished before this one."""
    game = match.board.game
    checks = len(game.checks)
    return checks - 1 if game.check in game.checks[-1:] else checks


def _name(offer: Offer) -> str:
    match offer:
        case Place(side):
            return ("left", "right")[side]
        case Flip(order):
            return f"flip-{order}"
    return {Ring: "bell", NextGame: "next", TurnOver: "draw"}[type(offer)]


def describe(viewpoint: Viewpoint) -> Json:
    match: MatchView[DurianBoard] = viewpoint.match
    game, offered = match.board.game, list(offers(viewpoint))
    limit = (match.seconds_left(viewpoint.now) is not None and match.turn_limit) or 0
    left = max(0, limit - match.turn_time.read(viewpoint.now))
    has_dummy = len(game.holders) < game.inventory_size
    seated = [*with_badges(match.players), *[Player(_("Dummy"), "dummy")] * has_dummy]
    held_back = _held_back(viewpoint)
    check, winners = (None, ()) if held_back else (game.check, match.winners)
    last_check = check or next(reversed(game.checks[: _deal(match)]), None)
    names = _short_names(match)
    explained = last_check and _check(last_check, names)
    return {
        "seat": viewpoint.seat,
        "phase": match.phase,
        "mood": _mood(game.mood),
        "paused": match.paused,
        "rewound": match.rewound,
        "prompt": _shortened(_prompt(viewpoint), match),
        "notice": _shortened(_notice(viewpoint), match),
        "turn": match.turn,
        "turn_name": f"{_deal(match)}/{len(game.turns)}",
        "clock": {"limit": limit / 1e6, "left": left / 1e6} if limit else None,
        "seats": [_seat(viewpoint, n, player) for n, player in enumerate(seated)],
        "order": [*match.roster.order, *[len(match.players)] * has_dummy],
        "shelves": [_shelf(fruit, game.orders) for fruit in FRUITS],
        "held": _card(game.held),
        "gorillas": list(map(_card, game.gorillas)),
        "pile": game.pile_size,
        "next_token": (held_back and held_back.token) or game.next_token,
        "rung": match.turn is None,
        "checking": viewpoint.in_suspense and not _in_doubt(viewpoint),
        "check": check and explained,
        "last_check": explained,
        "winners": winners,
        "who_won": _who_won([names[seat] for seat in winners]),
        "over": match.over and not held_back,
        "lent": _is_lent(viewpoint),
        "offers": offered,
        "may_ring": "bell" in offered,
        "next_deal": "next" in offered,
    }


def _in_doubt(viewpoint: Viewpoint) -> bool:
    return asks_about_held_card(viewpoint.match, viewpoint.simulated)


def _held_back(viewpoint: Viewpoint) -> Check | None:
    """The check, until the big screen gives its verdict."""
    match: MatchView[DurianBoard] = viewpoint.match
    return match.board.game.check if viewpoint.in_suspense or _in_doubt(viewpoint) else None


def _who_won(names: Sequence[str]) -> str:
    words = ngettext("{names} wins!", "{names} share the win!", len(names))
    return words.format(names=listed(names)) if names else ""


def _seat(viewpoint: Viewpoint, seat: int, player: Player) -> Json:
    match: MatchView[DurianBoard] = viewpoint.match
    game, is_dummy, gone = match.board.game, seat == len(match.players), seat in match.roster.gone
    place, phone = (
        game.place_of(None if is_dummy else seat),
        viewpoint.lobby.state_of(player.person),
    )
    dealt = place is not None and game.is_dealt(place)
    hidden = (viewpoint.browser, seat) in match.board.phones.held and game.check is None
    # The page has room for a full table, so beyond that a latecomer appears with their first card.
    latecomers = {*match.roster.present} - {*game.holders}
    crowded = game.inventory_size + len(latecomers) > match.game.player_counts[-1]
    tokens = game.tokens_at_the_bell if _held_back(viewpoint) else game.tokens
    return {
        "name": player.name,
        "badge": player.badge,
        "gone": gone,
        "absent": place is None and (gone or crowded),
        "phone": phone,
        "score": None if is_dummy else sum(tokens[seat]),
        "dealt": dealt,
        "card": _card(game.inventory[place])
        if place is not None and dealt and not hidden
        else None,
    }


def _prompt(viewpoint: Viewpoint) -> str:
    match: MatchView[DurianBoard] = viewpoint.match
    if match.paused:
        return _("Paused, on the big screen.")
    if _in_doubt(viewpoint):
        name = match.roster.names[match.board.game.turn]
        return _("{name}, was this card already on the board?").format(name=name)
    if viewpoint.in_suspense:
        return _("The manager checks the stock…")
    if match.over:
        return _("The match is over. Start another on the big screen.")
    if _is_lent(viewpoint):
        return _("A robot is playing for you.")
    return prompt_without_cards(match) if viewpoint.simulated else match.prompt.text


def _notice(viewpoint: Viewpoint) -> str:
    match: MatchView[DurianBoard] = viewpoint.match
    if _in_doubt(viewpoint):
        return _("The verdict waits for an answer on the big screen.")
    if viewpoint.seat in {*match.roster.present} - {*match.board.game.holders}:
        return _("You play from the next deal.")
    game = match.board.game
    told = [None if _is_lent(viewpoint) else tell_change(match), match.notice or match.remark]
    if not (game.turns or match.turn is None):
        # The big screen may have moved on at once, so a verdict stays until the next order.
        told = [*filter(None, told)] or [_last_verdict(viewpoint)]
        told.append(mood_rule(game.mood))
    return " ".join(filter(None, told))


def _last_verdict(viewpoint: Viewpoint) -> str:
    match: MatchView[DurianBoard] = viewpoint.match
    if checks := match.board.game.checks:
        return verdict(checks[-1], match.roster.names)
    return _ending(viewpoint.earlier) if viewpoint.earlier else ""


def _ending(match: MatchView[DurianBoard]) -> str:
    check, names = match.board.game.check, _short_names(match)
    who_won = _who_won([names[seat] for seat in match.winners])
    return f"{verdict(check, names)} {who_won}" if check else who_won


def _short_names(match: MatchView[DurianBoard]) -> list[str]:
    return [_shortened(name, match) for name in match.roster.names]


def _shortened(text: str, match: MatchView[DurianBoard]) -> str:
    for name in sorted(match.roster.names, key=len, reverse=True):
        if len(name) > _LONGEST_NAME:
            words = name[:_LONGEST_NAME].rpartition(" ")[0] or name[: _LONGEST_NAME - 1]
            text = text.replace(name, f"{words}…")
    return text


def _mood(mood: Mood) -> Json | None:
    return {"picture": mood.picture, "rule": rule} if (rule := mood_rule(mood)) else None


def _half(half: Half) -> Json:
    return {"fruit": half.fruit, "amount": half.amount, "label": half_name(half)}


def _card(card: Card | None) -> Json | None:
    """By its face alone. Which copy it is would be of use only to a cheat."""
    if card is None:
        return None
    gorilla = card.face if card.is_gorilla else None
    return {"label": card_name(card), "gorilla": gorilla, "halves": list(map(_half, card.halves))}


def _shelf(fruit: str, orders: tuple[Order, ...]) -> Json:
    own = [(n, order) for n, order in enumerate(orders) if order.half.fruit == fruit]
    return {
        "fruit": fruit,
        "total": sum(order.half.amount for _n, order in own),
        "orders": [
            {
                "offer": _name(Flip(n)),
                "half": _half(order.half),
                "other_half": _half(order.card.halves[1 - order.side]),
                "flipped": order.flipped_by is not None,
            }
            for n, order in own
        ],
    }


def _check(check: Check, names: Sequence[str]) -> Json:
    tally, struck = check.tally, [*zip(check.orders, check.tally.cancelled_by, strict=True)]
    owners = [*(names[seat] for seat in check.holders), _("Dummy")][: len(check.inventory)]
    owners += [_("Drawn from the pile")] * len(check.gorillas)
    drawn = [turn.card for turn in check.turns if turn.card.is_gorilla]
    idle = [card.face for card in drawn if card not in check.gorillas]
    return {
        "caller": _caller(check, names),
        "mood": _mood(tally.mood),
        "fruits": [
            {
                "fruits": group,
                "ordered": tally.totals(group)[0],
                "stock": tally.totals(group)[1],
                "short": group[0] in tally.exceeded,
                "gorillas": sorted(
                    {by for order, by in struck if by and order.half.fruit in group}
                ),
            }
            for group in tally.mood.groups
        ],
        "cancelled": [
            {"gorilla": gorilla, "words": _cancelled(gorilla, halves)}
            for gorilla in GORILLAS
            if (halves := [order.half for order, by in struck if by == gorilla])
        ],
        "idle_gorillas": idle,
        "verdict": verdict(check, names),
        "penalised": check.penalised,
        "token": check.token,
        "inventory": [
            {"name": name, "card": _card(card)}
            for name, card in zip(owners, (*check.inventory, *check.gorillas), strict=True)
        ],
    }


def _caller(check: Check, names: Sequence[str]) -> str:
    if check.pile_ran_out:
        return _("The pile ran out.")
    if check.ringer is None:
        return _("The table's bell was rung.")
    return _("{name} rang the bell.").format(name=names[check.ringer])


def _cancelled(gorilla: str, halves: Sequence[Half]) -> str:
    words = _("{gorilla} cancelled these orders: {orders}.")
    return words.format(gorilla=_(GORILLA_NAMES[gorilla]), orders=", ".join(map(half_name, halves)))
