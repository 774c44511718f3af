"""From the pause menu: join, leave, pass a turn, lend a seat to a robot, or end the match."""

from collections.abc import Sequence
from typing import Any

from companion.art import BADGES
from companion.art.badges import with_badges
from companion.art.colours import CREAM, FADED, GOLD
from companion.classroom.robots import ROBOTS
from companion.core.corrections import Correction, EndMatch, HandOver, Join, Leave, PassTurn
from companion.core.game import Game
from companion.core.people import animal_name
from companion.core.roster import Player
from companion.core.words import _
from companion.referee.inputs import Press
from companion.referee.match_view import MatchView
from companion.screen import Box, Control, Frame, Go, Open, Reaction, Scene, Text
from companion.screen.scenes.leaving import EndMatchScene
from companion.screen.scenes.player import PlayerScene
from companion.screen.scenes.robot import robot_kinds
from companion.screen.widgets import GAP, Item, badge, button_row, number, title_bar
from companion.sensing.signals import Button


def _play_on(change: Correction, scenes: int) -> Reaction:
    """Make the change, and close that many scenes to get back to the match."""
    return Press(Button.OK), change, *[Go.BACK] * scenes


def _end(change: Correction, scenes: int) -> Open:
    return Open(EndMatchScene(_play_on(change, scenes + 1)))


def _lends_seats(game: Game) -> bool:
    return game in ROBOTS and HandOver in game.actions


class PlayersScene(Scene):
    def __init__(self, match: MatchView[Any]) -> None:
        """`match` is paused, so it stays as it is."""
        self._match, self._players = match, with_badges(match.players)

    def draw(self, frame: Frame, area: Box) -> None:
        actions, area = title_bar(frame, area, _("Players")).inset(20, 0).cut_bottom(88, 24)
        hint, area = area.cut_bottom(50, GAP)
        tiles = area.tiles(len(self._players), 0.95, GAP, tallest=300)
        for seat, tile in enumerate(tiles):
            self._seat(frame, seat, tile)
        if _lends_seats(self._match.game):
            words = _("Pick a player who leaves, or lends a seat to a robot.")
            frame.canvas.text(words, hint, Text.NOTE, CREAM)
        button_row(frame, self._actions(), actions)

    def _seat(self, frame: Frame, seat: int, box: Box) -> None:
        match, player = self._match, self._players[seat]
        gone = seat in match.roster.gone
        frame.add(Control(f"seat-{seat}", box, Open(SeatScene(match, seat)), default=seat == 0))
        frame.canvas.plaque(box, FADED if gone else GOLD if seat == match.turn else CREAM)
        name, portrait = box.inset(10).cut_bottom(48, 2)
        if gone or seat in match.roster.lent_to_robot:
            note, portrait = portrait.cut_bottom(32, 2)
            frame.canvas.text(_("Has left") if gone else _("A robot plays"), note, Text.SMALL)
        badge(frame, player, portrait)
        number(frame, match.scores[seat], Box.around(box.at(1, 0), 56).moved(-36, 36))
        frame.canvas.text(player.name, name, Text.LABEL)

    def _actions(self) -> Sequence[Item]:
        match, items = self._match, []
        if match.roster.has_room and Join in match.game.actions:
            items.append(Item("join", _("Join"), "icon-plus", Open(self._newcomer())))
        if match.may_pass and len(match.roster.present) > 1:
            items.append(Item("pass", _("Pass this turn"), "icon-right", _play_on(PassTurn(), 1)))
        return [*items, Item("end", _("End the match"), "crown", _end(EndMatch(), 1))]

    def _newcomer(self) -> Scene:
        present = [self._players[seat] for seat in self._match.roster.present]
        spare = _not_worn(self._players) or _not_worn(present)
        return PlayerScene(
            Player(animal_name(spare[0]), spare[0]),
            spare,
            save=lambda player: _play_on(Join(player.name, player.badge), 2),
        )


def _not_worn(players: Sequence[Player]) -> list[str]:
    return [animal for animal in BADGES if all(player.badge != animal for player in players)]


class SeatScene(Scene):
    def __init__(self, match: MatchView[Any], seat: int) -> None:
        self._match, self._seat = match, seat

    def draw(self, frame: Frame, area: Box) -> None:
        match, seat = self._match, self._seat
        player = with_badges(match.players)[seat]
        actions, area = title_bar(frame, area, player.name).inset(50, 0).cut_bottom(88, 30)
        if seat in match.roster.gone:
            badge(frame, player, area.inset(40))
            back = Item("come-back", _("Join again"), "icon-plus", _play_on(Join(player.name), 2))
            button_row(frame, [back], actions)
            return
        if _lends_seats(match.game):
            caption, area = area.cut_top(56, GAP)
            frame.canvas.text(_("Let a robot play this seat:"), caption, Text.LABEL, CREAM)
            kinds = {kind: _play_on(HandOver(seat, kind), 2) for kind in ROBOTS[match.game].kinds}
            robot_kinds(frame, match.game, kinds, player.robot, area)
        else:
            badge(frame, player, area.inset(40))
        button_row(frame, self._actions(player), actions)

    def _actions(self, player: Player) -> Sequence[Item]:
        roster, seat, items = self._match.roster, self._seat, []
        if player.robot and _lends_seats(self._match.game):
            label = _("Take the seat back") if seat in roster.lent_to_robot else _("Take this seat")
            items.append(Item("take-seat", label, "icon-hand", _play_on(HandOver(seat), 2)))
        if len(roster.present) > 1 and Leave in self._match.game.actions:
            too_few = len(roster.present) <= roster.counts[0]
            leave = _end(Leave(seat), 2) if too_few else _play_on(Leave(seat), 2)
            items.append(Item("leave", _("Leave"), "icon-leave", leave))
        return items
