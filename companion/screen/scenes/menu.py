"""The main menu."""

from companion.games import GAMES
from companion.games.base import Game
from companion.referee.view import MatchView
from companion.screen.controls import Control
from companion.screen.deeds import Deed, Go, Open
from companion.screen.frame import REDUCED_MOTION, Frame, Scene
from companion.screen.paint.box import Box
from companion.screen.paint.colours import CREAM, GOLD, INK, LIME, WOOD
from companion.screen.scenes.doctor import see_the_doctor
from companion.screen.scenes.enrolment import TagsScene
from companion.screen.scenes.lineup import LineupScene
from companion.screen.scenes.match import MatchScene
from companion.screen.widgets import GAP, badge, button, with_badges
from companion.session.commands import Remember
from companion.session.view import View
from companion.words import _

# A game's hero, and the four things around it.
_COVERS = {
    "monkeyland": ("monkey-jump", "banana", "pineapple", "watermelon", "mango"),
    "durian": ("manager", "durian", "bell", "strawberry", "grape"),
}
_CORNERS = ((0.16, 0.26), (0.84, 0.26), (0.14, 0.74), (0.86, 0.74))


def unfinished(view: View) -> MatchView[object] | None:
    return view.match if view.match and not view.match.winners else None


class MenuScene(Scene):
    def __init__(self, game: str | None = None) -> None:
        self._game = game

    def draw(self, frame: Frame, area: Box) -> None:
        title, area = area.inset(50, 0).cut_top(112, 6)
        frame.canvas.text(_("Jungle Companion"), title.moved(0, 5), 92, INK)
        frame.canvas.text(_("Jungle Companion"), title, 92, GOLD)
        tools, area = area.cut_bottom(72, 26)
        if match := unfinished(frame.view):
            banner, area = area.cut_top(92, 24)
            _carry_on(frame, match, banner)
        favourite = self._game or frame.view.settings.get("game")
        favourite = favourite if favourite in list(GAMES) else next(iter(GAMES))
        for game, cover in zip(GAMES.values(), area.columns(len(GAMES), 30), strict=True):
            deed = Open(LineupScene(game.name, frame.view.settings))
            frame.add(Control(game.name, cover, deed, default=game.name == favourite, radius=34))
            _cover(frame, game, cover)
        _tools(frame, tools)


def _carry_on(frame: Frame, match: MatchView[object], box: Box) -> None:
    button(frame, Control("carry-on", box, Open(MatchScene()), default=True))
    icon, rest = box.inset(30, 14).cut_left(56, GAP)
    words, badges = rest.cut_left(rest.w * 0.5, GAP)
    frame.canvas.picture("icon-play", icon)
    label = _("Carry on with {game}").format(game=GAMES[match.game].title)
    frame.canvas.text(label, words, 42, CREAM)
    players = with_badges(match.players)
    for player, tile in zip(players, badges.tiles(len(players), gap=4), strict=True):
        badge(frame, player, tile)


def _cover(frame: Frame, game: Game, box: Box) -> None:
    canvas = frame.canvas
    canvas.plaque(box, radius=34)
    words, scene = box.inset(16).cut_bottom(104, 4)
    canvas.panel(scene, LIME)
    hero, *things = _COVERS.get(game.name, ("star",))
    for thing, corner in zip(things, _CORNERS, strict=False):
        canvas.picture(thing, Box.around(scene.at(*corner), min(scene.h * 0.4, 120)))
    canvas.picture(hero, scene.scaled(0.92))
    title, players = words.cut_top(68)
    canvas.text(game.title, title, 58)
    counts = game.player_counts
    label = _("{least} to {most} players").format(least=counts[0], most=counts[-1])
    canvas.text(label, players, 28, WOOD)


def _tools(frame: Frame, area: Box) -> None:
    calm = bool(frame.view.settings.get(REDUCED_MOTION))
    motion = _("Animation: off") if calm else _("Animation: on")
    tools: list[tuple[str, str, str, Deed]] = [
        ("motion", motion, "icon-gear", Remember(REDUCED_MOTION, not calm)),
        ("doctor", _("Doctor"), "reader", see_the_doctor()),
        ("quit", _("Quit"), "icon-power", Go.QUIT),
    ]
    if not frame.view.simulated:
        tools.insert(0, ("tags", _("Tags"), "icon-wrench", Open(TagsScene())))
    for (name, label, icon, deed), box in zip(
        tools, area.columns(len(tools), 24, 300), strict=True
    ):
        button(frame, Control(name, box, deed), label, icon)
