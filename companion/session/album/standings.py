"""Each player's wins and bests."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from companion.core.roster import Player
from companion.journal.rows import Outcome
from companion.session.album.pages import Best, Standing


def standings(newest_first: Iterable[Outcome]) -> list[Standing]:
    """Of everybody in those matches, the most recent first. Only finished ones count."""
    players: dict[str, Player] = {}
    wins, played, together = Counter[str](), Counter[str](), Counter[str]()
    bests: dict[str, dict[Hashable, Best]] = defaultdict(dict)
    stickers: dict[str, set[str]] = defaultdict(set)
    for alike in _grouped(newest_first):
        newest = alike[0]
        keys = [player.person or player.name for player in newest.players]
        for key, player in zip(keys, newest.players, strict=True):
            robot = "" if player.person else player.robot
            players.setdefault(key, Player(player.name, player.badge, robot, person=player.person))
        if not counts(newest):
            continue
        counted = {keys[seat]: len(alike) for seat in _played_it_out(newest)}
        (together if newest.team else played).update(counted)
        if not newest.team:
            wins.update([keys[seat] for found in alike for seat in found.winners])
        if sticker := newest.header.game.ladder.sticker_for(newest.header.options):
            for seat in newest.winners:
                stickers[keys[seat]].add(sticker)
            continue
        for seat, kind, result in _bests(alike):
            own = bests[keys[seat]]
            if kind not in own or _beats(result, own[kind]):
                own[kind] = result
    return [
        Standing(
            player,
            wins[key],
            played[key],
            together[key],
            tuple(bests[key].values()),
            frozenset(stickers[key]),
        )
        for key, player in players.items()
    ]


def counts(found: Outcome) -> bool:
    return found.over and (not found.ended_early or any(found.scores))


def _played_it_out(found: Outcome) -> Iterable[int]:
    """Going to bed is no defeat, for one who leaves or for those behind when the match is ended."""
    if found.ended_early:
        return found.winners
    return (seat for seat in range(len(found.players)) if seat not in found.gone)


def _grouped(outcomes: Iterable[Outcome]) -> Iterable[list[Outcome]]:
    """Those that differ only in their figures. A long history is mostly such repeats."""
    groups = defaultdict(list)
    for found in outcomes:
        changed = found.joined or found.gone or found.ended_early or found.help_changed
        # Equal headers are read as one object.
        terms = id(found.header), *found.settled.items(), found.team_kind, counts(found)
        groups[id(found) if changed else terms].append(found)
    return groups.values()


def _bests(alike: Sequence[Outcome]) -> Iterator[tuple[int, Hashable, Best]]:
    """Each seat's, with a key that is equal for results that can fairly be compared."""
    newest, header = alike[0], alike[0].header
    changed = newest.ended_early or newest.joined or newest.gone or newest.help_changed
    if changed or newest.lost:
        return
    game, seats, team = header.game, len(header.players), newest.team
    # How the table is wired makes no difference to a score.
    rules = [o for o in game.options if not o.needs]
    played_with = {**header.options, **newest.settled}
    options = {option.key: played_with.get(option.key, option.default) for option in rules}
    kind = game, seats, newest.team_kind, *options.values(), header.contents, header.retired
    named = {key: word for key, word in options.items() if key in game.menu_options}
    best_of = min if team or game.fewest_wins else max
    for seat, player in enumerate(header.players):
        figure = best_of([found.team_moves if team else found.scores[seat] for found in alike])
        yield seat, (kind, player.helped), Best(game, seats, named, figure, team)


def _beats(result: Best, best: Best) -> bool:
    fewer_is_better = result.team or result.game.fewest_wins
    return result.figure < best.figure if fewer_is_better else result.figure > best.figure
