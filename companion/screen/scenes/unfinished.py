"""Every unfinished match, to carry on with or to end."""

from functools import partial
from math import ceil

from companion.art.colours import LEAF
from companion.core.corrections import EndMatch
from companion.core.words import _
from companion.screen import Box, Control, Frame, Go, Machine, Open, Reaction, Scene
from companion.screen.match_row import match_row
from companion.screen.scenes.leaving import EndMatchScene
from companion.screen.scenes.match import MatchScene
from companion.screen.widgets import GAP, Item, button, button_row, title_bar
from companion.session.commands import CarryOn, EndUnfinished
from companion.session.view import Unfinished, View

_ON_A_PAGE = 3


class UnfinishedScene(Scene):
    def __init__(self) -> None:
        self._page = 0

    def follow(self, view: View, machine: Machine) -> Reaction:
        return None if view.unfinished else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        matches = frame.view.unfinished
        pages = ceil(len(matches) / _ON_A_PAGE)
        page = min(self._page, pages - 1)
        footer, area = title_bar(frame, area, _("Unfinished matches")).cut_bottom(72, 20)
        rows = area.rows(_ON_A_PAGE, GAP)
        for match, row in zip(matches[page * _ON_A_PAGE :], rows, strict=False):
            _row(frame, match, row)
        turns = [
            Item("newer", _("Newer"), "icon-left", partial(self._turn_to, page - 1)),
            Item("older", _("Older"), "icon-right", partial(self._turn_to, page + 1)),
        ]
        button_row(frame, turns[page == 0 : 1 + (page < pages - 1)], footer)

    def _turn_to(self, page: int) -> None:
        self._page = page


def _row(frame: Frame, match: Unfinished, box: Box) -> None:
    carry_on, end = match_row(frame, match, box, 440).cut_left(250, GAP)
    go = CarryOn(match.id), Go.HOME, Open(MatchScene(after=frame.view.revision))
    control = Control(f"carry-on-{match.id}", carry_on, go, default=True)
    button(frame, control, _("Carry on"), "icon-play", LEAF)
    if EndMatch in match.game.actions:
        question = EndMatchScene((EndUnfinished(match.id), Go.BACK))
        button(frame, Control(f"end-{match.id}", end, Open(question)), _("End"))
