"""Which piece is this? The pictures take the place of the board, and one touch answers."""

from collections.abc import Iterable
from typing import Any

import pygame

from companion.art.colours import CREAM, SHADE
from companion.core.game import face_of
from companion.core.words import _
from companion.referee.inputs import Press
from companion.referee.match_view import UnknownTag
from companion.referee.readers import liana_number
from companion.screen import ROUND, Box, Control
from companion.screen.key_hints import BELL_KEYS, key_cap
from companion.screen.play import Play
from companion.screen.presentation import Presentation
from companion.screen.scenes.picker import draw_choices
from companion.screen.widgets import GAP, Item, badge, button, number
from companion.sensing.signals import LIANAS, Button
from companion.session.commands import ThisIs


class TagQuestion:
    """What the players have asked to see, about the tag that the referee asks about now."""

    def __init__(self, tag: UnknownTag) -> None:
        self.tag = tag
        self.is_open = tag.expected
        self._every_face = False

    def over(self, shown: Presentation) -> Presentation:
        """The buttons now move the focus, and the offer stands beside the notice."""
        offer = Item("which-piece", _("Which piece?"), "tag", self._open)
        if self.tag.face_down:
            offer = Item("name-later", _("Deal it"), "card-back", self.tag.face_down)
        if not self.is_open:
            return shown._replace(aside=offer, put_right=None, buttons=())
        headline = "" if self.tag.expected else _("Which piece is this?")
        return shown._replace(headline=headline, aside=None, buttons=())

    def draw(self, play: Play[Any], area: Box) -> None:
        frame, pieces = play.frame, self.tag.pieces
        untagged = [piece for piece in pieces if piece not in frame.view.enrolled]
        shown, all_faces = _faces(untagged), _faces(pieces)
        if self._every_face or not shown:
            shown = all_faces
        frame.canvas.panel(area, SHADE)
        side, room = area.inset(GAP).cut_left(170, 4)
        subject, bell, more = side.rows(3, GAP)
        self._subject(play, subject.shaped())
        draw_choices(frame, {face: ThisIs(face) for face in shown}, room)
        if shown != all_faces:
            another = Control("another", more.cut_bottom(76)[0], self._show_every_face)
            button(frame, another, _("Another"))
        if Press(Button.BELL) in play.match.offers.values():
            disc = bell.shaped().scaled(0.8)
            ring = Control("bell", disc, Press(Button.BELL), BELL_KEYS, focusable=False)
            button(frame, ring, icon="bell", fill=CREAM)
            key_cap(frame, disc, pygame.K_F8)

    def _subject(self, play: Play[Any], box: Box) -> None:
        """Whose piece it is, or where. The focus rests here, so that a stray OK names nothing."""
        frame, match = play.frame, play.match
        frame.add(Control("unknown-tag", box, default=True, radius=ROUND))
        on_a_liana = self.tag.reader in LIANAS and not match.game.needs("pad", match.options)
        if on_a_liana or play.shown.turn is None:
            frame.canvas.picture("tag", box.scaled(0.8))
        else:
            badge(frame, play.players[play.shown.turn], box)
        if on_a_liana:
            number(frame, liana_number(self.tag.reader), Box.around(box.at(0.82, 0.82), 64))

    def _open(self) -> None:
        self.is_open = True

    def _show_every_face(self) -> None:
        self._every_face = True


def _faces(pieces: Iterable[str]) -> list[str]:
    """One of each, as copies look alike."""
    return [*dict.fromkeys(map(face_of, pieces))]
