"""Players as faces to touch: at the table, on the bench, and everybody whom the table knows."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from companion.art import BADGES
from companion.art.badges import spare_badges
from companion.art.colours import CREAM, INK, LEAF, WOOD
from companion.core.game import Game
from companion.core.people import People, Person
from companion.core.roster import Player
from companion.core.words import _
from companion.screen import ROUND, Box, Control, Frame, Reaction, Scene, Text
from companion.screen.widgets import GAP, Pager, badge, button_row, title_bar
from companion.session.album.pages import Keep

HELP_PICTURE = "star"
_FACES_A_PAGE = 18


class Face(NamedTuple):
    """Somebody who could join."""

    control: str
    badge: str
    name: str
    reaction: Reaction


def known_faces(
    people: People, seated: Sequence[Player], join: Callable[[Person], Reaction]
) -> list[Face]:
    """Everybody who has given a name, and has no seat."""
    present = {player.person for player in seated}
    absent = [each for each in people.everybody if each.has_own_name and each.id not in present]
    spare, faces = cycle(spare_badges(seated, people) or BADGES), []
    for person in absent:
        reaction: Reaction = partial(join, person)
        if person.badge not in BADGES:  # A script gives none. They keep the one that is touched.
            person = person._replace(badge=next(spare))
            reaction = Keep(person), partial(join, person)
        faces.append(Face(f"known-{person.name}", person.badge, person.name, reaction))
    return faces


def draw_face(frame: Frame, face: Face, box: Box) -> None:
    frame.add(Control(face.control, box, face.reaction))
    name, portrait = box.cut_bottom(min(44, box.h * 0.3))
    disc = portrait.shaped() if face.name else box.scaled(0.78).shaped()
    frame.canvas.picture(f"badge-{face.badge}", disc)
    mark(frame, "icon-plus", Box.around(disc.at(0.94, 0.76), max(32, disc.w * 0.28)))
    frame.canvas.text(face.name, name, name.h * 0.8, CREAM)


def seat_card(
    frame: Frame, game: Game, player: Player, box: Box, note: str = "", fill: str = CREAM
) -> None:
    """A badge and a name, with a star for help."""
    frame.canvas.plaque(box, fill)
    name, portrait = box.inset(8).cut_bottom(52, 2)
    if note:
        line, portrait = portrait.cut_bottom(30, 2)
        frame.canvas.text(note, line, Text.CAPTION, WOOD)
    badge(frame, player, portrait)
    frame.canvas.text(player.name, name, Text.BODY if box.w > 180 else Text.SMALL)
    if player.helped and game.help:
        mark(frame, HELP_PICTURE, Box.around(box.at(0, 0), 44).moved(26, 26))


def mark(frame: Frame, picture: str, disc: Box, fill: str = LEAF) -> None:
    frame.canvas.panel(disc, fill, INK, ROUND, 2)
    frame.canvas.picture(picture, disc.scaled(0.72))


class FacesScene(Scene):
    def __init__(self, faces: Sequence[Face]) -> None:
        self._faces, self._pager = faces, Pager(_FACES_A_PAGE)

    def draw(self, frame: Frame, area: Box) -> None:
        area, count = title_bar(frame, area, _("Who is joining?")), len(self._faces)
        more = self._pager.more(_("More players"), count)
        footer, area = area.cut_bottom(72 if more else 0, GAP)
        shown = [self._faces[place] for place in self._pager.places(count)]
        for face, tile in zip(shown, area.tiles(len(shown), 1.1, GAP, 220), strict=True):
            draw_face(frame, face, tile)
        button_row(frame, more, footer)
