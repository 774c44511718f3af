"""The page's own words, from the same catalogue as the screen's."""

from companion.core.words import _, ngettext
from companion.games.durian.rules.cards import FRUITS
from companion.games.durian.rules.story import fruit_name


def page_words() -> dict[str, str]:
    return {fruit: fruit_name(fruit) for fruit in FRUITS} | {
        "title": _("Jungle Companion"),
        "game": _("Durian"),
        "connecting": _("Connecting…"),
        "reconnecting": _("Reconnecting…"),
        "code": _("The code on the big screen"),
        "join": _("Join"),
        "name": _("Your name"),
        "sit": _("Take a seat"),
        "claim": _("Play as {name}"),
        "watch": _("Just watch"),
        "stand": _("Stand up"),
        "back": _("Back"),
        "unseated": _("This phone no longer has a seat."),
        "waiting": _("The match starts from the big screen."),
        "waitingForNext": _("A match is on. You can play in the next one."),
        "you": _("You"),
        "here": _("Connected"),
        "away": _("Away"),
        "free": _("Free seat"),
        "faceDown": _("Face down"),
        "score": _("Points: {points}"),
        "token": _("Token {points}"),
        "nextToken": _("Next token"),
        "secondsLeft": _("Seconds left"),
        "players": _("Players"),
        "orders": _("Orders"),
        "stock": _("Stock"),
        "enough": _("Enough"),
        "short": _("Not enough"),
        "pile": _("Cards in the pile: {count}"),
        "draw": _("Draw"),
        "order": _("Order {half}"),
        "flip": _("Flip {half} to {other}"),
        "flipped": _("{half}, flipped"),
        "bell": _("Ring the bell"),
        "checking": _("The manager checks the stock…"),
        "next": _("Next deal"),
        "winner": ngettext("{names} wins!", "{names} share the win!", 1),
        "winners": ngettext("{names} wins!", "{names} share the win!", 2),
    }
