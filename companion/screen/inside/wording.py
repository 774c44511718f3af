"""Each station of the pipeline, in words for a twelve-year-old."""

from companion.core.words import _
from companion.portable import iso14443 as iso
from companion.referee.readers import part_name
from companion.referee.view import Decision
from companion.sensing.detail import Exchange
from companion.sensing.signals import Status
from companion.session.inside.view import SCREEN, TIMER, Moment, ReadCount, Settling, Station

TITLES = {
    Station.FIELD: _("Field"),
    Station.AIR: _("On the air"),
    Station.NUMBER: _("Tag's number"),
    Station.SETTLING: _("Making sure"),
    Station.REFEREE: _("Referee"),
}
# Until the first input comes.
PURPOSES = {
    Station.FIELD: _("Readers take turns to make a field, which powers any tag nearby."),
    Station.AIR: _("The reader asks by radio, and the tag answers."),
    Station.NUMBER: _("All that a tag says is its number: its UID."),
    Station.SETTLING: _("One read can be wrong, so we count reads."),
    Station.REFEREE: _("The rules of the game decide what it means."),
}
DECISIONS = {
    Decision.ACCEPTED: _("Accepted"),
    Decision.REFUSED: _("Refused"),
    Decision.NOTED: _("No move"),
}
NO_NUMBER = {
    Status.TAG: _("Secret: it would give the piece away."),
    Status.EMPTY: _("None: nobody answered."),
    Status.GARBLED: _("None: the answer was damaged."),
    Status.SEVERAL: _("None: the answers got mixed up."),
    Status.FAULT: _("None: the reader is not working."),
}
_NO_REPLY = {
    Status.EMPTY: _("Silence"),
    Status.GARBLED: _("Scrambled!"),
    Status.SEVERAL: _("Two at once!"),
}
_SETTLING = {
    Settling.ARRIVING: _("Heard once. Ask again to be sure."),
    Settling.CONTESTED: _("Heard twice. Has it left its old spot?"),
    Settling.ARRIVED: _("Heard twice in a row: it has arrived."),
    Settling.RESTING: _("The same tag: it has not moved."),
    Settling.LEAVING: _("Silence {reads} of {needed}. Gone, or missed?"),
    Settling.LEFT: _("{needed} silences in a row: it has left."),
    Settling.DISMISSED: _("Heard only once: it does not count."),
    Settling.VACANT: _("Nothing here, and nothing new."),
    Settling.GARBLED: _("A damaged read proves nothing."),
    Settling.CROWDED: _("Clash {reads} of {needed}. Two tags at once?"),
    Settling.DOWN: _("Failure {reads} of {needed}. Is it unplugged?"),
    Settling.PRESSED: _("One press."),
}


def origin(moment: Moment) -> str:
    if moment.source == SCREEN:
        return _("No field: this came from the screen.")
    if moment.source == TIMER:
        return _("No field: the turn clock ran out.")
    if moment.status is None:
        words = _("No field: {part} was pressed.")
    elif moment.status is Status.FAULT:
        words = _("No field: the reader of {part} does not answer.")
    else:
        words = _("The reader of {part} switches its field on.")
    return words.format(part=part_name(moment.source))


def dialogue(exchange: Exchange) -> tuple[str, str]:
    """What the reader asks, and what it hears. A long UID takes more than one round."""
    command = exchange.sent
    if command[0] == iso.WUPA:
        asked, answered = _("Anyone there?"), _("I am!")
    elif command[1] == iso.ANTICOLLISION:
        part = iso.SELECT_LEVELS.index(command[0]) + 1
        asked = _("Your number?") if part == 1 else _("Number, part {n}?").format(n=part)
        answered = _("Here it is.")
    else:
        asked, answered = _("Is this you?"), _("Yes, that's me.")
    return asked, _NO_REPLY.get(exchange.heard, answered)


def settling(tally: ReadCount) -> str:
    bounced = tally.settling is Settling.PRESSED and tally.reads > 1
    words = _("It closed {reads} times: one press.") if bounced else _SETTLING[tally.settling]
    return words.format(reads=tally.reads, needed=tally.needed)
