"""The public summary of a match, as table scripts and `companion.testing` give it."""

from typing import Any

from companion.session.session import Session


def summarise(session: Session) -> dict[str, Any]:
    match, referee = session.view.match, session.referee
    assert match and referee
    names = [player.name for player in match.players]
    return {
        "game": match.game.name,
        "waiting_for": match.prompt.waiting_for,
        "turn": None if match.turn is None else names[match.turn],
        "scores": dict(zip(names, match.scores, strict=True)),
        "over": bool(match.winners),
        "winners": [names[seat] for seat in match.winners],
        "notice": match.notice,
        "faults": list(session.view.faults),
        "warnings": list(session.view.warnings),
        "seconds_left": match.seconds_left(session.clock.now),
        **referee.facts(),
    }
