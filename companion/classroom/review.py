"""Looking back at finished games. The remarks judge what a player could know, never the player."""

from collections.abc import Sequence
from typing import Any

from companion.classroom.memory import Recall, recalls, sightings
from companion.classroom.review_table import Cell, Chapter, Column, Review
from companion.core.match import Match
from companion.core.words import _, ngettext
from companion.games import GAMES
from companion.games.durian.check import Check, Turn, weigh
from companion.games.durian.odds import Odds, Outlook, odds_at_check, others_than
from companion.games.durian.rules import Durian
from companion.games.durian.story import card_name, half_name, verdict

_SPANS = (range(1, 3), range(3, 6), range(6, 11), range(11, 10**6))


def review_of(match: Match[Any]) -> Review:
    """It has no chapter for a game that is still being played, and so holds no secret."""
    names, state = match.header.names, match.state
    if isinstance(state, Durian):
        games = enumerate(state.checks, start=1)
        chapters = [_durian(number, check, state, names) for number, check in games]
    else:
        chapters = [_monkeyland(match, names)] if state.winners else []
    return Review(GAMES[match.header.game].title, names, tuple(chapters))


def _durian(number: int, check: Check, state: Durian, names: Sequence[str]) -> Chapter:
    columns, odds = [], []
    broke: Turn | None = None
    for count, turn in enumerate(check.turns, start=1):
        drawn = [past.card for past in check.turns[:count]]
        played = [] if state.boxed else [card for card in drawn if card.is_gorilla]
        if broke is None and weigh([*check.inventory, *played], turn.orders).exceeded:
            broke = turn
        order = None if turn.card.is_gorilla else turn.orders[-1].half
        move = half_name(order) if order else card_name(turn.card)
        columns.append(Column(move, turn.seat, order, marked=turn is broke))
        seats = (others_than(seat, check.inventory) for seat in range(len(names)))
        odds.append([Outlook(state.deck, seen, drawn, played).odds(turn.orders) for seen in seats])
    remarks = [verdict(check, names)]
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
        rows=tuple(
            tuple(Cell(*turn[seat], f"{turn[seat].chance:.0%}") for turn in odds)
            for seat in range(len(names))
        ),
        risk=True,
        remarks=tuple(remarks),
    )


def _breaking(name: str, move: str, odds: Odds) -> str:
    words = _(
        "The stock first broke with {move}. It was {luck}: {name}'s chance of being safe "
        "was {safe} in {unseen}."
    )
    luck = _("bad luck") if odds.chance < 0.5 else _("a tight spot")
    safe = odds.unseen - odds.unsafe
    return words.format(name=name, move=move, safe=safe, unseen=odds.unseen, luck=luck)


def _ringing(name: str, odds: Odds, right: bool) -> str:
    words = {
        (True, True): _("{name} rang at {chance}: a good bet, and it came off."),
        (True, False): _("{name} rang at {chance}: a good bet, but an unlucky one."),
        (False, True): _("{name} rang at {chance}: a long shot, and it came off."),
        (False, False): _("{name} rang at {chance}: a brave long shot."),
    }[odds.chance > 0.5, right]
    return words.format(name=name, chance=f"{odds.chance:.0%}")


def _monkeyland(match: Match[Any], names: Sequence[str]) -> Chapter:
    seen = sightings(match.steps)
    tries = [[r for r in recalls(seen) if r.seat == seat] for seat in range(len(names))]
    jumps = [sum(jump.seat == seat for jump in seen) for seat in range(len(names))]
    titles = [f"{span[0]}–{span[-1]}" for span in _SPANS[:-1]] + [f"{_SPANS[-1][0]}+"]
    return Chapter(
        title=_("How well did we remember?"),
        caption=_("Treats found, by how many moves ago their monkey was last seen"),
        columns=tuple(map(Column, titles)),
        rows=tuple(tuple(_recall(own, span) for span in _SPANS) for own in tries),
        risk=False,
        remarks=tuple(map(_praise, names, tries, jumps)),
    )


def _recall(tries: Sequence[Recall], span: range) -> Cell | None:
    hits = [recall.hit for recall in tries if recall.moves_ago in span]
    label = _("{done} of {total}").format(done=sum(hits), total=len(hits))
    return Cell(sum(hits), len(hits), label) if hits else None


def _praise(name: str, tries: Sequence[Recall], jumps: int) -> str:
    if best := max((recall.moves_ago for recall in tries if recall.hit), default=0):
        return ngettext(
            "{name} found a monkey again after {count} move.",
            "{name} found a monkey again after {count} moves.",
            best,
        ).format(name=name, count=best)
    if not jumps:
        return _("{name} kept watch.").format(name=name)
    return ngettext(
        "{name} helped everybody by showing {count} monkey.",
        "{name} helped everybody by showing {count} monkeys.",
        jumps,
    ).format(name=name, count=jumps)
