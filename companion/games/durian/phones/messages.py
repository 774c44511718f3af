"""What a phone is told, and what it may do. The page holds no rule: it shows what is offered."""

from companion.art.badges import with_badges
from companion.core.game import Player
from companion.core.offers import Offer, TurnOver
from companion.core.words import _
from companion.games.durian.rules.actions import Flip, NextGame, Place, Ring
from companion.games.durian.rules.cards import FRUITS, Card, Half
from companion.games.durian.rules.check import Check, Order
from companion.games.durian.rules.story import card_name, half_name, verdict
from companion.games.durian.view import DurianBoard, prompt_without_cards
from companion.referee.view import MatchView
from companion.session.commands import Command
from companion.session.phones import Json, Lobby


def offers(match: MatchView[DurianBoard], seat: int | None, simulated: bool) -> dict[str, Command]:
    """`match` is that seat's own view."""
    if seat is None or match.paused:
        return {}
    # On a real table, people draw and shuffle real cards.
    by_hand = () if simulated else (TurnOver(), NextGame())
    return {
        _name(offer): command for offer, command in match.offers.items() if offer not in by_hand
    }


def _name(offer: Offer) -> str:
    match offer:
        case Place(side):
            return ("left", "right")[side]
        case Flip(order):
            return f"flip-{order}"
    return {Ring: "bell", NextGame: "next", TurnOver: "draw"}[type(offer)]


def describe(
    match: MatchView[DurianBoard], seat: int | None, simulated: bool, lobby: Lobby, now: int
) -> Json:
    game = match.board.game
    limit = (match.seconds_left(now) is not None and match.turn_limit) or 0
    has_dummy = len(game.holders) < game.inventory_size
    left = max(0, limit - match.turn_time.read(now))
    return {
        "seat": seat,
        "phase": match.phase,
        "paused": match.paused,
        "rewound": match.rewound,
        "prompt": _prompt(match, simulated),
        "notice": match.notice,
        "turn": match.turn,
        "clock": {"limit": limit / 1e6, "left": left / 1e6} if limit else None,
        "seats": [_seat(match, n, lobby) for n in range(len(match.players) + has_dummy)],
        "shelves": [_shelf(fruit, game.orders) for fruit in FRUITS],
        "held": _card(game.held),
        "gorillas": list(map(_card, game.gorillas)),
        "pile": game.pile_size,
        "next_token": game.next_token,
        "check": game.check and _check(game.check, match),
        "winners": match.winners,
        "offers": list(offers(match, seat, simulated)),
    }


def _seat(match: MatchView[DurianBoard], seat: int, lobby: Lobby) -> Json:
    game, is_dummy = match.board.game, seat == len(match.players)
    player = Player(_("Dummy"), "dummy") if is_dummy else with_badges(match.players)[seat]
    place = game.place_of(None if is_dummy else seat)
    dealt = place is not None and game.is_dealt(place)
    return {
        "name": player.name,
        "badge": player.badge,
        "robot": bool(player.robot),
        "gone": seat in match.company.gone,
        "phone": None if is_dummy else lobby.state_of(player.phone),
        "tokens": () if is_dummy else game.tokens[seat],
        "score": None if is_dummy else match.scores[seat],
        "dealt": dealt,
        "card": _card(game.inventory[place]) if place is not None and dealt else None,
    }


def _prompt(match: MatchView[DurianBoard], simulated: bool) -> str:
    if match.paused:
        return _("Paused, on the big screen.")
    if match.winners:
        return _("The match is over. Start another on the big screen.")
    return prompt_without_cards(match) if simulated else match.prompt.text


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


def _check(check: Check, match: MatchView[DurianBoard]) -> Json:
    ordered, stock, short = check.tally.ordered, check.tally.stock, check.tally.exceeded
    return {
        "verdict": verdict(check, [player.name for player in match.players]),
        "fruits": [
            {"fruit": f, "ordered": ordered[f], "stock": stock[f], "short": f in short}
            for f in FRUITS
        ],
        "penalised": check.penalised,
        "token": check.token,
    }
