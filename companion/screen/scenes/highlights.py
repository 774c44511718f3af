"""A child's review: a few pictures. The grid of figures is behind it."""

from collections.abc import Sequence

from companion.art.colours import GOLD, LIME
from companion.classroom.review import Highlight, Review
from companion.core.roster import Player
from companion.core.words import _, listed
from companion.screen import Box, Control, Frame, Go, Machine, Open, Reaction, Scene
from companion.screen.scenes.review import ReviewScene
from companion.screen.widgets import GAP, badge, button, number, title_bar
from companion.session.view import View


def review_scene(review: Review, players: Sequence[Player]) -> Scene:
    """The pictures, or where the game has given none, the figures."""
    return (HighlightsScene if review.chapters[-1].highlights else ReviewScene)(review, players)


class HighlightsScene(Scene):
    def __init__(self, review: Review, players: Sequence[Player]) -> None:
        self._review, self._players = review, players

    def follow(self, view: View, machine: Machine) -> Reaction:
        return None if view.offers(self._review) else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        buttons, area = title_bar(frame, area, _("Well played!")).cut_bottom(72, 20)
        highlights = self._review.chapters[-1].highlights
        for highlight, box in zip(highlights, area.columns(len(highlights), 24, 420), strict=True):
            self._card(frame, highlight, box)
        figures, done = buttons.columns(2, 20, widest=350)
        grid = Open(ReviewScene(self._review, self._players))
        button(frame, Control("figures", figures, grid), _("The figures"), "icon-eye")
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))

    def _card(self, frame: Frame, highlight: Highlight, box: Box) -> None:
        frame.canvas.plaque(box, radius=34)
        scene, rest = box.inset(16).cut_top(box.h * 0.42, 4)
        title, holders = rest.cut_top(88, 4)
        frame.canvas.panel(scene, LIME)
        picture, figure = scene.inset(GAP).cut_left(scene.w * 0.54)
        frame.canvas.picture(highlight.picture, picture)
        number(frame, highlight.figure, figure.scaled(0.9), GOLD)
        frame.canvas.text(highlight.title, title, 34)
        players = [self._players[seat] for seat in highlight.seats]
        for player, tile in zip(players, holders.columns(len(players), 4), strict=True):
            if len(players) <= 2:
                name, tile = tile.cut_bottom(40)
                frame.canvas.text(player.name, name, 32)
            badge(frame, player, tile)
        names = listed([player.name for player in players])
        frame.lines.append(f"{highlight.title}: {highlight.figure}. {names}.")
