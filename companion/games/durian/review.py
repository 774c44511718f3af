"""Looking back at each game. The remarks judge what a player could know, never the player."""

from collections.abc import Iterator, Sequence

from companion.classroom.review import Cell, Chapter, Column, Highlight, highlights_of, longest_run
from companion.core.words import _
from companion.games.durian.rules.check import Check, Turn, weigh
from companion.games.durian.rules.odds import Odds, Outlook, odds_at_check, others_than
from companion.games.durian.rules.state import Durian
from companion.games.durian.rules.story import card_name, half_name, mood_rule, verdict

# Robots that ring at a lower chance win fewer matches: see the benchmark `tuning`.
_GOOD_BET = 0.9


def highlights(checks: Sequence[Check], seats: int) -> tuple[Highlight, ...]:
    calm, rings, orders = [], [], []
    for seat in range(seats):
        dealt = [check for check in checks if seat in check.holders and seat not in check.gone]
        calm.append(longest_run(check.penalised != seat for check in dealt))
        rings.append(sum(c.ringer == seat and bool(c.tally.exceeded) for c in dealt))
        orders.append(sum(order.seat == seat for check in checks for order in check.orders))
    return highlights_of(
        ("manager-calm", _("Most games in a row with no token"), calm),
        ("bell", _("Most rings at the right time"), rings),
        ("strawberry", _("Most orders taken"), orders),
    )


def chapters(state: Durian, names: Sequence[str]) -> Iterator[Chapter]:
    return (_game(n, check, state, names) for n, check in enumerate(state.checks, start=1))


def _game(number: int, check: Check, state: Durian, names: Sequence[str]) -> Chapter:
    columns, odds, mood = [], [], check.tally.mood
    broke: Turn | None = None
    for count, turn in enumerate(check.turns, start=1):
        drawn = [past.card for past in check.turns[:count]]
        played = [] if state.boxed else [card for card in drawn if card.is_gorilla]
        if broke is None and weigh([*check.inventory, *played], turn.orders, mood).exceeded:
            broke = turn
        order = None if turn.card.is_gorilla else turn.orders[-1].half
        move = half_name(order) if order else card_name(turn.card)
        note = _("(broke the stock)") if turn is broke else ""
        columns.append(Column(move, turn.seat, order, note))
        seen = [*drawn, *check.aside]
        sights = {seat: others_than(seat, check.holders, check.inventory) for seat in check.holders}
        outlooks = {seat: Outlook(state.deck, sights[seat], seen, played, mood) for seat in sights}
        odds.append({seat: outlook.odds(turn.orders) for seat, outlook in outlooks.items()})
    remarks = [*filter(None, (mood_rule(mood), verdict(check, names)))]
    if broke:
        at = check.turns.index(broke)
        remarks.append(_breaking(names[broke.seat], columns[at].title, odds[at][broke.seat]))
    if check.ringer is not None and not check.pile_ran_out:
        bet = odds_at_check(state.deck, check, check.ringer)
        remarks.append(_ringing(names[check.ringer], bet, bool(check.tally.exceeded)))
    return Chapter(
        title=_("Game {number}").format(number=number),
        caption=_("After each turn, the chance of too little stock, as each seat saw it"),
        columns=tuple(columns),
        rows=tuple(tuple(_cell(turn.get(seat)) for turn in odds) for seat in range(len(names))),
        risk=True,
        remarks=tuple(remarks),
        highlights=highlights(state.checks[:number], len(names)),
    )


def _cell(odds: Odds | None) -> Cell | None:
    return odds and Cell(*odds, f"{odds.chance:.0%}")


def _breaking(name: str, move: str, odds: Odds) -> str:
    if odds.chance < 0.5:
        words = _(
            "The stock first broke with {move}. It was bad luck: {name}'s chance of being safe "
            "was {safe} in {unseen}."
        )
    else:
        words = _(
            "The stock first broke with {move}. It was a tight spot: {name}'s chance of being safe "
            "was {safe} in {unseen}."
        )
    safe = odds.unseen - odds.unsafe
    return words.format(name=name, move=move, safe=safe, unseen=odds.unseen)


def _ringing(name: str, odds: Odds, right: bool) -> str:
    chance = round(odds.chance, 2)  # The words must fit the number beside them.
    if chance >= _GOOD_BET and right:
        words = _("{name} rang at {chance}: a good bet, and it came off.")
    elif chance >= _GOOD_BET:
        words = _("{name} rang at {chance}: a good bet, but an unlucky one.")
    elif chance >= 0.5 and right:
        words = _("{name} rang at {chance}: a gamble, and it came off.")
    elif chance >= 0.5:
        words = _("{name} rang at {chance}: a gamble. It usually pays to wait until you are surer.")
    elif right:
        words = _("{name} rang at {chance}: a long shot, and it came off.")
    elif odds.unsafe:
        words = _("{name} rang at {chance}: a long shot, and it missed.")
    else:
        words = _("{name} rang at {chance}: there was enough stock, whatever the hidden card was.")
    return words.format(name=name, chance=f"{odds.chance:.0%}")


REVIEW = chapters
