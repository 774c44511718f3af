"""The lesson in which each pair writes a robot of its own."""

from pathlib import Path

from companion.core.words import N_, _
from companion.games.durian.lessons.probability import card
from companion.games.durian.rules.cards import FRUITS
from companion.lessons.lesson import Lesson
from companion.lessons.questions import Axis, Chart, Code, Gap, Lines, Question, Table, pictures

STOCK = dict(zip(FRUITS, (3, 2, 1, 0), strict=True))
ORDERED = dict(zip(FRUITS, (0, 3, 1, 0), strict=True))
HELD, BETTER_SIDE = "grape1-strawberry2", "right"
RINGING = """\
def should_ring(view):
    for fruit in view.stock:
        if view.ordered[fruit] - view.stock[fruit] >= NERVE:
            return True
    return False"""
RINGS_WITH_NERVE = {1: True, 2: False}
_TRIES = range(1, 6)
_HERE = Path(__file__).parent


def questions() -> list[Question]:
    ringing = [
        _("Too many: ring when a fruit is short. By how much?"),
        _("Long list: ring when there are many orders. How many?"),
        _("Gambler: ring by chance, and more often when more is missing."),
    ]
    ordering = [
        _("Careful: order the half that leaves more."),
        _("Trap: order the larger half whenever it just fits."),
        _("Parrot: order the same fruit as the last player."),
    ]
    return [
        Question(
            _("Be the computer. This is what the robot sees. How much of each fruit is left?"),
            Table(
                [
                    ["", *map(pictures, FRUITS)],
                    ["view.stock", *map(str, STOCK.values())],
                    ["view.ordered", *map(str, ORDERED.values())],
                    [_("Left over"), *(Gap(str(STOCK[f] - ORDERED[f])) for f in FRUITS)],
                ]
            ),
        ),
        Question(
            _("It draws this card. Which half leaves more: left or right?"),
            Table([[card(HELD), Gap(f'"{BETTER_SIDE}"')]]),
        ),
        Question(
            _("With the same stock and orders, what does this return?"),
            Code(RINGING),
            Table([[f"NERVE = {n}", Gap(str(rings))] for n, rings in RINGS_WITH_NERVE.items()]),
        ),
        Question(_("When will your robot ring? Tick an idea, or invent one."), _ideas(ringing)),
        Question(_("Which half will it order? Tick an idea, or invent one."), _ideas(ordering)),
        Question(
            _("Change one thing at a time. Guess first, and then measure."),
            Table(
                [
                    [_("What we changed"), _("My guess, in %"), _("Wins, in %")],
                    *([Gap()] * 3 for _try in _TRIES),
                ],
                100,
            ),
        ),
        Question(
            _("Draw your robot's progress."),
            Chart(Axis(_("Try number"), _TRIES), Axis(_("Wins, in %"), range(0, 101, 10))),
        ),
        Question(
            _(
                "In a league, one robot wins 104 of 200, and another 96. Is the first surely "
                "better?"
            ),
            Lines(_("No: luck can explain so small a gap. Play more matches to find out."), 1),
        ),
        Question(
            _("Your robot won a different share in the league than in your tests. Why?"),
            Lines(_("It met other opponents, and three played. The best idea depends on them."), 1),
        ),
    ]


def _ideas(ideas: list[str]) -> Table:
    return Table([*((words, Gap()) for words in ideas), [Gap(), Gap()]], 155)


LESSON = Lesson(
    _HERE / "robots.md",
    N_("Write a robot"),
    ("badge-robot", "crown"),
    questions,
    starters=[_HERE / "starters" / name for name in ("mine.py", "answers.py")],
)
