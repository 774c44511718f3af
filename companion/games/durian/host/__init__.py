"""Durian's host. It says whose turn it is, follows the orders, and hands over to the check."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.offers import TurnOver
from companion.core.words import _
from companion.games.durian.board_view import dealing
from companion.games.durian.check_scene import CheckProgress
from companion.games.durian.host.check import (
    Table,
    arrival,
    every_stock,
    praise,
    read_out,
    suspense,
    takes_token,
    tell_beat,
    tell_check,
)
from companion.games.durian.host.orders import every_order, flip_call, last_order, order_call
from companion.games.durian.prompts import deal_prompt, turn_prompts
from companion.games.durian.rules.check import Check, Order
from companion.games.durian.rules.moods import TWISTS, Mood
from companion.games.durian.rules.moves import LOSING_POINTS
from companion.games.durian.rules.options import has_pads
from companion.games.durian.rules.phases import PLAYING, Phase
from companion.games.durian.rules.story import mood_rule
from companion.games.durian.rules.view import DurianView
from companion.games.durian.screen.presenting import is_in_doubt
from companion.games.durian.screen.teaching import tips
from companion.screen.host import Commentary, Host, Plan, farewell, your_turn
from companion.screen.lines import Line, chat, news, plain, prompt
from companion.screen.presentation import Presentation

# About so many fruits are on a card. Orders for that many are as tense as it gets.
_FRUITS_ON_A_CARD = 3
_PILING_UP = 0.7


def host(table: Table, shown: Presentation) -> Commentary:
    game = table.match.board.game
    occasion = len(_earlier_checks(game)), len(game.turns)
    if is_in_doubt(table):
        return Commentary(occasion)
    if game.check:
        told = tell_check(table, game.check)
        expected = partial(_rest_of_the_check, table, game.check)
        tension = 1.0 if table.until_reveal else 0.0
    else:
        told, expected = _turn(table), partial(_expected, table)
        tension = _tension(game, game.orders)
    return Commentary(occasion, [*told], _prompt(table, shown), expected, tension)


def _earlier_checks(game: DurianView) -> Sequence[Check]:
    return game.checks[:-1] if game.checks and game.checks[-1] == game.check else game.checks


def _tension(game: DurianView, orders: Sequence[Order]) -> float:
    ordered = sum(order.half.amount for order in orders)
    return min(1, ordered / (_FRUITS_ON_A_CARD * game.inventory_size))


# Prompts


def _prompt(table: Table, shown: Presentation) -> Sequence[Line] | None:
    """The first time round, the screen's own words are read out. After that, a few will do."""
    match, game = table.match, table.match.board.game
    if shown.party:
        return [*farewell(table, shown, partial(praise, table))]
    if match.phase is Phase.RINGER:
        return [_who_rang()]
    if match.phase is Phase.NEXT_GAME:
        return [_next_deal(table)] if _earlier_checks(game) else None
    if match.phase is Phase.DEAL and table.simulated and mood_rule(game.mood):
        return []  # The end of so quick a deal would cut the mood short.
    if match.phase is Phase.DEAL and game.checks:
        return [_deal(table, shown.turn)]
    if match.phase not in PLAYING or match.board.overdue:
        return None
    player = table.players[game.turn]
    if plan := table.view.robot_plan:
        return [_draw_for(player.name)] if plan.request == TurnOver() else []
    if match.phase is Phase.FLIP:
        return [_flip(player.name)]
    if match.lesson or _is_first_round(game):
        return None
    return [your_turn(player.name)] if match.phase is Phase.DRAW else []


def _is_first_round(game: DurianView) -> bool:
    return not game.checks and len(game.turns) < len(game.holders)


def _who_rang() -> Line:
    return prompt(_("Who rang? | Who rang the bell? | Now, who was that?"))


def _next_deal(table: Table) -> Line:
    if table.simulated:
        return prompt(_("Another deal? | Shall we go on? | Ready for more?"))
    return prompt(_("Shuffle the cards. | Mix the cards well. | Time to shuffle!"))


def _deal(table: Table, seat: int | None) -> Line:
    if table.simulated:
        return prompt(_("New cards! | Here come the cards. | Fresh fruit!"))
    if seat is None:
        return prompt(_("And one for the dummy. | Now the dummy. | The dummy needs one too."))
    wordings = _("A card for {name}. | One for {name}. | This one is for {name}.")
    return prompt(wordings, name=table.players[seat].name)


def _draw_for(robot: str) -> Line:
    wordings = _(
        "Draw a card for {name}. | Draw for {name}. | {name} needs a card. | {name} wants a card."
        " | Please draw for {name}. | Help {name} to draw. | Now draw for {name}."
    )
    return prompt(wordings, name=robot)


def _flip(name: str) -> Line:
    wordings = _("{name}, flip an order. | Your flip, {name}! | Which order, {name}?")
    return prompt(wordings, name=name)


# The turns


def _turn(table: Table) -> Iterator[Line]:
    match, game = table.match, table.match.board.game
    if (rule := mood_rule(game.mood)) and not (game.turns or game.held):
        yield news(rule)
    if match.phase is Phase.FLIP:
        yield _gorilla()
    elif match.phase is Phase.DRAW and not game.turns:
        yield _opening(game)
    elif match.phase is Phase.DRAW:
        yield from last_order(game)
        before = game.turns[-2].orders if len(game.turns) > 1 else ()
        if _tension(game, before) < _PILING_UP <= _tension(game, game.orders):
            yield _piling_up()


def _opening(game: DurianView) -> Line:
    if game.next_token == LOSING_POINTS:
        return chat(_("This is the last token, and the biggest!"))
    return _shop_is_open()


def _shop_is_open() -> Line:
    wordings = _("The fruit shop is open! | Here come the customers! | Who wants some fruit?")
    return chat(wordings)


def _gorilla() -> Line:
    return chat(_("A gorilla! | Oh, a gorilla! | Gorilla time! | Who let that gorilla in?"))


def _piling_up() -> Line:
    wordings = _(
        "The orders are piling up! | That is a lot of fruit! | What hungry customers!"
        " | Is there enough for everyone?"
    )
    return chat(wordings)


def _expected(table: Table) -> Iterator[Line]:
    game = table.match.board.game
    if game.held and game.held.is_gorilla:
        yield from (flip_call(order.other_way) for order in game.orders)
    yield from map(order_call, game.held.halves if game.held else ())
    if not game.turns:
        yield _opening(game)
    seats = [game.turn]
    while len(seats) < len(table.match.roster.present):
        seats.append(table.match.roster.seat_after(seats[-1]))
    players = [table.players[seat] for seat in seats]
    for player in players if _is_first_round(game) else ():
        yield from map(plain, turn_prompts(player.name, has_pads(table.match.options)))
    yield from ((_draw_for if each.robot else your_turn)(each.name) for each in players)
    yield arrival()
    yield from every_order()
    yield from (_piling_up(), _gorilla(), suspense(), _who_rang())
    yield from (_flip(each.name) for each in players if not each.robot)
    for fruits in game.mood.groups:
        if total := sum(order.half.amount for order in game.orders if order.half.fruit in fruits):
            yield read_out(fruits, total)
    yield from every_stock()


def _rest_of_the_check(table: Table, check: Check) -> Iterator[Line]:
    game = table.match.board.game
    if table.until_reveal:
        begun = len(CheckProgress.of(table.match.board.scene, table.until_reveal).shares)
        yield from (line for beat in table.match.board.scene[begun:] for line in tell_beat(beat))
        return
    if check.penalised is None:
        yield from (takes_token(name, game.next_token) for name in table.match.roster.names)
    yield _next_deal(table)
    if game.mood is not Mood.CALM:
        yield from (news(mood_rule(mood)) for mood in TWISTS)
    yield from (_deal(table, seat) for seat in table.match.roster.present)


def _script(plan: Plan) -> Iterator[Line]:
    taught = tips(plan.options, plan.simulated) if plan.coached else []
    turns = [text for name in plan.names for text in turn_prompts(name, has_pads(plan.options))]
    yield from map(plain, [dealing()] if plan.simulated else map(deal_prompt, plan.names))
    yield _shop_is_open()
    yield from map(plain, (*taught[:3], *turns))
    yield from every_order()
    yield from map(plain, taught[3:])
    yield from map(your_turn, plan.names)
    yield from (arrival(), _piling_up(), _gorilla(), suspense(), _who_rang())


HOST = Host(host, _script)
