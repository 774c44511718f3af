"""What the referee asks for in each phase."""

from companion.core.words import _
from companion.games.monkeyland.rules.pieces import fruit_word
from companion.games.monkeyland.rules.position import Phase, Position
from companion.games.monkeyland.rules.view import MonkeylandView


def request(state: Position, one_reader: bool) -> str:
    name = state.roster.names[state.turn]
    match state.phase:
        case Phase.SETUP:
            return _seating(state, one_reader)
        case Phase.TOKEN:
            return _("{name}, turn a token and tap it on the slot.").format(name=name)
        case Phase.MOVE:
            return question(name, state.treats)
        case Phase.STORM:
            return _storm(state)
    if state.slips_left == 0:
        return _("The crocodile was quicker this time. Press OK to try again.")
    return _("All the monkeys are fed. Press OK for the next round.")


def advice(game: MonkeylandView) -> str:
    """For a player who gets help."""
    lit = game.lianas_to_try
    if game.trying_the_unseen:
        return _("Nobody has seen it yet. Try a lit one.")
    if len(lit) == 1:
        return _("Try liana {one}.").format(one=lit[0])
    if len(lit) == 2:
        return _("Try liana {one} or {two}.").format(one=lit[0], two=lit[1])
    if len(lit) == 3:
        return _("Try liana {one}, {two} or {three}.").format(one=lit[0], two=lit[1], three=lit[2])
    return _("Try a lit one.")


def _seating(state: Position, one_reader: bool) -> str:
    counts = state.terms.monkeys
    if state.terms.dealt and one_reader:
        words = _("Tap {count} things with a tag, and set them out as on the screen.")
    elif state.terms.dealt:
        words = _("Put {count} things with a tag on the first lianas.")
    elif one_reader:
        words = _("Tap {count} monkeys and seat them from liana 1 on, then press OK.")
    elif len(counts) > 1:
        words = _("Mix {count} monkeys, and seat them on the first lianas.")
    else:
        words = _("Mix {count} monkeys, seat them on lianas 1 to {last}, then press OK.")
    any_count = _("{least} to {most}").format(least=counts[0], most=counts[-1])
    return words.format(count=any_count if len(counts) > 1 else counts[0], last=counts[0] + 1)


def question(name: str, treats: tuple[str, ...]) -> str:
    """Each fruit has its own article and case."""
    if len(treats) > 1:
        words = _("{name}, find either one: {treat} or {other}.")
    else:
        words = {
            "banana": _("{name}, which monkey likes the banana?"),
            "coconut": _("{name}, which monkey likes the coconut?"),
            "grape": _("{name}, which monkey likes the grape?"),
            "mango": _("{name}, which monkey likes the mango?"),
            "orange": _("{name}, which monkey likes the orange?"),
            "pineapple": _("{name}, which monkey likes the pineapple?"),
            "strawberry": _("{name}, which monkey likes the strawberry?"),
            "watermelon": _("{name}, which monkey likes the watermelon?"),
        }.get(treats[0], _("{name}, which monkey likes the {treat}?"))
    return words.format(name=name, treat=fruit_word(treats[0]), other=fruit_word(treats[-1]))


def _storm(state: Position) -> str:
    one, other = state.storms[-1].lianas
    if state.terms.dealt:
        words = _("A storm! The monkeys on lianas {one} and {other} swap their fruits.")
    else:
        words = _("A storm! The monkeys on lianas {one} and {other} must change places.")
    return words.format(one=one, other=other)
