"""Wins and bests."""

from companion.core.corrections import EndMatch, HandOver, Join
from companion.core.match import Match
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.monkeyland.rules.actions import Begin, Jump
from companion.journal.rows import Outcome, result_of
from companion.session.album.standings import standings


def outcome(game, scores, winners=(0,), options=None, **result):
    players = [Player(name) for name in ("Ana", "Bo", "Cy")[: len(scores)]]
    header = make_header(GAMES[game], players, options)
    return Outcome(1, "", True, header, [*scores], [*winners], **result)


def bests(*outcomes):
    return [best.figure for best in standings(outcomes)[0].bests]


def test_a_best_is_the_most_tokens_or_the_fewest_points():
    assert bests(*(outcome("monkeyland", (n, 3)) for n in (9, 15, 12))) == [15]
    assert bests(*(outcome("durian", (n, 7)) for n in (4, 1, 3))) == [1]


def test_only_like_is_compared_with_like():
    assert bests(
        outcome("monkeyland", (12, 6)),
        outcome("monkeyland", (4, 2), options={"tokens-per-fruit": "1"}),
        outcome("monkeyland", (8, 6, 4)),
        outcome("monkeyland", (13, 5), options={"tokens-per-fruit": "3"}),
        outcome("monkeyland", (18, 0), gone=[1]),
        outcome("durian", (0, 1), ended_early=True),
    ) == [13, 4, 8]


def test_rounds_of_any_things_are_compared_by_how_many_were_seated():
    header = make_header(GAMES["monkeyland"], [Player("Ana")], GAMES["monkeyland"].untagged)

    def played(count):
        match = Match(header)
        match.apply(Begin((*match.state.box[:count], None)))
        while not (state := match.state).over:
            match.apply(Jump(next(thing for thing, fruit in state.tastes if fruit == state.treat)))
        return Outcome(1, "", True, header, **result_of(match))

    (ana,) = standings(map(played, (4, 8, 4)))
    assert [(best.options["monkeys"], best.figure) for best in ana.bests] == [("4", 12), ("8", 24)]


def test_a_team_game_counts_its_fewest_moves():
    team = {"winners": (0, 1), "options": {"team": "on"}, "team_kind": "alike"}
    assert bests(*(outcome("monkeyland", (9, 9), team_moves=n, **team) for n in (50, 41))) == [41]


def test_a_tie_is_a_win_for_both_and_a_match_ended_with_no_score_is_none():
    ana, bo = standings(
        [
            outcome("monkeyland", (9, 9), (0, 1)),
            outcome("durian", (1, 0), (1,), ended_early=True),
            outcome("durian", (0, 0), (0, 1), ended_early=True),
            outcome("durian", (3, 0), ()),
        ]
    )
    assert [(each.wins, each.played) for each in (ana, bo)] == [(1, 1), (2, 2)]


def test_going_to_bed_is_no_defeat():
    ana, bo, cy = standings([outcome("monkeyland", (9, 7, 2), gone=[2])])
    assert [(each.wins, each.played) for each in (ana, bo, cy)] == [(1, 1), (0, 1), (0, 0)]


def test_a_team_game_is_neither_won_nor_lost():
    team = outcome("monkeyland", (9, 9), (0, 1), team_kind="alike")
    stopped = team._replace(team_kind="", ended_early=True, team_ended_early=True)
    ana, bo = standings([team, team, stopped, outcome("durian", (1, 7))])
    assert [(each.wins, each.played, each.together) for each in (ana, bo)] == [(1, 1, 3), (0, 1, 3)]


def test_matches_with_one_header_count_one_by_one():
    first = outcome("durian", (3, 7))
    later = first._replace(scores=[8, 1], winners=[1])
    ana, bo = standings([first, later, first._replace(scores=[0, 0], winners=[]), later])
    assert [(each.wins, each.played) for each in (ana, bo)] == [(1, 3), (2, 3)]
    assert [each.bests[0].figure for each in (ana, bo)] == [3, 1]


def test_whoever_joins_keeps_their_badge_and_stays_a_person_or_a_robot():
    match = Match(make_header(GAMES["monkeyland"], [Player("Ana")], {"team": "on"}))
    for change in (Join("Oma", "sloth"), Join("Robo", "frog", "fair"), HandOver(1, "fair")):
        match.apply(change)
    match.apply(EndMatch())
    found = Outcome(1, "", True, match.header, **result_of(match))
    assert found.players[1:] == (Player("Oma", "sloth"), Player("Robo", "frog", "fair"))
    assert found.team
