"""How well a robot plays."""

from functools import partial

from companion.art.colours import CREAM, GOLD, RED
from companion.classroom.robots import ROBOTS
from companion.core.words import _
from companion.screen import Box, Control, Frame, Go, Scene
from companion.screen.lineup import Lineup
from companion.screen.widgets import GAP, button, title_bar


class RobotScene(Scene):
    def __init__(self, lineup: Lineup, seat: int) -> None:
        self._lineup, self._seat = lineup, seat

    def draw(self, frame: Frame, area: Box) -> None:
        lineup, seat = self._lineup, self._seat
        robot, kinds = lineup.players[seat], ROBOTS[lineup.game].kinds
        remove, area = title_bar(frame, area, robot.name).inset(50, 20).cut_bottom(80, 30)
        boxes = area.columns(len(kinds), 24)
        for stars, (kind, box) in enumerate(zip(kinds, boxes, strict=True), 1):
            chosen, reaction = kind == robot.robot, (partial(lineup.set_robot, seat, kind), Go.BACK)
            frame.add(Control(kind, box, reaction, default=chosen, radius=34))
            frame.canvas.plaque(box, GOLD if chosen else CREAM, 34)
            title, rest = box.inset(22).cut_bottom(70)
            rating, portrait = rest.cut_bottom(80, GAP)
            frame.canvas.picture("badge-robot", portrait)
            for star in rating.columns(stars, 6, widest=80):
                frame.canvas.picture("star", star)
            frame.canvas.text(_(kinds[kind].title), title, 42)
        leave, spot = (partial(lineup.leave, seat), Go.BACK), remove.columns(1, widest=320)[0]
        button(frame, Control("remove", spot, leave), _("Remove"), "icon-minus", RED)
