"""The host of a match: what every game says alike, and the part that a game adds.

A game's `HOST` is a pure function from what is on the screen to a `Commentary`. It is given no
secret, so neither its words nor their timing can give one away.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.core.registry import Part
from companion.core.words import _
from companion.screen.lines import Line, Speech, chat, plain, prompt
from companion.screen.play import SCREENS
from companion.screen.presentation import Presentation, Situation, present


class Commentary(NamedTuple):
    # It changes with each move.
    occasion: Hashable = None
    # About what has just happened.
    news: Sequence[Line] = ()
    # Said in place of the prompt on the screen. With None, that is read out.
    prompt: Sequence[Line] | None = None
    # Lists the lines for every way that the next move may go.
    expected: Callable[[], Iterable[Line]] = tuple
    tension: float = 0


Host = Callable[[Situation[Any], Presentation], Commentary]
HOSTS = Part[Host]("host", default=lambda situation, shown: Commentary())


def speech(situation: Situation[Any], shown: Presentation) -> Speech:
    own = HOSTS[situation.match.game](situation, shown)
    lines, expected = _lines(situation, shown, own), partial(_expected, situation, own)
    return Speech(lines, own.occasion, expected, None if situation.match.over else own.tension)


def _lines(situation: Situation[Any], shown: Presentation, own: Commentary) -> list[Line]:
    match = situation.match
    lines = [] if match.rewound else [*own.news]
    if not shown.prompt:
        return lines
    asides = (shown.tip and shown.tip.words, match.remark)
    lines += [plain(text) for text in asides if text]
    if match.notice or situation.at_menu or own.prompt is None:
        return [*lines, plain(match.notice or shown.prompt)]
    return [*lines, *own.prompt]


def _expected(situation: Situation[Any], own: Commentary) -> list[Line]:
    """With what will be said anyway, once the show and the animations have run out."""
    settled = replace(situation, until_reveal=0, progress=dict.fromkeys(situation.progress, 1))
    if settled == situation:
        return [*own.expected()]
    shown = present(settled, SCREENS[settled.match.game].present)
    then = _lines(settled, shown, HOSTS[settled.match.game](settled, shown))
    return [*own.expected(), *then] if situation.until_reveal else [*then, *own.expected()]


def your_turn(name: str) -> Line:
    wordings = _(
        "Your turn, {name}. | Now {name}. | Time for {name}! | Over to {name}. | On to {name}."
        " | And you, {name}? | Next is {name}. | Ready, {name}? | We need {name}!"
        " | A turn for {name}! | Now it is {name}. | Here comes {name}! | Come on, {name}!"
        " | Back to {name}."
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
    for place, seat in enumerate(situation.match.roster.present):
        if not (player := situation.players[seat]).robot:
            line = praise(seat) or chat(kind_words, name=player.name)
            # Chosen now, so that they can all be got ready at once.
            yield line._replace(wordings=(line.wordings[place % len(line.wordings)],))
