"""Whole matches, as they would be heard."""

from random import Random

from companion.classroom.cast import Cast
from companion.classroom.robots import ROBOTS
from companion.core.clock import SECOND
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.screen.listener import Listener
from companion.session.commands import Start
from companion.simulator.autoplay import Hands, Host
from companion.simulator.scripts.script import parse_script, play
from companion.simulator.scripts.table import Table
from companion.simulator.simulation import Simulation

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed")


def hear_script(text, language="en"):
    listener = Listener()
    script = parse_script(f"language {language}\n{text}", "script", Sets())
    with Table() as table:
        assert play(script, table, lambda: listener.follow(table.simulation.session)) is None
    return listener.heard


def hear_family(game, minds, seed, language="en", helped=(), names=NAMES, **options):
    """People who think like those robots play a whole match on the screen."""
    players = [Player(name, helped=name in helped) for name in names[: len(minds)]]
    header = make_header(GAMES[game], players, options, turn_seconds=None, seed=seed)
    simulation, listener = Simulation(language=language), Listener()
    Hands(simulation), Host(simulation)
    session = simulation.session
    session.send(Start(header))
    listener.follow(session)
    simulation.wait(SECOND)
    while not session.view.match.over:
        move_like(minds, session)
        simulation.wait(4 * SECOND)
    simulation.close()
    return listener.heard


def move_like(minds, session):
    state, game = session.referee.state, session.view.match.game
    if (seat := state.on_turn) is not None and (offers := session.seat_view(seat).offers):
        robots, random = ROBOTS[game], Random(len(session.referee.match.records))
        robot = Cast().robot(game, Player("mind", robot=minds[seat]))
        session.send(offers[robot.choose(robots.view(state, seat), seat, [*offers], random)])
