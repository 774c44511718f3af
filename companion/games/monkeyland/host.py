"""Monkeyland's host. It names each fruit, cheers, consoles, and says whose turn it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from companion.core.words import _, joined, pgettext
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.prompts import ready_on_screen, seating, token_request
from companion.games.monkeyland.rules.actions import Carry
from companion.games.monkeyland.rules.adventure import Twist
from companion.games.monkeyland.rules.options import has_one_reader, terms_of
from companion.games.monkeyland.rules.pieces import FRUITS, fruit_word
from companion.games.monkeyland.rules.position import Leap, Phase
from companion.games.monkeyland.rules.view import MonkeylandView
from companion.games.monkeyland.screen.presenting import is_in_flight
from companion.games.monkeyland.screen.teaching import lesson, tips
from companion.screen.host import Commentary, Host, Plan, comeback, farewell, for_anybody, your_turn
from companion.screen.lines import Line, Talk, call, capitalised, chat, news, plain, prompt
from companion.screen.presentation import Presentation, Situation

Table = Situation[MonkeylandBoard]

# In moves: to find a monkey that was last shown so long ago is worth a word.
_LONG_AGO = 6
_STREAK = 3
# In tokens: to catch up from so far behind is a comeback.
_FAR_BEHIND = 3
# What happens all the time, such as a miss, gets a word only once in so many times.
_NOW_AND_THEN = 3
# More lianas than this are too many to name.
_MOST_NAMED = 3


def host(table: Table, shown: Presentation) -> Commentary:
    game, told, expected = table.match.board.game, [*_news(table)], partial(_expected, table)
    tension = 1 - (game.slips_left or 0) / game.slip_limit if game.slip_limit else 0
    return Commentary(game.moves, told, _prompt(table, shown), expected, tension)


# Prompts


def _prompt(table: Table, shown: Presentation) -> Sequence[Line] | None:
    """The first time round, each player is told all. After that, a few words will do."""
    match, game = table.match, table.match.board.game
    if match.over:
        return [*farewell(table, shown, partial(_praise, table))]
    if match.turn is None or match.prompt.waiting_for not in (Phase.TOKEN, Phase.MOVE):
        return None
    name, plan = table.players[match.turn].name, table.view.robot_plan
    is_first_round = game.moves < len(match.roster.present) and not plan
    if game.treat is None and plan:
        return [_token_for(name)] if plan.request else []
    if game.treat is None:
        return None if is_first_round else [_next_token(name)]
    leap = game.last_leap
    is_new = leap is None or leap.hit or Twist.PARROT in game.terms.twists
    goes_again = leap is not None and leap.hit and leap.seat == match.turn
    if plan:
        request = [_move_for(name, plan.request.source)] if isinstance(plan.request, Carry) else []
        return [*_ask_for(game.treats), *request] if is_new else request
    if goes_again:
        return [*_ask_for(game.treats), *_help(game)]
    if not is_new and not is_first_round:
        return [_go_on(name, game.treats), *_help(game)]
    if len(game.treats) > 1 or is_first_round:
        return [your_turn(name), *_ask_for(game.treats), *_help(game)]
    return [_look_for(name, game.treat), *_help(game)]


def _liked(fruit: str) -> str:
    """As the object of a sentence. An owner's own fruit goes by the name that it was given."""
    return {
        "banana": pgettext("who likes", "the banana"),
        "coconut": pgettext("who likes", "the coconut"),
        "grape": pgettext("who likes", "the grape"),
        "mango": pgettext("who likes", "the mango"),
        "orange": pgettext("who likes", "the orange"),
        "pineapple": pgettext("who likes", "the pineapple"),
        "strawberry": pgettext("who likes", "the strawberry"),
        "watermelon": pgettext("who likes", "the watermelon"),
    }.get(fruit, fruit_word(fruit))


def _who_likes(treat: str) -> Line:
    wordings = _("Who likes {treat}? | Look for {treat}! | Who wants {treat}?")
    return prompt(wordings, treat=_liked(treat))


def _ask_for(treats: Sequence[str]) -> list[Line]:
    if len(treats) == 1:
        return [_who_likes(treats[0])]
    one, other = map(fruit_word, treats)
    either = _("{fruit}?").format(fruit=capitalised(one)), _("Or {fruit}?").format(fruit=other)
    return [call(words)._replace(is_news=False) for words in either]


def _look_for(name: str, treat: str) -> Line:
    wordings, fruit = _("{name}, {fruit}? | {Fruit} for {name}!"), fruit_word(treat)
    return prompt(wordings, name=name, fruit=fruit, Fruit=capitalised(fruit))


def _go_on(name: str, treats: Sequence[str]) -> Line:
    """In a long search, the treat is named again now and then."""
    turn, reminder = your_turn(name), _look_for(name, treats[0])
    return turn._replace(wordings=(*turn.wordings, *reminder.wordings))


def _next_token(name: str) -> Line:
    wordings = _(
        "Turn a token, {name}. | Next token, {name}! | One more, {name}. | Turn one over, {name}."
        " | New token, {name}. | Pick a token, {name}."
    )
    return prompt(wordings, name=name)


def _token_for(robot: str) -> Line:
    wordings = _(
        "Turn a token for {name}. | A token for {name}. | {name} needs a token."
        " | {name} wants a token. | One more for {name}."
    )
    return prompt(wordings, name=robot)


def _move_for(robot: str, liana: int) -> Line:
    wordings = _(
        "Liana {liana} for {name}. | {name} picks liana {liana}. | {name} says liana {liana}."
        " | {name} wants liana {liana}. | {name} tries liana {liana}."
    )
    return prompt(wordings, name=robot, liana=liana)


def _help(game: MonkeylandView) -> Iterator[Line]:
    lit = game.lianas_to_try
    if game.trying_the_unseen:
        wordings = _("Nobody has seen it yet. | Try a new one. | It is still hiding!")
        yield prompt(wordings)
    elif len(lit) > _MOST_NAMED:
        wordings = _("Try a lit one. | Follow the lights! | Look at the lights. | The lights help!")
        yield prompt(wordings)
    elif lit:
        lianas = joined(_("{one} or {other}"), map(str, lit))
        yield prompt(_("Try {lianas}. | Maybe {lianas}?"), lianas=lianas)


# What has just happened


def _news(table: Table) -> Iterator[Line]:
    match, board = table.match, table.match.board
    game, leap = board.game, board.game.last_leap
    # After a correction, the last jump is old news, even if a repair kept it from being told.
    if board.repair or match.change or match.phase is Phase.SETUP or is_in_flight(table):
        return
    if leap is None:
        yield _welcome()
        return
    if board.shown_fruit:
        yield _fruit(board.shown_fruit)
    if not leap.hit:
        yield from _after_a_miss(table, leap)
        return
    yield _cheer(table, game.leaps)
    if game.face_down + len(game.treats) == 1:
        yield _last_token()
    elif game.asleep and sum(match.scores) % _NOW_AND_THEN == 1:
        yield _nap()


def _after_a_miss(table: Table, leap: Leap) -> Iterator[Line]:
    game = table.match.board.game
    if leap.slip and game.slips_left:
        yield _crocodile(game.slips_left)
    elif not table.match.over and _misses(game) % _NOW_AND_THEN == 1:
        has_parrot = Twist.PARROT in game.terms.twists
        yield _parrot() if has_parrot else _console(table.players[leap.seat].name)


def _misses(game: MonkeylandView) -> int:
    return sum(not leap.hit for leap in game.leaps)


def _welcome() -> Line:
    return chat(_("The monkeys are hungry!"))


def _fruit(fruit: str) -> Line:
    return call(_("{fruit}!").format(fruit=capitalised(fruit_word(fruit))), Talk.HOST)


def _cheer(table: Table, leaps: Sequence[Leap]) -> Line:
    """The one thing that is most worth saying about the last of them, which is a hit."""
    leap = leaps[-1]
    game, name = table.match.board.game, table.players[leap.seat].name
    streak = _streaks(leaps, leap.seat)[-1]
    if not game.terms.team and _is_comeback(leaps, leap.seat):
        return comeback(name)
    if streak == _STREAK:
        return _streak(name)
    if streak > _STREAK and streak % 2:
        return _unstoppable(name)
    if leap.seen_ago is None:
        # It takes no luck to pick the last monkey that nobody had seen.
        was_a_guess = sum(each.seen_ago is None for each in leaps) < game.lianas - 1
        return _lucky(name) if was_a_guess else _well_done(name)
    return _long_memory(name) if leap.seen_ago >= _LONG_AGO else _well_done(name)


def _well_done(name: str) -> Line:
    wordings = _(
        "Well done, {name}! | Yum, yum! | That is the one! | Great job, {name}!"
        " | What a happy monkey! | You found it, {name}! | That was delicious!"
        " | The monkey says thank you!"
    )
    return chat(wordings, name=name)


def _lucky(name: str) -> Line:
    return chat(_("What a lucky guess, {name}! | Lucky you! | How did you know?"), name=name)


def _long_memory(name: str) -> Line:
    wordings = _(
        "What a memory, {name}! | You remember like an elephant! | You did not forget, {name}!"
        " | After all that time!"
    )
    return chat(wordings, name=name)


def _streak(name: str) -> Line:
    return chat(
        _("Three in a row, {name}! | One, two, three for {name}! | That makes three in a row!"),
        name=name,
    )


def _unstoppable(name: str) -> Line:
    wordings = _("Nobody can stop {name}! | And another one! | The monkeys are amazed!")
    return chat(wordings, name=name)


def _console(name: str) -> Line:
    wordings = _(
        "Now we know! | Good try, {name}. | What a fussy monkey! | Remember that one."
        " | He just wanted to jump! | Those monkeys all look alike! | Cheeky monkey!"
        " | Good to know! | Not this time. | Keep looking, everyone!"
    )
    return chat(wordings, name=name)


def _crocodile(steps_left: int) -> Line:
    if steps_left == 1:
        return news(_("Careful, the crocodile is only one step away!"))
    if steps_left == 2:
        return news(_("The crocodile is two steps away!"))
    wordings = _(
        "The crocodile creeps closer. | Snip, snap, here he comes! | Tiptoe, says the crocodile."
        " | Was that a log, or a crocodile? | Somebody is licking his lips!"
        " | Splish, splash, one step nearer."
    )
    return chat(wordings)


def _parrot() -> Line:
    wordings = _(
        "The parrot brings a new treat! | That parrot again! | Flap, flap, another treat!"
        " | The parrot has a better idea."
    )
    return chat(wordings)


def _nap() -> Line:
    return chat(_("Full tummy, time for a nap. | Shh, he is asleep. | Sleep well, little monkey."))


def _last_token() -> Line:
    return chat(_("Only one treat left!"))


def _streaks(leaps: Sequence[Leap], seat: int) -> list[int]:
    """The length of each of that seat's runs of hits."""
    runs = groupby(leaps, key=lambda leap: leap.hit and leap.seat == seat)
    return [len([*run]) for is_streak, run in runs if is_streak]


def _is_comeback(leaps: Sequence[Leap], seat: int) -> bool:
    """The last hit has brought that seat level with the leader, from far behind."""
    tokens, deepest, caught_up = Counter[int](), 0, False
    for leap in leaps:
        tokens[leap.seat] += leap.hit
        behind = max(tokens.values()) - tokens[seat]
        caught_up = not behind and deepest >= _FAR_BEHIND
        deepest = max(deepest, behind) if behind else 0
    return caught_up


def _expected(table: Table) -> Iterator[Line]:
    """Every fruit, since nobody knows which the next monkey shows, or the next token."""
    match, game = table.match, table.match.board.game
    if match.turn is None:
        return
    fruits, name = game.fruits_in_play or FRUITS, table.players[match.turn].name
    if match.phase is Phase.SETUP:
        yield from (_welcome(), your_turn(name))
    yield from map(_fruit, fruits)
    following = table.players[match.roster.seat_after(match.turn)]
    if game.treats and game.moves + 1 < len(match.roster.present):
        yield from (your_turn(following.name), *_ask_for(game.treats))
    if Twist.PARROT in game.terms.twists:
        yield from (_parrot(), *(_look_for(following.name, fruit) for fruit in fruits))
    elif game.treats and not following.robot:
        yield _go_on(following.name, game.treats)
    if game.slips_left:
        yield _crocodile(game.slips_left - 1)
    if not _misses(game) % _NOW_AND_THEN:
        yield _console(name)
    yield from _after_any_hit(table, match.turn)


def _after_any_hit(table: Table, seat: int) -> Iterator[Line]:
    """Only what could be said now, as a slow computer has no time to record the rest."""
    game = table.match.board.game
    for seen_ago in (min(game.moves, _LONG_AGO), 0, None):
        yield _cheer(table, (*game.leaps, Leap(seat, 0, 0, hit=True, seen_ago=seen_ago)))
    if game.face_down and not game.terms.screen_tokens:
        yield _next_token(table.players[seat].name)
    if game.face_down <= 1:
        yield _last_token()
        yield from farewell(table, Presentation(""), partial(_praise, table))
    yield from map(_who_likes, game.fruits_in_play or FRUITS)
    if Twist.NAP in game.terms.twists:
        yield _nap()


def _script(plan: Plan) -> Iterator[Line]:
    terms, names = terms_of(plan.options), plan.names
    taught = [*map(plain, tips(plan.options, plan.simulated))] if plan.coached else []
    yield from [plain(page.words)] if (page := lesson(terms)) else taught[:1]
    one_reader = has_one_reader(plan.options)
    yield plain(ready_on_screen() if plan.simulated else seating(terms, one_reader))
    yield _welcome()
    if not terms.screen_tokens:
        yield from (plain(token_request(name, plan.simulated)) for name in names[:1])
    yield from taught[1:2]
    yield from map(your_turn, names)
    yield from map(_fruit, FRUITS)
    yield from map(for_anybody, (_console, _lucky, _well_done))
    yield from map(_who_likes, FRUITS)
    yield from taught[2:]
    yield from map(for_anybody, (_long_memory, _streak, _unstoppable))
    for line in (_console, _lucky, _well_done, _next_token):
        yield from map(line, names)
    yield _last_token()


def _praise(table: Table, seat: int) -> Line | None:
    game, name = table.match.board.game, table.players[seat].name
    if (longest := max(_streaks(game.leaps, seat), default=0)) >= _STREAK:
        wordings = _(
            "You found {count} treats in a row, {name}! | That was {count} hits in a row, {name}!"
        )
        return chat(wordings, name=name, count=longest)
    if game.heaps[seat]:
        wordings = _(
            "The monkeys love you, {name}! | Thank you for the treats, {name}!"
            " | You made the monkeys happy, {name}!"
        )
        return chat(wordings, name=name)
    return None


HOST = Host(host, _script)
