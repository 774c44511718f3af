"""The lesson about tags and readers, which needs no game."""

from pathlib import Path

from companion.core.words import N_, _
from companion.lessons.lesson import Lesson
from companion.lessons.questions import Gap, Lines, Question, Table, pictures

# Each row of reads, with the read at which a tag arrives.
READS = {"–777–777": 3, "––7–––––": None, "9––77777": 5}
SILENCES = 14
MISSED_ONE_IN = 5


def questions() -> list[Question]:
    asks, answers = pictures("reader", size=11), pictures("tag", size=11)
    dialogue = {
        _("Anyone there?"): _("I am!"),
        _("Your number?"): _("Here it is."),
        _("Is this you?"): _("Yes, that's me."),
    }
    stations = [_("Field"), _("On the air"), _("Tag's number"), _("Making sure"), _("Referee")]
    faults = {
        _("Missed reads"): _("The tag still counts as here."),
        _("Garbled reads"): _("A damaged read proves nothing."),
        _("Ghost read"): _("Heard only once: it does not count."),
        _("Two tags"): _("The answers clash, and the table does not guess."),
    }
    reads = [
        [name, *row, Gap(str(arrival or "–"))]
        for name, (row, arrival) in zip("ABC", READS.items(), strict=True)
    ]
    runs = (1, 2, 3, 4)
    chances = [_("1 in {count}").format(count=MISSED_ONE_IN**run) for run in runs]
    return [
        Question(
            _("A tag has no battery. Where does its power come from?"),
            Lines(_("From the reader's radio field."), 1),
        ),
        Question(
            _("The reader asks three questions. Write what the tag answers."),
            Table([[asks, answers], *((ask, Gap(reply)) for ask, reply in dialogue.items())], 70),
        ),
        Question(
            _("A number passes five stations on its way to the game. Write them in order."),
            Table([[*"12345"], [*map(Gap, stations)]], None),
        ),
        Question(
            _("Write your group's rule for being sure of a number."),
            Lines(_("Any rule that asks again and compares. What if two speak at once?")),
        ),
        Question(
            _(
                "A tag has arrived when the same number is heard twice in a row. A dash is a "
                "silence. At which read does a tag arrive, if one does?"
            ),
            Table([[_("Read number"), *"12345678", pictures("tag", size=7)], *reads], 30),
        ),
        Question(
            _("Will these faults fool the table? Guess first, and then watch."),
            Table(
                [
                    ["", _("My guess"), _("What happened")],
                    *((fault, Gap(), Gap(result)) for fault, result in faults.items()),
                ],
                40,
            ),
        ),
        Question(
            _("Watch a tag leave. How many silences in a row does the table wait for?"),
            Table([[_("Silences"), Gap(str(SILENCES))]], 130),
        ),
        Question(
            _("One read in five is missed. How likely are several misses in a row?"),
            Table(
                [
                    [_("Misses in a row"), *map(str, runs)],
                    [_("Chance"), chances[0], *map(Gap, chances[1:])],
                ]
            ),
        ),
        Question(
            _("Why does the table not say “gone” after two silences?"),
            Lines(_("It asks many times a second, so it would often lose a tag that is there.")),
        ),
        Question(
            _("A tag's number never changes. Why does the table hide it during a game?"),
            Lines(_("We could learn which card has which number. A bus pass can be followed too.")),
        ),
    ]


LESSON = Lesson(
    Path(__file__).with_name("rfid.md"),
    N_("How does the table know?"),
    ("reader", "tag"),
    questions,
)
