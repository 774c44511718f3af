"""Each player's wins and bests. A player is known by name."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from companion.core.game import Player
from companion.journal.forgetting import is_forgotten
from companion.journal.rows import Outcome
from companion.session.album.view import Best, Standing


def standings(newest_first: Iterable[Outcome]) -> list[Standing]:
    """Of everybody in those matches, the most recent first. Only finished ones count."""
    players: dict[str, Player] = {}
    wins, played = Counter[str](), Counter[str]()
    bests: dict[str, dict[Hashable, Best]] = defaultdict(dict)
    for found in newest_first:
        for player in found.players:
            if player.name not in players or (player.badge and not players[player.name].badge):
                players[player.name] = Player(player.name, player.badge, player.robot)
        if not found.winners or (found.ended_early and not any(found.scores)):
            continue
        names = found.names
        played.update(names)
        wins.update(names[seat] for seat in found.winners)
        for name, kind, result in _results(found):
            if kind not in bests[name] or _beats(result, bests[name][kind]):
                bests[name][kind] = result
    return [
        Standing(player, wins[name], played[name], tuple(bests[name].values()))
        for name, player in players.items()
        if not is_forgotten(name)
    ]


def _results(found: Outcome) -> Iterator[tuple[str, Hashable, Best]]:
    """Each player's, with a key that is equal for results that can fairly be compared."""
    header = found.header
    if found.ended_early or found.joined or found.gone:
        return
    game, seats, team = header.game, len(header.players), bool(found.team_kind)
    # How the table is wired makes no difference to a score.
    rules = (o for o in game.options if o.without_lianas is None and o.with_pads is None)
    options = {option.key: header.options.get(option.key, option.default) for option in rules}
    kind = game, seats, found.team_kind, *options.values(), header.contents, header.retired
    for player, score in zip(header.players, found.scores, strict=True):
        best = Best(game, seats, options, found.team_moves if team else score, team)
        yield player.name, (kind, player.helped), best


def _beats(result: Best, best: Best) -> bool:
    fewer_is_better = result.team or result.game.fewest_wins
    return result.figure < best.figure if fewer_is_better else result.figure > best.figure
