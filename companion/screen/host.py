"""The host of a match: what every game says alike, and the part that a game adds.

A game's `HOST` is a pure function from what is on the screen to a `Commentary`. It is given no
secret, so neither its words nor their timing can give one away.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from companion.core.registry import Part
from companion.core.words import _
from companion.screen.lines import Line, Speech, chat, plain, prompt
from companion.screen.presentation import Presentation, Situation


class Commentary(NamedTuple):
    # It changes with each move.
    occasion: Hashable = None
    # About what has just happened.
    news: Sequence[Line] = ()
    # Said in place of the prompt on the screen. With None, that is read out.
    prompt: Sequence[Line] | None = None
    # The lines for every way that the next move may go.
    expected: Sequence[Line] = ()
    tension: float = 0


Host = Callable[[Situation[Any], Presentation], Commentary]
HOSTS = Part[Host]("host", default=lambda situation, shown: Commentary())


def speech(situation: Situation[Any], shown: Presentation) -> Speech:
    match = situation.match
    own = HOSTS[match.game](situation, shown)
    lines = [] if match.rewound else [*own.news]
    if shown.prompt:
        asides = (shown.tip and shown.tip.words, match.remark)
        lines += [plain(text) for text in asides if text]
        if match.notice or situation.at_menu or own.prompt is None:
            lines.append(plain(match.notice or shown.prompt))
        else:
            lines += own.prompt
    return Speech(lines, own.occasion, own.expected, None if match.over else own.tension)


def your_turn(name: str) -> Line:
    wordings = _(
        "Your turn, {name}. | Now {name}. | Go on, {name}! | Over to {name}. | {name}, your go."
        " | And you, {name}? | Next is {name}. | Ready, {name}? | You now, {name}. | {name}?"
        " | Off you go, {name}! | Here comes {name}! | Come on, {name}! | Back to {name}."
    )
    return prompt(wordings, name=name)


def comeback(name: str) -> Line:
    return chat(_("What a comeback, {name}! | Look out, {name} has caught up!"), name=name)


def farewell(
    situation: Situation[Any], shown: Presentation, praise: Callable[[int], Line | None]
) -> Iterator[Line]:
    """The result, and a kind word for each person: the game's `praise` of that seat, if any."""
    yield plain(shown.prompt)
    kind_words = _(
        "It was lovely to play with you, {name}. | You never gave up, {name}!"
        " | A big jungle hug for {name}! | You make this game fun, {name}."
        " | The whole jungle claps for {name}! | Come back soon, {name}!"
    )
    for seat in situation.match.roster.present:
        if not (player := situation.players[seat]).robot:
            yield praise(seat) or chat(kind_words, name=player.name)
