"""The page's own words, from the same catalogue as the screen's."""

from companion.core.words import _
from companion.games.durian.rules.cards import DO_NOTHING, FRUITS, NO_BANANAS, NO_TRIPLES
from companion.games.durian.rules.story import GORILLA_NAMES, fruit_name


def page_words() -> dict[str, str]:
    fruits = {fruit: fruit_name(fruit) for fruit in FRUITS}
    gorillas = {face: _(name) for face, name in GORILLA_NAMES.items()}
    return (
        fruits
        | gorillas
        | _rules()
        | {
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
            "left": _("You have left this match."),
            "asking": _("This is phone {number}. Somebody must say yes on the big screen."),
            "turnedDown": _("The answer on the big screen was no."),
            "tooLate": _("The yes came too late for this match. You can play in the next one."),
            "requestLost": _("The table has started again, and lost your request. Ask again."),
            "cancel": _("Cancel"),
            "askToJoin": _("Ask to join now"),
            "noRoom": _("Every seat is taken. You get one if somebody gives theirs up."),
            "noSeat": _("No seat"),
            "gone": _("Has left"),
            "rules": _("How to play"),
            "lastVerdict": _("The last verdict"),
            "close": _("Close"),
            "bellMissed": _("Your bell did not reach the table in time. Ring again!"),
            "tapMissed": _("Your tap did not reach the table in time. Try again!"),
            "onItsWay": _("Waiting for the table…"),
            "yourTurn": _("It is your turn!"),
            "takeBack": _("I am back!"),
            "idleGorillas": _("By the boxed rules, drawn gorillas have no effect."),
            "you": _("You"),
            "here": _("Connected"),
            "away": _("Away"),
            "faceDown": _("Face down"),
            "score": _("Points: {points}"),
            "token": _("Points: {points}"),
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
            "next": _("Next deal"),
        }
    )


def _rules() -> dict[str, str]:
    return {
        "goal": _(
            "You work in a fruit shop. Collect as few angry points as you can: when somebody has "
            "seven, the fewest points win."
        ),
        "ruleStock": _(
            "Both halves of everybody's card are the shop's stock. You see every card except your"
            " own."
        ),
        "ruleDummy": _(
            "With two players, a third card is stock too: the dummy's. You both see it."
        ),
        "ruleOrder": _("On your turn, draw a card and choose one half. That is a new order."),
        "ruleBell": _(
            "Do you think that more of some fruit is ordered than is in stock? Ring, at any time!"
        ),
        "ruleBellBoxed": _("More orders than stock? On your turn, ring instead of drawing."),
        "ruleToken": _(
            "If a fruit is short, whoever ordered last, or still holds a card, takes a token. If "
            "not, the ringer does. Each token is worth one point more than the one before."
        ),
        "ruleLast": _("Flipping an order counts as going last, just as placing one does."),
        "ruleLastBoxed": _("Every finished turn counts as going last, even a gorilla's flip."),
        "ruleFlip": _(
            "If you draw a gorilla, flip an order to its other half. The gorilla then joins the "
            "stock, where it does this:"
        ),
        "ruleFlipBoxed": _(
            "If you draw a gorilla, flip an order to its other half. A gorilla that was dealt to "
            "a player does this:"
        ),
        f"{NO_BANANAS}-effect": _("Cancels banana orders"),
        f"{NO_TRIPLES}-effect": _("Cancels orders of three"),
        f"{DO_NOTHING}-effect": _("Cancels no orders"),
        "ruleTime": _(
            "If your time runs out, the card's single fruit is ordered for you. A gorilla flips "
            "the newest order that it can."
        ),
    }
