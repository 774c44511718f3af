"""Asks for one piece out of many."""

from collections.abc import Iterable, Mapping

from companion.referee.inputs import Enter
from companion.screen import Box, Control, Frame, Go, Machine, Open, Reaction, Scene, pieces
from companion.screen.widgets import number, title_bar
from companion.session.view import View


class Question(Scene):
    """It lapses when the match moves on."""

    def __init__(self, revision: int) -> None:
        self._revision = revision

    def follow(self, view: View, machine: Machine) -> Reaction:
        return None if view.revision == self._revision else Go.BACK


class Picker(Question):
    def __init__(self, title: str, choices: Mapping[str, Reaction], revision: int) -> None:
        """`choices` says what each piece does."""
        super().__init__(revision)
        self._title, self._choices = title, choices

    def draw(self, frame: Frame, area: Box) -> None:
        choices = {name: (Go.BACK, reaction) for name, reaction in self._choices.items()}
        draw_choices(frame, choices, title_bar(frame, area, self._title))


def draw_choices(frame: Frame, choices: Mapping[str, Reaction], area: Box) -> None:
    tiles = pieces.tiles(area, len(choices))
    for (name, reaction), tile in zip(choices.items(), tiles, strict=True):
        frame.add(Control(name, tile, reaction, default=True, radius=12, once=True))
        pieces.piece(frame, name, tile)
        if (copy := pieces.copy_number(name)) > 1:
            number(frame, copy, Box.around(tile.at(0.06, 0.1), 36))


def ask_for(frame: Frame, title: str, names: Iterable[str]) -> Reaction:
    """To enter one of these pieces by hand."""
    return Open(Picker(title, {name: Enter(name) for name in names}, frame.view.revision))
