"""A family plays a whole match at the real screen, and all that reaches the speaker is noted."""

from pygame.event import Event, post

from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.screen import Open
from companion.screen.app import Opening
from companion.screen.scans import REACTION
from companion.screen.scenes.lineup import LineupScene
from companion.session.commands import Start
from companion.simulator.autoplay import Host
from companion.simulator.simulation import Simulation
from tests.screen.people import Ears, People
from tests.support.hearing import move_like

NAMES = ("Anna", "Ben", "Lucy")
MINDS = {"monkeyland": ("forgetful", "fair", "fair"), "durian": ("beginner", "odds", "odds")}
# Brisk players, who seldom think for long.
SECONDS_A_MOVE = 4
FRAME = 0.1


def family_match(window, game, seed, names=NAMES, ears=Ears):
    """Returns their ears."""
    people = _sit_down(window, Opening("match"), ears)
    players = [*map(Player, names)]
    people.link.send(Start(make_header(GAMES[game], players, turn_seconds=None, seed=seed)))
    return _play(people, game)


def match_from_the_line_up(window, game, seed, seconds, ears=Ears):
    """As a new family begins, after so long on the line-up. The screen teaches them as they go."""
    people = _sit_down(window, Opening(seed=seed), ears)
    lineup = LineupScene(GAMES[game], people.link.view, players=[*map(Player, NAMES)])
    post(Event(REACTION, reaction=Open(lineup)))
    people.wait(seconds)
    people.click("play")
    assert people.link.view.coached
    return _play(people, game)


def _sit_down(window, opening, ears):
    simulation = Simulation()
    speaker = ears(lambda: simulation.clock.now)
    people = People(window, simulation=simulation, opening=opening, speaker=speaker)
    Host(simulation)
    return people


def _play(people, game):
    _watch(people, SECONDS_A_MOVE)
    while not people.match.over:
        move_like(MINDS[game], people.simulation.session)
        _watch(people, SECONDS_A_MOVE)
    _watch(people, 30)
    return people.ears


def lines_in(ears):
    return [entry.value for entry in ears.diary if entry.call == "say"]


def _watch(people, seconds):
    for _ in range(round(seconds / FRAME)):
        people.wait(FRAME)
