"""The referee's words: the rule behind each action, and what it asks for in each phase."""

from types import MappingProxyType

from companion.core.corrections import SHARED_CORRECTIONS, SetHelp
from companion.core.offers import Action
from companion.core.words import N_, _
from companion.games.monkeyland.rules import actions as act
from companion.games.monkeyland.rules.options import Terms
from companion.games.monkeyland.rules.pieces import fruit_word
from companion.games.monkeyland.rules.position import Phase, Position
from companion.games.monkeyland.rules.view import MonkeylandView

RULES = MappingProxyType[type[Action], str](
    {
        act.Perch: N_("Before the round, each monkey is given a liana."),
        act.Begin: N_("The round starts once all the monkeys are seated."),
        act.TurnToken: N_("The token that is turned over shows the fruit to find."),
        act.Jump: N_("A jump to the free liana is the move. The right monkey wins the token."),
        act.Reseat: N_("The players may accept the monkeys as they sit."),
        act.AnswerCall: N_("The players may accept the monkeys as they sit."),
        act.Swap: N_("In a storm, two monkeys swap their places or their fruits."),
        act.FreeLiana: N_("The players may say which liana is really free."),
        act.MoveToken: N_("A token that went to the wrong player may be moved."),
        act.TimeUp: N_("When time is up, the turn passes on."),
        SetHelp: N_("Help may be given or taken away at any time."),
        **SHARED_CORRECTIONS,
    }
)


def request(state: Position, one_reader: bool) -> str:
    name = state.roster.names[state.turn]
    match state.phase:
        case Phase.SETUP:
            return seating(state.terms, one_reader)
        case Phase.TOKEN:
            return token_request(name, simulated=False)
        case Phase.MOVE:
            return question(name, state.treats)
        case Phase.STORM:
            return _storm(state)
    if state.slips_left == 0:
        return _("The crocodile was quicker this time.")
    return _("All the monkeys are fed.")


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


def token_request(name: str, simulated: bool) -> str:
    if simulated:
        return _("{name}, turn a token.").format(name=name)
    return _("{name}, turn a token and tap it on the reader.").format(name=name)


def ready_on_screen() -> str:
    return _("The monkeys are ready. Press Start!")


def seating(terms: Terms, one_reader: bool) -> str:
    counts = terms.monkeys
    if terms.dealt and one_reader:
        words = _("Tap {count} things with a tag, and set them out as on the screen.")
    elif terms.dealt:
        words = _("Put {count} things with a tag on the first lianas.")
    elif one_reader:
        words = _("Tap {count} monkeys and seat them from liana 1 on, then press Start.")
    elif len(counts) > 1:
        words = _("Mix {count} monkeys, and seat them on the first lianas.")
    else:
        words = _("Mix {count} monkeys, seat them on lianas 1 to {last}, then press Start.")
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
