"""Durian's host. It calls each order, tells the manager's check, and watches the points."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from companion.core.offers import TurnOver
from companion.core.words import _, ngettext
from companion.games.durian.board_view import DurianBoard, dealing
from companion.games.durian.check_scene import Beat, CheckProgress, Count, Step, counts
from companion.games.durian.prompts import deal_prompt, turn_prompts
from companion.games.durian.rules.cards import DO_NOTHING, FRUITS, GORILLAS, NO_BANANAS, Half
from companion.games.durian.rules.check import Check, Order, Reason
from companion.games.durian.rules.moods import TWISTS, Mood
from companion.games.durian.rules.moves import LOSING_POINTS
from companion.games.durian.rules.options import has_pads
from companion.games.durian.rules.phases import PLAYING, Phase
from companion.games.durian.rules.story import GORILLA_NAMES, half_name, mood_rule, verdict
from companion.games.durian.rules.view import DurianView
from companion.games.durian.screen.presenting import is_in_doubt
from companion.games.durian.screen.teaching import tips
from companion.screen.host import Commentary, Host, Plan, comeback, farewell, your_turn
from companion.screen.lines import Line, Talk, call, capitalised, chat, news, plain, prompt
from companion.screen.presentation import Presentation, Situation

Table = Situation[DurianBoard]

# About so many fruits are on a card. Orders for that many are as tense as it gets.
_FRUITS_ON_A_CARD = 3
_PILING_UP = 0.7
# The lines for any stock up to this are got ready before the bell.
_MOST_LIKELY_STOCK = 7
# So many checks in a row with no token are a streak.
_STREAK = 3


def host(table: Table, shown: Presentation) -> Commentary:
    game = table.match.board.game
    occasion = len(_earlier_checks(game)), len(game.turns)
    if is_in_doubt(table):
        return Commentary(occasion)
    if game.check:
        told, expected = _check(table, game.check), partial(_rest_of_the_check, table, game.check)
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
        return [*farewell(table, shown, partial(_praise, table))]
    if match.phase is Phase.RINGER:
        return [_who_rang()]
    if match.phase is Phase.NEXT_GAME:
        return [_next_deal(table)] if _earlier_checks(game) else None
    if match.phase is Phase.DEAL and table.simulated and mood_rule(game.mood) and not match.rewound:
        return []  # The end of so quick a deal would cut the mood short.
    if match.phase is Phase.DEAL and game.checks and not match.rewound:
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
    return prompt(_("{name}, flip an order. | Flip one, {name}! | Which order, {name}?"), name=name)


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
        yield from _last_order(game)
        before = game.turns[-2].orders if len(game.turns) > 1 else ()
        if _tension(game, before) < _PILING_UP <= _tension(game, game.orders):
            yield _piling_up()


def _last_order(game: DurianView) -> Iterator[Line]:
    """Called so that a wrong side is heard with eyes on the table, and again if it is put right."""
    turn = game.turns[-1]
    if not turn.card.is_gorilla:
        placed = [order for order in game.orders if order.card == turn.card]
        yield from (_order(order.half) for order in placed[-1:])
        return
    earlier = game.turns[-2].orders if len(game.turns) > 1 else ()
    old_flips = {place for place, order in enumerate(earlier) if order.flipped_by is not None}
    for place, order in enumerate(game.orders):
        if order.flipped_by == turn.seat and place not in old_flips:
            yield _flipped(order)


def _order(half: Half) -> Line:
    return call(f"{capitalised(_spoken(half))}.")


def _flipped(order: Order) -> Line:
    words = _("Before: {old}. Now: {new}.")
    return call(words.format(old=_spoken(order.other_way.half), new=_spoken(order.half)))


def _spoken(half: Half) -> str:
    """Small numbers in words, since a voice reads a figure with no regard for the gender."""
    small = {
        "strawberry": (_("one strawberry"), _("two strawberries"), _("three strawberries")),
        "banana": (_("one banana"), _("two bananas"), _("three bananas")),
        "grape": (_("one grape"), _("two grapes"), _("three grapes")),
        "durian": (_("one durian"), _("two durians"), _("three durians")),
    }[half.fruit]
    return small[half.amount - 1] if half.amount <= len(small) else half_name(half)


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
        yield from (_flipped(order.other_way) for order in game.orders)
    yield from map(_order, game.held.halves if game.held else ())
    if not game.turns:
        yield _opening(game)
    seats = [game.turn]
    while len(seats) < len(table.match.roster.present):
        seats.append(table.match.roster.seat_after(seats[-1]))
    players = [table.players[seat] for seat in seats]
    for player in players if _is_first_round(game) else ():
        yield from map(plain, turn_prompts(player.name, has_pads(table.match.options)))
    yield from ((_draw_for if each.robot else your_turn)(each.name) for each in players)
    yield _arrival()
    yield from _every_order()
    yield from (_piling_up(), _gorilla(), _suspense(), _who_rang())
    yield from (_flip(each.name) for each in players if not each.robot)
    for fruits in game.mood.groups:
        if total := sum(order.half.amount for order in game.orders if order.half.fruit in fruits):
            yield _read_out(fruits, total)
    yield from _every_stock()


def _every_order() -> Iterator[Line]:
    return (_order(Half(fruit, amount)) for amount in (1, 2, 3) for fruit in FRUITS)


def _every_stock() -> Iterator[Line]:
    for stock in range(_MOST_LIKELY_STOCK + 1):
        yield from (_in_stock(Count(asked=asked, stock=stock)) for asked in (stock, stock + 1))
    yield from (_but_wait(), *map(_shrug, GORILLAS))


def _script(plan: Plan) -> Iterator[Line]:
    taught = tips(plan.options, plan.simulated) if plan.coached else []
    turns = [text for name in plan.names for text in turn_prompts(name, has_pads(plan.options))]
    yield from map(plain, [dealing()] if plan.simulated else map(deal_prompt, plan.names))
    yield _shop_is_open()
    yield from map(plain, (*taught[:3], *turns))
    yield from _every_order()
    yield from map(plain, taught[3:])
    yield from map(your_turn, plan.names)
    yield from (_arrival(), _piling_up(), _gorilla(), _suspense(), _who_rang())


# The check


def _check(table: Table, check: Check) -> Iterator[Line]:
    game = table.match.board.game
    if check.pile_ran_out and game.turns:  # The last order came in the same moment.
        yield from _last_order(game)
    if not table.until_reveal:
        yield from _verdict(table, check)
        return
    for beat in CheckProgress.of(table.match.board.scene, table.until_reveal).shares:
        yield from _tell(beat)


def _rest_of_the_check(table: Table, check: Check) -> Iterator[Line]:
    game = table.match.board.game
    if table.until_reveal:
        begun = len(CheckProgress.of(table.match.board.scene, table.until_reveal).shares)
        yield from (line for beat in table.match.board.scene[begun:] for line in _tell(beat))
        return
    if check.penalised is None:
        yield from (_takes_token(name, game.next_token) for name in table.match.roster.names)
    yield _next_deal(table)
    if game.mood is not Mood.CALM:
        yield from (news(mood_rule(mood)) for mood in TWISTS)
    yield from (_deal(table, seat) for seat in table.match.roster.present)


def _tell(beat: Beat) -> Iterator[Line]:
    match beat.step:
        case Step.ARRIVAL:
            yield _arrival()
        case Step.ORDERS:
            yield _read_out(beat.counting.fruits, beat.counting.asked)
        case Step.SUSPENSE:
            yield _suspense()
        case Step.STOCK:
            yield _in_stock(beat.counting)._replace(about=beat.counting.fruits)
        case Step.SHRUG:
            yield _shrug(beat.gorilla)
        case Step.TWIST:
            yield _but_wait()
            yield _twist(beat)


def _arrival() -> Line:
    wordings = _(
        "Here comes the manager! | Uh-oh, the manager! | The manager wants to count!"
        " | Stomp, stomp, the manager!"
    )
    return chat(wordings)


def _read_out(fruits: Sequence[str], asked: int) -> Line:
    if len(fruits) > 1:
        return call(_("{count} for the salad?").format(count=asked), Talk.HOST)
    total = capitalised(_spoken(Half(fruits[0], asked)))
    return call(_("{fruits}?").format(fruits=total), Talk.HOST)


def _suspense() -> Line:
    return chat(_("Let me see… | Hold your breath… | Fingers crossed… | Drum roll, please…"))


def _in_stock(count: Count) -> Line:
    if not count.stock:
        wordings = _("We have none! | Not a single one! | None at all! | The shelf is empty!")
    elif count.is_short:
        wordings = _("We have only {count}! | Only {count}! | I count only {count}!")
    else:
        wordings = _("We have {count}. | Yes, we have {count}. | I count {count}.")
    return chat(wordings, count=count.stock)


def _but_wait() -> Line:
    return chat(_("But wait! | But look! | Hold on! | Oh, what is this?"))


def _shrug(gorilla: str) -> Line:
    if gorilla == DO_NOTHING:
        wordings = _(
            "And this gorilla does nothing! | This gorilla is having a nap. | What a lazy gorilla!"
        )
    else:
        wordings = _(
            "{gorilla} has nothing to do. | No work for {gorilla} today. | {gorilla} just yawns."
        )
    return chat(wordings, gorilla=_(GORILLA_NAMES[gorilla]))


def _twist(beat: Beat) -> Line:
    count = beat.cancelled
    if beat.gorilla == NO_BANANAS:
        wordings = _(
            "The gorilla crosses out every banana! | The gorilla says: no bananas today!"
            " | A gorilla cancels all the bananas!"
        )
    else:
        wordings = ngettext(
            "No Triples cancels {count} fruit! | The gorilla crosses out {count} fruit!",
            "No Triples cancels {count} fruits! | The gorilla crosses out {count} fruits!",
            count,
        )
    return news(wordings, count=count)


def _verdict(table: Table, check: Check) -> Iterator[Line]:
    """A twist that was skipped is told now, or the verdict would make no sense."""
    names = table.match.roster.names
    yield from (_twist(beat) for beat in table.match.board.scene if beat.step is Step.TWIST)
    if check.reason is not Reason.FALSE_ALARM:
        yield plain(verdict(check, names))._replace(is_news=True)
    elif any(count.is_short for count in counts(check)):
        yield news(_("So there is enough after all! | The gorilla has saved the shop!"))
    else:
        wordings = _(
            "There is enough of everything: a false alarm! | False alarm, there is plenty!"
            " | All is well, so that was a false alarm!"
        )
        yield news(wordings)
    if check.penalised is None:
        return
    if check.reason is Reason.FALSE_ALARM:
        yield _takes_token(names[check.penalised], check.token)
    if not table.match.over:
        yield _comfort(table, check.penalised)
        yield from islice(_good_news(table, check, check.penalised), 1)


def _takes_token(name: str, token: int | None) -> Line:
    return news(_("Angry points for {name}: {token}."), name=name, token=token)


def _comfort(table: Table, seat: int) -> Line:
    match = table.match
    if match.scores[seat] + match.board.game.next_token >= LOSING_POINTS:
        wordings = _(
            "Careful, {name}, you are close to seven! | Watch out, {name}, no more tokens!"
        )
    else:
        wordings = _(
            "Never mind, {name}. | He is only a bit grumpy, {name}. | That can happen to anyone."
        )
    return chat(wordings, name=match.roster.names[seat])


def _good_news(table: Table, check: Check, penalised: int) -> Iterator[Line]:
    """For the others, the best first."""
    match, game = table.match, table.match.board.game
    names, points = match.roster.names, match.scores
    others = [seat for seat in match.roster.present if seat != penalised]
    fewest = min(points[seat] for seat in match.roster.present)
    before = points[penalised] - game.tokens[penalised][-1]
    yield from (comeback(names[seat]) for seat in others if before < points[seat] == fewest)
    for seat in others:
        if _checks_with_no_token(game, seat) == _STREAK:
            yield chat(_("Three checks in a row, and no token for {name}!"), name=names[seat])
    if check.ringer in others:
        yield chat(_("Well spotted, {name}! | Good counting, {name}!"), name=names[check.ringer])


def _checks_with_no_token(game: DurianView, seat: int) -> int:
    """In a row, up to now."""
    count = 0
    for check in reversed(game.checks):
        if seat not in check.holders or check.penalised == seat:
            break
        count += 1
    return count


def _praise(table: Table, seat: int) -> Line | None:
    game, name = table.match.board.game, table.players[seat].name
    rung = [check for check in game.checks if check.ringer == seat]
    if game.checks and not game.tokens[seat]:
        wordings = _("Not one token, {name}, well done! | The manager loves you, {name}!")
    elif any(check.tally.exceeded for check in rung):
        wordings = _("You rang at just the right time, {name}! | What a nose for fruit, {name}!")
    elif rung:
        wordings = _("You were brave with that bell, {name}! | Nobody rings like you, {name}!")
    else:
        return None
    return chat(wordings, name=name)


HOST = Host(host, _script)
