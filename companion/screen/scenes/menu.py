"""The main menu."""

from collections.abc import Sequence

from companion.art.badges import with_badges
from companion.art.colours import CREAM, GOLD, INK, LIME, WOOD
from companion.core.errors import CompanionError
from companion.core.game import Game
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.words import _, ngettext
from companion.referee.match_view import MatchView
from companion.screen import Box, Control, Frame, Go, Open, Scene, Text
from companion.screen.lineup import Lineup
from companion.screen.phone_seats import seat_guests
from companion.screen.scenes.album import AlbumScene
from companion.screen.scenes.leaving import ShutdownScene
from companion.screen.scenes.lineup import LineupScene, begin
from companion.screen.scenes.match import MatchScene
from companion.screen.scenes.settings import SettingsScene, language_strip
from companion.screen.widgets import GAP, Item, badge, button, button_row
from companion.session.album.pages import Browse
from companion.session.view import View

_CORNERS = ((0.16, 0.26), (0.84, 0.26), (0.14, 0.74), (0.86, 0.74))
# The one press that leads straight to play, and who would be playing.
Shortcut = tuple[Item, Sequence[Player]]


def unfinished(view: View) -> MatchView[object] | None:
    return view.match if view.match and not view.match.over else None


class MenuScene(Scene):
    def __init__(self, game: Game | None = None) -> None:
        self._game = game

    def draw(self, frame: Frame, area: Box) -> None:
        title, area = area.inset(50, 0).cut_top(112, 6)
        frame.canvas.text(_("Jungle Companion"), title.moved(0, 5), Text.LOGO, INK)
        frame.canvas.text(_("Jungle Companion"), title, Text.LOGO, GOLD)
        languages, area = area.cut_bottom(54, GAP)
        tools, area = area.cut_bottom(72, 20)
        last = GAMES.get(str(frame.view.settings.get("game")))
        if shortcut := _carry_on(frame) or _play_again(frame, last):
            banner, area = area.cut_top(92, 24)
            _banner(frame, *shortcut, banner)
        favourite = self._game or last or next(iter(GAMES.values()))
        for game, cover in zip(GAMES.values(), area.columns(len(GAMES), 30), strict=True):
            reaction = Open(LineupScene(game, frame.view))
            frame.add(Control(game.name, cover, reaction, default=game is favourite, radius=34))
            _cover(frame, game, cover)
        _tools(frame, tools)
        language_strip(frame, languages)


def _carry_on(frame: Frame) -> Shortcut | None:
    if (match := unfinished(frame.view)) is None:
        return None
    label = _("Carry on with {game}").format(game=_(match.game.title))
    players = with_badges(match.players)
    present = [players[seat] for seat in match.roster.present]
    return Item("carry-on", label, "icon-play", Open(MatchScene())), present


def _play_again(frame: Frame, game: Game | None) -> Shortcut | None:
    if game is None:
        return None
    lineup = Lineup(game, frame.view)
    seat_guests(lineup, frame.lobby)
    label = _("Play {game} again").format(game=_(lineup.game.title))
    try:
        return Item("again", label, "icon-play", begin(lineup, frame)), lineup.players
    except CompanionError:
        return None


def _banner(frame: Frame, item: Item, players: Sequence[Player], box: Box) -> None:
    button(frame, Control(item.name, box, item.reaction, default=True))
    icon, rest = box.inset(30, 14).cut_left(56, GAP)
    words, badges = rest.cut_left(rest.w * 0.5, GAP)
    frame.canvas.picture(item.icon, icon)
    frame.canvas.text(item.label, words, Text.PROMPT, CREAM)
    players = with_badges(players)
    for player, tile in zip(players, badges.tiles(len(players), gap=4), strict=True):
        badge(frame, player, tile)


def _cover(frame: Frame, game: Game, box: Box) -> None:
    canvas = frame.canvas
    canvas.plaque(box, radius=34)
    words, scene = box.inset(16).cut_bottom(104, 4)
    canvas.panel(scene, LIME)
    hero, *things = game.cover
    for thing, corner in zip(things, _CORNERS, strict=False):
        canvas.picture(thing, Box.around(scene.at(*corner), min(scene.h * 0.4, 120)))
    canvas.picture(hero, scene.scaled(0.92))
    title, players = words.cut_top(68)
    canvas.text(_(game.title), title, Text.TITLE)
    canvas.text(_how_many_play(game), players, Text.SMALL, WOOD)


def _how_many_play(game: Game) -> str:
    least, most = game.player_counts[0], game.player_counts[-1]
    if least == most:
        return ngettext("{count} player", "{count} players", most).format(count=most)
    return _("{least} to {most} players").format(least=least, most=most)


def _tools(frame: Frame, area: Box) -> None:
    tools = [
        Item("album", _("Album"), "icon-album", (Browse(), Open(AlbumScene()))),
        Item("settings", _("Settings"), "icon-gear", Open(SettingsScene())),
    ]
    if not frame.machine.kiosk:
        tools.append(Item("quit", _("Quit"), "icon-left", Go.QUIT))
    if frame.machine.can_shut_down:
        tools.append(Item("shut-down", _("Shut down"), "icon-power", Open(ShutdownScene())))
    button_row(frame, tools, area)
