"""The album: tonight's tally, the past matches and the players."""

from collections.abc import Sequence
from functools import partial

from companion.art.badges import with_badges
from companion.art.colours import CREAM, GOLD, LEAF, LIME, RED
from companion.core.words import _
from companion.screen import Box, Control, Frame, Go, Machine, Open, Reaction, Scene
from companion.screen.match_row import match_row
from companion.screen.scenes.album_player import AlbumPlayerScene, draw_wins
from companion.screen.scenes.highlights import review_scene
from companion.screen.scenes.unfinished import UnfinishedScene
from companion.screen.widgets import (
    BAR,
    GAP,
    Item,
    badge,
    button,
    button_row,
    crown,
    number,
    title_bar,
)
from companion.session.album.pages import (
    MATCHES_A_PAGE,
    AlbumView,
    Browse,
    CloseAlbum,
    LookBack,
    PastMatch,
    Section,
    Standing,
)
from companion.session.view import View

_PLAYERS_A_PAGE = 8


class AlbumScene(Scene):
    """Send `Browse` with it."""

    def __init__(self) -> None:
        self._players_page = 0
        # The match whose review has been asked for, and has not yet come.
        self._awaited: PastMatch | None = None

    def follow(self, view: View, machine: Machine) -> Reaction:
        album, match = view.album, self._awaited
        if not (album and match and album.review and album.reviewed == match.id):
            return None
        self._awaited = None
        return Open(review_scene(album.review, with_badges(match.players)))

    def draw(self, frame: Frame, area: Box) -> None:
        tabs = area.cut_top(BAR)[0].cut_left(BAR, GAP)[1].inset(0, 4)
        footer, area = title_bar(frame, area, "", (CloseAlbum(), Go.BACK)).cut_bottom(72, GAP)
        if (album := frame.view.album) is None:
            return
        self._tabs(frame, album.section, tabs)
        if album.notice:
            strip, area = area.cut_bottom(44, 6)
            frame.canvas.panel(strip, RED)
            frame.canvas.text(album.notice, strip.inset(GAP, 2), 30, CREAM)
        show = self._matches if album.section is Section.MATCHES else self._players
        items = show(frame, album, area)
        if not (album.matches or album.standings):
            _empty(frame, area)
        if frame.view.unfinished:
            items.append(Item("unfinished", _("Unfinished"), "icon-clock", Open(UnfinishedScene())))
        button_row(frame, items, footer)

    def _tabs(self, frame: Frame, shown: Section, area: Box) -> None:
        labels = _("Tonight"), _("Matches"), _("Players")
        for section, label, box in zip(Section, labels, area.columns(3, GAP), strict=True):
            reaction = partial(self._browse, section)
            button(frame, Control(section, box, reaction, default=section is shown), label)

    def _matches(self, frame: Frame, album: AlbumView, area: Box) -> list[Item]:
        for match, row in zip(album.matches, area.rows(MATCHES_A_PAGE, GAP), strict=False):
            spot = match_row(frame, match, row, 280, match.winners)
            control = Control(f"review-{match.id}", spot, partial(self._look_back, match))
            button(frame, control, _("Review"), "icon-eye", LEAF)
        newer, older = (partial(self._browse, album.section, album.page + by) for by in (-1, 1))
        turns = [
            Item("newer", _("Newer"), "icon-left", newer),
            Item("older", _("Older"), "icon-right", older),
        ]
        return turns[album.page == 0 : 1 + album.has_older]

    def _players(self, frame: Frame, album: AlbumView, area: Box) -> list[Item]:
        everybody = album.standings
        first = self._players_page * _PLAYERS_A_PAGE
        first = first if first < len(everybody) else 0
        shown = _with_badges(everybody[first : first + _PLAYERS_A_PAGE])
        for place, tile in enumerate(area.tiles(len(shown), 1.1, GAP, tallest=340)):
            standing = shown[place]
            if album.section is Section.PLAYERS:
                scene = Open(AlbumPlayerScene(standing))
                frame.add(Control(f"player-{first + place}", tile, scene))
            leads = album.section is Section.TONIGHT and standing.wins == everybody[0].wins
            _standing(frame, standing, tile, leads)
        if len(everybody) <= _PLAYERS_A_PAGE:
            return []
        following = partial(self._turn_to, first // _PLAYERS_A_PAGE + 1)
        return [Item("more", _("More players"), "icon-right", following)]

    def _browse(self, section: Section, page: int = 0) -> Reaction:
        self._players_page, self._awaited = 0, None
        return Browse(section, page)

    def _look_back(self, match: PastMatch) -> Reaction:
        self._awaited = match
        return LookBack(match.id)

    def _turn_to(self, page: int) -> None:
        self._players_page = page


def _with_badges(standings: Sequence[Standing]) -> list[Standing]:
    players = with_badges([standing.player for standing in standings])
    return [each._replace(player=player) for each, player in zip(standings, players, strict=True)]


def _standing(frame: Frame, standing: Standing, box: Box, leads: bool) -> None:
    frame.canvas.plaque(box)
    both = standing.played and standing.together
    words, portrait = box.inset(10).cut_bottom(114 if both else 84, 2)
    name, wins = words.cut_top(46)
    disc = portrait.cut_top(portrait.h * 0.2)[1].shaped()
    badge(frame, standing.player, disc)
    if leads and standing.wins:
        crown(frame, disc)
    if standing.wins:
        number(frame, standing.wins, Box.around(disc.at(1.1, 0.7), disc.h * 0.6), GOLD)
    if standing.together:
        number(frame, standing.together, Box.around(disc.at(-0.1, 0.7), disc.h * 0.6), LIME)
    frame.canvas.text(standing.player.name, name, 38)
    draw_wins(frame, standing, wins, 28)


def _empty(frame: Frame, area: Box) -> None:
    panel = Box.around(area.centre, 760, min(area.h, 400))
    frame.canvas.plaque(panel, radius=34)
    words, picture = panel.inset(30).cut_bottom(110)
    frame.canvas.picture("monkey-happy", picture)
    frame.canvas.text(_("Play a match to its end, and it will be here."), words, 38)
