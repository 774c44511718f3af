"""What the cover and the rules say, column by column."""

from collections.abc import Sequence
from typing import NamedTuple


class Section(NamedTuple):
    picture: str
    heading: str
    paragraphs: Sequence[str]


class Rules(NamedTuple):
    tagline: str
    # The pictures on either side of the title.
    hosts: tuple[str, str]
    columns: Sequence[Sequence[Section]]


HOSTS = ("monkey-happy", "manager-calm")
STICKERS = {
    "monkeyland": "<b>Monkeyland: {count}.</b> The 8 monkeys need one each. The tokens can do "
    "without, if the screen turns them for you.",
    "durian": "<b>Durian: {count}</b>, one a card.",
}
TOOLS = Section(
    "hand",
    "You need",
    (
        "White card of 160 to 200 g/m², and a cereal box for the thick parts.",
        "Scissors or a craft knife, a ruler and glue.",
        "Round 25 mm NFC stickers, such as NTAG213, and a few spares. Use no foil, staples or "
        "metallic card: metal silences them.",
    ),
)
_MAKE = Section(
    "star",
    "Make the pieces",
    (
        "<b>1. Score</b> between the dotted fold marks, with a ruler and a blunt knife.",
        "<b>2. Cut</b> from mark to mark, or along the outline. Stop the knife short of the "
        "page's edge, so that the other marks stay in place.",
        "<b>3. Stick</b> a sticker on the blank side of each card and token, in the middle of one "
        "half. The guides on the last page find the spot. Never crease or cut a sticker.",
        "<b>4. Fold</b> with the pictures outside, glue, and leave to dry under a heavy book.",
    ),
)
_ENROL = Section(
    "reader",
    "Teach the table",
    (
        "Keep the pieces in the order that they are printed, left to right and row by row. The "
        "screen asks for them in that order.",
        "Start <b>companion enrol</b>, and tap each piece on the slot when the screen shows it. "
        "Skip any that have no sticker.",
    ),
)
_SECRETS = Section(
    "monkey-puzzled",
    "Keep the secrets",
    (
        "No monkey, and no back of a card or token, may look different from the rest. Use the "
        "same paper for them all, write nothing on them, and print a spoilt one again.",
    ),
)
MAKING = ((_MAKE,), (_ENROL, _SECRETS))

_MONKEYLAND = (
    (
        Section(
            "crown",
            "The aim",
            (
                "The monkeys look alike, but each hides its favourite fruit under its base. "
                "Remember who likes what, and win the most tokens.",
            ),
        ),
        Section(
            "liana",
            "Get ready",
            (
                "Choose 6, 7 or 8 monkeys. Lay out one liana more than that, counting from 1.",
                "Mix the monkeys without peeking, and seat them. One liana stays free.",
                "Press OK. The screen shows which tokens stay in the box. Mix the others, face "
                "down.",
                "With no readers under the lianas, tap the monkeys on the slot in liana order, "
                "and later tap each on its way to a jump.",
            ),
        ),
    ),
    (
        Section(
            "monkey-jump",
            "Your turn",
            (
                "One token is face up: the <b>treat</b>. The screen turns it, or, if yours have "
                "stickers, you turn one and tap it on the slot.",
                "Lift the monkey that you think likes the treat, show everybody its fruit, and "
                "land it on the free liana.",
            ),
        ),
        Section("tick", "It is the treat", ("Take the token. A new one is turned. Go again!",)),
        Section(
            "cross",
            "It is another fruit",
            (
                "The treat stays, and the player on your left has a go, with any monkey but the "
                "one that just missed.",
            ),
        ),
    ),
    (
        Section(
            "monkey-happy",
            "The end",
            (
                "When no token is left, count yours. The most tokens win, and a tie is shared. "
                "Press OK to play again.",
            ),
        ),
        Section(
            "monkey-puzzled",
            "Oops!",
            (
                "A monkey that is lifted and put back has not jumped.",
                "If one lands in the wrong place, arrows on the screen lead it home.",
                "The undo button takes back the last move.",
            ),
        ),
    ),
)

_DURIAN = (
    (
        Section(
            "durian",
            "The aim",
            (
                "You work in a fruit shop, and can see all of the stock except your own share. "
                "Order more than there is, and the manager gets angry.",
            ),
        ),
        Section(
            "card-back",
            "Get ready",
            (
                "Shuffle. As the screen names you, tap a card <b>face down</b> on the slot, and "
                "stand it so that only the others see it.",
                "These cards are the <b>inventory</b>, and both halves of each are stock. Two "
                "players add a third card for a dummy, which both may see.",
            ),
        ),
    ),
    (
        Section(
            "tick",
            "Your turn",
            (
                "Lay the top card face down on the slot. Press • to order its single fruit, or "
                "••• for the other half. Add it to the column of orders, with that half on the "
                "✓ side. If time runs out, the single fruit is ordered.",
            ),
        ),
        Section(
            "no-bananas",
            "Gorillas",
            (
                "Draw one, and you must flip an order to its other half, if any has not been "
                "flipped yet. Take the gorilla off the slot and tap that order. The gorilla then "
                "joins the inventory.",
                "There, <b>No Bananas</b> cancels banana orders, <b>No Triples</b> cancels "
                "orders of three, and <b>Do Nothing</b> sleeps. None changes the stock.",
            ),
        ),
    ),
    (
        Section(
            "bell",
            "The bell",
            (
                "Too much ordered? Anyone may ring. Reveal the inventory and compare, fruit by "
                "fruit. The pile's last card also sets off this check.",
            ),
        ),
        Section(
            "manager-angry",
            "Who is in trouble?",
            (
                "<b>Some fruit is short:</b> whoever last placed or flipped an order. If a drawn "
                "card is still held, it has no effect, and its holder is blamed instead.",
                "<b>There is enough of each:</b> whoever rang, or nobody if the pile ran out.",
                "That player takes the lowest angry token left, and scores its points. Press OK "
                "and deal again. The next seat starts.",
            ),
        ),
        Section(
            "crown",
            "The end",
            ("When somebody has 7 points, the fewest points win. A tie is shared.",),
        ),
    ),
)

RULES = {
    "monkeyland": Rules(
        "A memory game for 1 to 8 players, from five years old",
        ("monkey-jump", "pineapple"),
        _MONKEYLAND,
    ),
    "durian": Rules(
        "A game of nerve for 2 to 7 players: the standard rules", ("manager", "durian"), _DURIAN
    ),
}
