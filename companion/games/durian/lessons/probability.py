"""The lesson about chance: counting equally likely cases."""

from collections import Counter
from pathlib import Path

from companion.core.words import N_, _
from companion.games.durian.kit.sheets import card_face
from companion.games.durian.rules.cards import DECK, NO_BANANAS, card_named
from companion.games.durian.rules.check import Order
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.odds import Outlook
from companion.kit.pen import Pen
from companion.lessons.lesson import Lesson
from companion.lessons.questions import (
    Axis,
    Chart,
    Drawing,
    Gap,
    Lines,
    Question,
    Table,
    pictures,
    tick_if,
)

THEIRS = ("strawberry1-banana2", "banana1-grape2")
# From each of these, the right half was ordered.
DRAWN = ("grape1-banana2", "durian1-banana2")
_TURNS = 6
_PERCENT = range(0, 101, 10)


def card(name: str | None) -> Drawing:
    """With None, its back."""

    def paint(pen: Pen) -> None:
        with pen.moved(scale=0.3):
            if name:
                card_face(pen, card_named(name))
            else:
                pen.art("card-back", 82)

    return Drawing(26, 18, paint)


def questions() -> list[Question]:
    orders = [Order(card_named(name), 1, 0) for name in DRAWN]
    outlook = Outlook(DECK, [*map(card_named, THEIRS)], map(card_named, DRAWN), (), Mood.CALM)
    tally, odds = outlook.tally(orders, None), outlook.odds(orders)
    kinds = Counter(map(_bananas_on, Counter(outlook.unseen).elements()))
    unsafe = {*map(_bananas_on, outlook.unsafe(orders))}
    columns = sorted(kinds, key=lambda kind: (NO_BANANAS in kind, len(kind)))
    turns = range(1, _TURNS + 1)
    return [
        Question(
            _("All three cards are the stock, but we cannot see our own. Count the bananas."),
            Table(
                [
                    [_("Stock"), *map(card, THEIRS), card(None), Gap(str(tally.stock["banana"]))],
                    [
                        _("Orders"),
                        *(pictures(*[order.half.fruit] * order.half.amount) for order in orders),
                        "",
                        Gap(str(tally.ordered["banana"])),
                    ],
                ],
                34,
            ),
        ),
        Question(
            _(
                "Our card is one of those that we have not seen. Tick the kinds that leave too "
                "little stock. The gorilla cancels banana orders."
            ),
            Table(
                [
                    [
                        _("Bananas on our card"),
                        *(pictures(*k, size=7) if k else "0" for k in columns),
                    ],
                    [_("Cards like that"), *(str(kinds[kind]) for kind in columns)],
                    [_("Too little?"), *(tick_if(kind in unsafe) for kind in columns)],
                ]
            ),
        ),
        Question(
            _("Each card is equally likely. What is the chance of too little stock?"),
            Table(
                [
                    [_("Cards with too little"), _("All unseen cards"), _("Chance, in %")],
                    [Gap(str(n)) for n in (odds.unsafe, odds.unseen, round(100 * odds.chance))],
                ],
                None,
            ),
        ),
        Question(
            _("Would you ring? Why?"),
            Lines(
                _(
                    "It is a gamble. The others can see our card, and choose orders that look "
                    "safe. So the true chance is often lower than the counted one."
                )
            ),
        ),
        Question(
            _("Keep a record of our own game."),
            Table(
                [
                    [_("Our turn"), *map(str, turns)],
                    [_("My guess, in %"), *(Gap() for _turn in turns)],
                    [_("Counted, in %"), *(Gap() for _turn in turns)],
                ]
            ),
        ),
        Question(
            _("Mark each turn with a cross. Then draw the line on which perfect guesses lie."),
            Chart(
                Axis(_("Counted, in %"), _PERCENT),
                Axis(_("My guess, in %"), _PERCENT),
                {"": [(0, 0), (100, 100)]},
            ),
        ),
        Question(
            _("Somebody rang at 96%, and was wrong. Was it a bad decision?"),
            Lines(_("No, it was unlucky. Judge a decision by what was known at the time.")),
        ),
        Question(
            _("Two players count different chances for the same orders. How can both be right?"),
            Lines(_("They see different cards. A chance depends on what you know.")),
        ),
        Question(
            _("Two robots were tested. Work out their wins in %. Tick the result that you trust."),
            Table(
                [
                    ["", _("Matches won"), _("Matches played"), _("Wins, in %"), ""],
                    [pictures("badge-robot"), "12", "20", Gap("60"), tick_if(False)],
                    [pictures("badge-robot"), "1200", "2000", Gap("60"), tick_if(True)],
                ],
                20,
            ),
        ),
        Question(
            _("Write your own rule for when to ring."),
            Lines(_("Any rule that waits until the chance is well over a half."), 1),
        ),
    ]


def _bananas_on(face: str) -> tuple[str, ...]:
    """As the names of pictures. The gorilla that cancels them is a kind of its own."""
    if face == NO_BANANAS:
        return (face,)
    return ("banana",) * dict(card_named(face).halves).get("banana", 0)


LESSON = Lesson(
    Path(__file__).with_name("probability.md"),
    N_("Should we ring the bell?"),
    ("manager-calm", "bell"),
    questions,
)
