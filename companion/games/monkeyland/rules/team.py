"""The team game: all together, against the number of moves."""

from companion.core.game import TeamScore
from companion.core.options import Options
from companion.games.monkeyland.rules.options import forgives
from companion.games.monkeyland.rules.state import Monkeyland


def team_score(options: Options, state: Monkeyland) -> TeamScore | None:
    """Its kind names all that makes a round take more moves or fewer, apart from good memory."""
    if not state.team:
        return None
    players = state.roster.players
    kind = [
        f"monkeyland, {state.monkey_count} monkeys",
        f"{state.tokens_left + sum(state.scores)} tokens",
        *["forgiving"] * forgives(options),
        *["helped"] * any(player.helped and not player.robot for player in players),
        *sorted(f"robot {player.robot}" for player in players if player.robot),
    ]
    return TeamScore(", ".join(kind), state.moves)
