"""A whole match between robots, straight on the rules."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from companion.classroom.memory import Recall, Rememberer, Sighting, recalls, sighting
from companion.classroom.robots import Robot, find_robot
from companion.core.game import Header
from companion.games.durian.actions import Deal, Draw, NextGame
from companion.games.durian.rules import Durian, Phase
from companion.games.durian.view import view_for
from companion.games.monkeyland.actions import Begin, Jump
from companion.games.monkeyland.pieces import all_monkeys
from companion.games.monkeyland.rules import Monkeyland
from companion.games.monkeyland.view import shared_view


class Result(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    # Games of Durian, or moves of Monkeyland.
    length: int
    recalls: tuple[Recall, ...] = ()


def play_out(header: Header, random: Random) -> Result:
    robots = [find_robot(header.game, player.robot) for player in header.players]
    return {"durian": _durian, "monkeyland": _monkeyland}[header.game](header, robots, random)


def _durian(header: Header, robots: Sequence[Robot], random: Random) -> Result:
    state, pile = Durian.start(header), list(header.contents)
    while state.phase is not Phase.OVER:
        if state.phase is Phase.NEXT_GAME:
            state, pile = state.apply(NextGame()), list(header.contents)
        elif state.phase is Phase.DEAL:
            state = state.apply(Deal(pile.pop(random.randrange(len(pile)))))
        else:
            robot, seat = robots[state.turn], state.turn
            assert not isinstance(robot, Rememberer)
            action = robot.choose(view_for(state, seat), seat, random)
            state = state.apply(action or Draw(pile.pop(random.randrange(len(pile)))))
    return Result(state.scores, state.winners, len(state.checks))


def _monkeyland(header: Header, robots: Sequence[Robot], random: Random) -> Result:
    state = Monkeyland.start(header)
    seen: list[Sighting] = []
    monkeys = random.sample(all_monkeys(state.fruits), state.monkey_count)
    state = state.apply(Begin(tuple(random.sample([*monkeys, None], len(state.seating)))))
    while not state.winners:
        robot = robots[state.turn]
        assert isinstance(robot, Rememberer)
        jump = Jump(state.seating[robot.choose(shared_view(state), seen, random) - 1] or "")
        seen.append(sighting(state, jump))
        state = state.apply(jump)
    return Result(state.scores, state.winners, state.moves, tuple(recalls(seen)))
