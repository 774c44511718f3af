"""The host of a match: what every game says alike, and the part that a game adds.

A game's `HOST` has two pure functions. One comments on what is on the screen, and the other lists
lines to record before a match. They are given no secret, so neither words nor timing give one away.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from companion.core.game import Game, Header
from companion.core.options import Options
from companion.core.registry import GAMES, Part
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


class Plan(NamedTuple):
    """What is known of a match before it begins."""

    options: Options
    simulated: bool
    coached: bool
    # Of the people, in the order of their turns. There are none until they are chosen.
    names: Sequence[str] = ()


class Host(NamedTuple):
    comment: Callable[[Situation[Any], Presentation], Commentary]
    # The likeliest lines, the earliest first.
    script: Callable[[Plan], Iterable[Line]] = lambda plan: ()


HOSTS = Part[Host]("host", default=Host(lambda situation, shown: Commentary()))


def between_matches(simulated: bool) -> Speech:
    """Nothing to say, and so time to record what every family will hear, each game in turn."""

    def expected() -> Iterator[Line]:
        scripts = (
            _script(game, Plan(game.menu_options, simulated, True)) for game in GAMES.values()
        )
        return filter(None, chain.from_iterable(zip_longest(*scripts)))

    return Speech(expected=expected)


def before_match(header: Header, simulated: bool) -> Speech:
    """The same, for a match that is one press away."""
    in_turn = (*header.players[header.first :], *header.players[: header.first])
    names = [player.name for player in in_turn if not player.robot]
    plan = Plan(header.options, simulated, header.coached, names)
    return Speech((), (header.game.name, *names), partial(_script, header.game, plan))


def _script(game: Game, plan: Plan) -> Iterator[Line]:
    """Whatever the last match has worn out."""
    return (line._replace(is_call=True) for line in HOSTS[game].script(plan))


def speech(situation: Situation[Any], shown: Presentation) -> Speech:
    own = HOSTS[situation.match.game].comment(situation, shown)
    lines, expected = _lines(situation, shown, own), partial(_all_expected, situation, own)
    return Speech(lines, own.occasion, expected, None if situation.match.over else own.tension)


def _lines(situation: Situation[Any], shown: Presentation, own: Commentary) -> list[Line]:
    match = situation.match
    lines = [*own.news]
    if not shown.prompt:
        return lines
    asides = (shown.tip and shown.tip.words, match.remark)
    lines += [plain(text) for text in asides if text]
    # After an undo, a few words would not do: nobody knows whose turn it is.
    if match.notice or match.rewound or situation.at_menu or own.prompt is None:
        return [*lines, plain(match.notice or shown.prompt)]
    return [*lines, *own.prompt]


def _all_expected(situation: Situation[Any], own: Commentary) -> Iterator[Line]:
    """The next move's lines, and then whatever of the script there was no time for."""
    match = situation.match
    yield from _expected(situation, own)
    yield from _script(match.game, Plan(match.options, situation.simulated, situation.view.coached))


def _expected(situation: Situation[Any], own: Commentary) -> list[Line]:
    """With what will be said anyway, once the show and the animations have run out."""
    settled = replace(situation, until_reveal=0, progress=dict.fromkeys(situation.progress, 1))
    if settled == situation:
        return [*own.expected()]
    shown = present(settled, SCREENS[settled.match.game].present)
    then = _lines(settled, shown, HOSTS[settled.match.game].comment(settled, shown))
    return [*own.expected(), *then] if situation.until_reveal else [*then, *own.expected()]


def for_anybody(line_for: Callable[[str], Line]) -> Line:
    """Its first wording with no name, so that one recording can stand in for every player's."""
    line, other = line_for("A"), line_for("B")
    shared = [words for words in line.wordings if words in other.wordings]
    return line._replace(wordings=(*shared, "")[:1])


def your_turn(name: str) -> Line:
    wordings = _(
        "Your turn, {name}. | Over to you, {name}. | Next up, {name}! | Go ahead, {name}!"
        " | What about you, {name}? | Are you ready, {name}? | We need you, {name}!"
        " | Good luck, {name}! | Time to play, {name}! | It is your turn, {name}."
        " | Here comes {name}! | Come on, {name}! | Back to you, {name}. | Now you, {name}!"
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
        "It was lovely to play with you, {name}. | I am glad you came, {name}!"
        " | A big jungle hug for {name}! | You make this game fun, {name}."
        " | The whole jungle claps for {name}! | Come back soon, {name}!"
    )
    for place, seat in enumerate(situation.match.roster.present):
        if not (player := situation.players[seat]).robot:
            line = praise(seat) or chat(kind_words, name=player.name)
            # Chosen now, so that they can all be got ready at once.
            yield line._replace(wordings=(line.wordings[place % len(line.wordings)],))
