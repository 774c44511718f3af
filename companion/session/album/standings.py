"""Each player's wins and bests. A player is known by name."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from companion.core.roster import Player
from companion.journal.forgetting import is_forgotten
from companion.journal.rows import Outcome
from companion.session.album.pages import Best, Standing


def standings(newest_first: Iterable[Outcome]) -> list[Standing]:
    """Of everybody in those matches, the most recent first. Only finished ones count."""
    players: dict[str, Player] = {}
    wins, played, together = Counter[str](), Counter[str](), Counter[str]()
    bests: dict[str, dict[Hashable, Best]] = defaultdict(dict)
    for alike in _grouped(newest_first):
        newest, names = alike[0], alike[0].names
        for player in newest.players:
            if player.name not in players or (player.badge and not players[player.name].badge):
                players[player.name] = Player(player.name, player.badge, player.robot)
        if not _counts(newest):
            continue
        (together if newest.team else played).update(dict.fromkeys(names, len(alike)))
        if not newest.team:
            wins.update([names[seat] for found in alike for seat in found.winners])
        for name, kind, result in _bests(alike):
            if kind not in bests[name] or _beats(result, bests[name][kind]):
                bests[name][kind] = result
    return [
        Standing(player, wins[name], played[name], together[name], tuple(bests[name].values()))
        for name, player in players.items()
        if not is_forgotten(name)
    ]


def _counts(found: Outcome) -> bool:
    return found.over and (not found.ended_early or any(found.scores))


def _grouped(outcomes: Iterable[Outcome]) -> Iterable[list[Outcome]]:
    """Those that differ only in their figures. A long history is mostly such repeats."""
    groups = defaultdict(list)
    for found in outcomes:
        changed = found.joined or found.gone or found.ended_early
        # Equal headers are read as one object.
        key = id(found) if changed else (id(found.header), found.team_kind, _counts(found))
        groups[key].append(found)
    return groups.values()


def _bests(alike: Sequence[Outcome]) -> Iterator[tuple[str, Hashable, Best]]:
    """Each player's, with a key that is equal for results that can fairly be compared."""
    newest, header = alike[0], alike[0].header
    if newest.ended_early or newest.joined or newest.gone:
        return
    game, seats, team = header.game, len(header.players), newest.team
    # How the table is wired makes no difference to a score.
    rules = (o for o in game.options if not o.needs)
    options = {option.key: header.options.get(option.key, option.default) for option in rules}
    kind = game, seats, newest.team_kind, *options.values(), header.contents, header.retired
    best_of = min if team or game.fewest_wins else max
    for seat, player in enumerate(header.players):
        figure = best_of([found.team_moves if team else found.scores[seat] for found in alike])
        yield player.name, (kind, player.helped), Best(game, seats, options, figure, team)


def _beats(result: Best, best: Best) -> bool:
    fewer_is_better = result.team or result.game.fewest_wins
    return result.figure < best.figure if fewer_is_better else result.figure > best.figure
