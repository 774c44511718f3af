"""Each station of the pipeline, in words for a twelve-year-old."""

from companion.core.words import N_, _
from companion.portable import iso14443 as iso
from companion.referee.match_view import Decision
from companion.referee.readers import part_name
from companion.sensing.detail import Exchange
from companion.sensing.signals import SLOT, Status
from companion.session.inside.moments import SCREEN, TIMER, Moment, ReadCount, Settling, Station

TITLES = {
    Station.FIELD: N_("Field"),
    Station.AIR: N_("On the air"),
    Station.NUMBER: N_("Tag's number"),
    Station.SETTLING: N_("Making sure"),
    Station.REFEREE: N_("Referee"),
}
# Until the first input comes.
PURPOSES = {
    Station.FIELD: N_("Readers take turns to make a field, which powers any tag nearby."),
    Station.AIR: N_("The reader asks by radio, and the tag answers."),
    Station.NUMBER: N_("All that a tag says is its number: its UID."),
    Station.SETTLING: N_("One read can be wrong, so we count reads."),
    Station.REFEREE: N_("The rules of the game decide what it means."),
}
DECISIONS = {
    Decision.ACCEPTED: N_("Accepted"),
    Decision.REFUSED: N_("Refused"),
    Decision.NOTED: N_("No move"),
}
NO_NUMBER = {
    Status.TAG: N_("Secret: it would give the piece away."),
    Status.EMPTY: N_("None: nobody answered."),
    Status.GARBLED: N_("None: the answer was damaged."),
    Status.SEVERAL: N_("None: the answers got mixed up."),
    Status.FAULT: N_("None: the reader is not working."),
}
_NO_REPLY = {
    Status.EMPTY: N_("Silence"),
    Status.GARBLED: N_("Scrambled!"),
    Status.SEVERAL: N_("Two at once!"),
}
_SETTLING = {
    Settling.ARRIVING: N_("Heard once. Ask again to be sure."),
    Settling.CONTESTED: N_("Heard twice. Has it come to stay?"),
    Settling.ARRIVED: N_("Heard twice in a row: it has arrived."),
    Settling.RESTING: N_("The same tag: it has not moved."),
    Settling.LEAVING: N_("Silence {reads} of {needed}. Gone, or missed?"),
    Settling.LEFT: N_("{needed} silences in a row: it has left."),
    Settling.DISMISSED: N_("Heard only once: it does not count."),
    Settling.VACANT: N_("Nothing here, and nothing new."),
    Settling.GARBLED: N_("A damaged read proves nothing."),
    Settling.CROWDED: N_("Clash {reads} of {needed}. Two tags at once?"),
    Settling.DOWN: N_("Failure {reads} of {needed}. Is it unplugged?"),
    Settling.PRESSED: N_("One press."),
}


def origin(moment: Moment) -> str:
    if moment.source == SCREEN:
        return _("No field: this came from the screen.")
    if moment.source == TIMER:
        return _("No field: the turn clock ran out.")
    if moment.source == SLOT:  # Players call it just "the reader".
        if moment.status is Status.FAULT:
            return _("No field: the reader does not answer.")
        return _("The reader switches its field on.")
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
    return asked, _(_NO_REPLY[exchange.heard]) if exchange.heard in _NO_REPLY else answered


def settling(tally: ReadCount) -> str:
    bounced = tally.settling is Settling.PRESSED and tally.reads > 1
    words = _("It closed {reads} times: one press.") if bounced else _(_SETTLING[tally.settling])
    return words.format(reads=tally.reads, needed=tally.needed)
