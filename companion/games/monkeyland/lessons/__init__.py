"""Monkeyland's lesson: how memory fades."""

from pathlib import Path

from companion.core.words import N_, _
from companion.games.monkeyland.robots import ROBOTS, Rememberer
from companion.lessons.lesson import Lesson
from companion.lessons.questions import (
    Axis,
    Cell,
    Chart,
    Gap,
    Lines,
    Question,
    Table,
    pictures,
    tick_if,
)

BEFORE = ("banana", "coconut", "grape", "mango", "orange", "pineapple", None)
JUMPS = (2, 5, 1, 2)
AFTER = ("orange", None, "grape", "mango", "banana", "pineapple", "coconut")
_VOTES = 12
_MOVES = range(7)


def questions() -> list[Question]:
    rounds = [_("First round"), _("Second round")]
    robots = dict(map(_memory_of, ("forgetful", "fair")))
    monkeys = [fruit for fruit in BEFORE if fruit]
    votes: list[Cell] = [Gap()] * _VOTES
    return [
        Question(
            _("Which monkey is easier to find again? Tick one."),
            Table(
                [
                    [_("One that we saw 1 move ago"), tick_if(True)],
                    [_("One that we saw 10 moves ago"), tick_if(False)],
                ],
                150,
            ),
        ),
        Question(
            _(
                "A monkey always jumps to the free liana. Monkeys jump from lianas {lianas}, in "
                "that order. Draw where each one's fruit is now."
            ).format(lianas=", ".join(map(str, JUMPS))),
            Table(
                [
                    ["", *(str(liana) for liana in range(1, len(BEFORE) + 1))],
                    [_("Before"), *(pictures(fruit or "liana", size=14) for fruit in BEFORE)],
                    [_("After"), *(Gap(pictures(fruit or "liana", size=14)) for fruit in AFTER)],
                ],
                28,
            ),
        ),
        Question(
            _("Write the liana that you vote for. Circle it if the treat was there."),
            Table(
                [
                    [_("Move"), *(str(vote) for vote in range(1, _VOTES + 1))],
                    *([name, *votes] for name in rounds),
                ],
                38,
            ),
        ),
        Question(
            _("How many circles will you get? Guess before each round, and count after it."),
            Table(
                [
                    ["", _("My guess"), _("What happened")],
                    *((name, Gap(), Gap()) for name in rounds),
                ]
            ),
        ),
        Question(
            _("What changed in the second round, and why?"),
            Lines(_("Usually we find more. Each of us had only one monkey to remember.")),
        ),
        Question(
            _(
                "Two robots each learn 100 things. At every move, one keeps 6 in 10 of those that "
                "are left, and the other keeps 9 in 10. Fill the gaps, and draw a line for each "
                "robot."
            ),
            Table(
                [
                    [_("Move"), *map(str, _MOVES)],
                    *([name, *_with_gaps(kept)] for name, kept in robots.items()),
                ]
            ),
            Chart(
                Axis(_("Moves since we saw it"), _MOVES),
                Axis(_("Things remembered"), range(0, 101, 10)),
                {name: [*enumerate(kept)] for name, kept in robots.items()},
            ),
        ),
        Question(
            _("You remember nothing, and guess among these monkeys. What is your chance?"),
            Table(
                [
                    [
                        pictures(*["monkey"] * len(monkeys), size=16),
                        Gap(_("1 in {count}").format(count=len(monkeys))),
                    ]
                ],
                125,
            ),
        ),
        Question(
            _("How could you use what you found, to learn new words?"),
            Lines(_("Learn a few at a time, and look at them again before they fade.")),
        ),
    ]


def _memory_of(kind: str) -> tuple[str, list[int]]:
    """A robot's name, and how many of 100 things it still knows after each move."""
    title, robot = ROBOTS.kinds[kind]
    assert isinstance(robot, Rememberer)
    return _(title), [round(100 * robot.retention**moves) for moves in _MOVES]


def _with_gaps(kept: list[int]) -> list[Cell]:
    """The first two steps come out as whole numbers."""
    return [Gap(str(count)) if moves in (1, 2) else str(count) for moves, count in enumerate(kept)]


LESSONS = [
    Lesson(
        Path(__file__).with_name("memory.md"),
        N_("How memory fades"),
        ("monkey-puzzled", "monkey-happy"),
        questions,
    )
]
