"""The public summary of a match, as table scripts and `companion.testing` give it."""

from typing import TypedDict, cast

from companion.session.session import Session


class CheckSummary(TypedDict):
    stock: dict[str, int]
    ordered: dict[str, int]
    exceeded: list[str]
    penalised: str | None
    token: int | None
    odds: dict[str, float]


class _GamesOwn(TypedDict, total=False):
    """Each of these is there only in the game that has such a thing."""

    treat: str | None
    free_liana: int | None
    moves: int
    slips_left: int
    mood: str
    held: str | None
    # Each is a fruit and an amount.
    orders: list[list[str | int]]
    checks: list[CheckSummary]


class Summary(_GamesOwn):
    game: str
    waiting_for: str
    turn: str | None
    scores: dict[str, int]
    over: bool
    winners: list[str]
    notice: str | None
    faults: list[str]
    warnings: list[str]
    seconds_left: int | None


def summarise(session: Session) -> Summary:
    match, referee = session.view.match, session.referee
    assert match and referee
    names = [player.name for player in match.players]
    summary: Summary = {
        "game": match.game.name,
        "waiting_for": match.prompt.waiting_for,
        "turn": None if match.turn is None else names[match.turn],
        "scores": dict(zip(names, match.scores, strict=True)),
        "over": match.over,
        "winners": [names[seat] for seat in match.winners],
        "notice": match.notice,
        "faults": [*map(referee.known_as, session.view.faults)],
        "warnings": list(session.view.warnings),
        "seconds_left": match.seconds_left(session.clock.now),
    }
    return cast(Summary, {**summary, **referee.facts()})
