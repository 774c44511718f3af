"""The robots in the seats: ours, and pupils' own."""

from pathlib import Path

from companion.classroom.pupils.robot import MOST_CHOICES, Fault, PupilRobot
from companion.classroom.robots import Robot, find_robot, is_file
from companion.core.game import Game
from companion.core.roster import Player


class Cast:
    """Two players never share a pupil's robot, which could tell each what the other saw."""

    def __init__(self, may_print: bool = False, hurried: bool = False) -> None:
        self._may_print, self._hurried = may_print, hurried
        self._pupils: dict[Player, PupilRobot] = {}

    def robot(self, game: Game, player: Player) -> Robot:
        if not is_file(player.robot):
            return find_robot(game, player.robot)
        if player not in self._pupils:
            path = Path(player.robot)
            self._pupils[player] = PupilRobot(game, path, self._may_print, self._hurried)
        return self._pupils[player]

    def faults_of(self, game: Game, player: Player) -> list[Fault]:
        """Before its first choice, those of a robot that does not load."""
        robot = self.robot(game, player)
        return robot.faults if isinstance(robot, PupilRobot) else []

    @property
    def faults(self) -> list[Fault]:
        return [*dict.fromkeys(fault for each in self._pupils.values() for fault in each.faults)]

    def next_match(self) -> None:
        for pupil in self._pupils.values():
            pupil.choices_left = MOST_CHOICES

    def close(self) -> None:
        """After this, each file is read afresh."""
        while self._pupils:
            self._pupils.popitem()[1].close()
