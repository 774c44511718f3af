"""How well a robot plays."""

from collections.abc import Mapping
from functools import partial

from companion.art.colours import CREAM, GOLD, RED
from companion.classroom.robots import ROBOTS
from companion.core.game import Game
from companion.core.words import _
from companion.screen import Box, Control, Frame, Go, Reaction, Scene, Text
from companion.screen.lineup import Lineup
from companion.screen.widgets import GAP, button, title_bar


class RobotScene(Scene):
    def __init__(self, lineup: Lineup, seat: int) -> None:
        self._lineup, self._seat = lineup, seat

    def draw(self, frame: Frame, area: Box) -> None:
        lineup, seat = self._lineup, self._seat
        robot, kinds = lineup.players[seat], ROBOTS[lineup.game].kinds
        remove, area = title_bar(frame, area, robot.name).inset(50, 20).cut_bottom(80, 30)
        choices = {kind: (partial(lineup.set_robot, seat, kind), Go.BACK) for kind in kinds}
        robot_kinds(frame, lineup.game, choices, robot.robot, area)
        leave, spot = (partial(lineup.leave, seat), Go.BACK), remove.columns(1, widest=320)[0]
        button(frame, Control("remove", spot, leave), _("Not playing"), "icon-leave", RED)


def robot_kinds(
    frame: Frame, game: Game, choices: Mapping[str, Reaction], chosen: str, area: Box
) -> None:
    """A card for each kind of robot, with more stars for a better one."""
    boxes = area.columns(len(choices), 24)
    for stars, (kind, box) in enumerate(zip(choices, boxes, strict=True), 1):
        frame.add(Control(kind, box, choices[kind], default=kind == chosen, radius=34))
        frame.canvas.plaque(box, GOLD if kind == chosen else CREAM, 34)
        title, rest = box.inset(22).cut_bottom(70)
        rating, portrait = rest.cut_bottom(80, GAP)
        frame.canvas.picture("badge-robot", portrait)
        for star in rating.columns(stars, 6, widest=80):
            frame.canvas.picture("star", star)
        frame.canvas.text(_(ROBOTS[game].kinds[kind].title), title, Text.PROMPT)
