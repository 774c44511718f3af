"""How the host tells the manager's check, and what it says of the points."""

from collections.abc import Iterator, Sequence
from itertools import islice

from companion.core.words import _, ngettext
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.check_scene import Beat, CheckProgress, Count, Step, counts
from companion.games.durian.host.orders import last_order, spoken
from companion.games.durian.rules.cards import DO_NOTHING, GORILLAS, NO_BANANAS, Half
from companion.games.durian.rules.check import Check, Reason
from companion.games.durian.rules.moves import LOSING_POINTS
from companion.games.durian.rules.story import GORILLA_NAMES, cause
from companion.games.durian.rules.view import DurianView
from companion.screen.host import comeback
from companion.screen.lines import Line, Talk, call, capitalised, chat, news, plain
from companion.screen.presentation import Situation

Table = Situation[DurianBoard]

# The lines for any stock up to this are got ready before the bell.
_MOST_LIKELY_STOCK = 7
# So many checks in a row with no token are a streak.
_STREAK = 3


def tell_check(table: Table, check: Check) -> Iterator[Line]:
    game = table.match.board.game
    if check.pile_ran_out and game.turns:  # The last order came in the same moment.
        yield from last_order(game)
    if not table.until_reveal:
        yield from _verdict(table, check)
        return
    for beat in CheckProgress.of(table.match.board.scene, table.until_reveal).shares:
        yield from tell_beat(beat)


def tell_beat(beat: Beat) -> Iterator[Line]:
    match beat.step:
        case Step.ARRIVAL:
            yield arrival()
        case Step.ORDERS:
            yield read_out(beat.counting.fruits, beat.counting.asked)
        case Step.SUSPENSE:
            yield suspense()
        case Step.STOCK:
            yield _in_stock(beat.counting)._replace(about=beat.counting.fruits)
        case Step.SHRUG:
            yield _shrug(beat.gorilla)
        case Step.TWIST:
            yield _but_wait()
            yield _twist(beat)


def arrival() -> Line:
    wordings = _(
        "Here comes the manager! | Uh-oh, the manager! | The manager wants to count!"
        " | Stomp, stomp, the manager!"
    )
    return chat(wordings)


def read_out(fruits: Sequence[str], asked: int) -> Line:
    if len(fruits) > 1:
        return call(_("{count} for the salad?").format(count=asked), Talk.HOST)
    total = capitalised(spoken(Half(fruits[0], asked)))
    return call(_("{fruits}?").format(fruits=total), Talk.HOST)


def suspense() -> Line:
    return chat(_("Let me see… | Hold your breath… | Fingers crossed… | Wait for it…"))


def _in_stock(count: Count) -> Line:
    if not count.stock:
        wordings = _("We have none! | Not a single one! | None at all! | The shelf is empty!")
    elif count.stock == 1:  # In most languages, a voice cannot tell how to say a bare 1.
        wordings = _("We have just one! | One, and no more! | There is only one!")
    elif count.is_short:
        wordings = _("We have only {count}! | Only {count}! | I count only {count}!")
    else:
        wordings = _(
            "We have {count} in stock. | I count {count} of those. | I can see {count} here."
        )
    return chat(wordings, count=count.stock)


def _but_wait() -> Line:
    return chat(_("But wait! | But look! | Hold on! | What is that?"))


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
        yield plain(cause(check, names))._replace(is_news=True)
    elif any(count.is_short for count in counts(check)):
        yield news(_("So there is enough after all! | The gorilla has saved the shop!"))
    else:
        wordings = _(
            "There is enough of everything: a false alarm! | False alarm, there is plenty!"
            " | All is well, so that was a false alarm!"
        )
        yield news(wordings)
    if check.penalised is None or check.token is None:
        return
    yield takes_token(names[check.penalised], check.token)
    if not table.match.over:
        yield _comfort(table, check.penalised)
        yield from islice(_good_news(table, check, check.penalised), 1)


def takes_token(name: str, points: int) -> Line:
    wordings = ngettext(
        "That is one angry point for {name}.",
        "That is {count} angry points for {name}.",
        points,
    )
    return news(wordings, name=name, count=points)


def _comfort(table: Table, seat: int) -> Line:
    match = table.match
    if match.scores[seat] + match.board.game.next_token >= LOSING_POINTS:
        wordings = _(
            "Careful, {name}, you are one token from seven! | Watch out, {name}, no more tokens!"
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


def praise(table: Table, seat: int) -> Line | None:
    game, name = table.match.board.game, table.players[seat].name
    rung = [check for check in game.checks if check.ringer == seat]
    if game.checks and not game.tokens[seat]:
        wordings = _("Not one token, {name}, well done! | The manager loves you, {name}!")
    elif any(check.tally.exceeded for check in rung):
        wordings = _("You rang at just the right time, {name}! | What a nose for fruit, {name}!")
    elif rung:
        wordings = _("You were brave with that bell, {name}! | It takes courage to ring, {name}!")
    else:
        return None
    return chat(wordings, name=name)


def every_stock() -> Iterator[Line]:
    for stock in range(_MOST_LIKELY_STOCK + 1):
        yield from (_in_stock(Count(asked=asked, stock=stock)) for asked in (stock, stock + 1))
    yield from (_but_wait(), *map(_shrug, GORILLAS))
