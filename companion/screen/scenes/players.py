"""From the pause menu: join, leave, get help, pass a turn, lend a seat, or end the match."""

from collections.abc import Sequence
from typing import Any

from companion.art import BADGES
from companion.art.badges import spare_badges, with_badges
from companion.art.colours import CREAM, FADED, GOLD
from companion.classroom.robots import ROBOTS
from companion.core.corrections import (
    Correction,
    EndMatch,
    HandOver,
    Join,
    Leave,
    PassTurn,
    SetHelp,
)
from companion.core.game import Game
from companion.core.people import People, Person, animal_name
from companion.core.roster import Player
from companion.core.words import _
from companion.referee.inputs import Press
from companion.referee.match_view import MatchView
from companion.screen import Box, Control, Frame, Go, Open, Reaction, Scene, Text
from companion.screen.scenes.faces import HELP_PICTURE, Face, FacesScene, known_faces, seat_card
from companion.screen.scenes.leaving import EndMatchScene
from companion.screen.scenes.phones import PhonesScene
from companion.screen.scenes.player import PlayerScene
from companion.screen.scenes.robot import robot_kinds
from companion.screen.widgets import GAP, Item, badge, button, button_row, number, title_bar
from companion.sensing.signals import Button
from companion.session.phones import PHONES


def _play_on(change: Correction, scenes: int) -> Reaction:
    """Make the change, and close that many scenes to get back to the match."""
    return Press(Button.OK), change, *[Go.BACK] * scenes


def _end(change: Correction, scenes: int) -> Open:
    return Open(EndMatchScene(_play_on(change, scenes + 1)))


def _lends_seats(game: Game) -> bool:
    return game in ROBOTS and HandOver in game.actions


def _match(frame: Frame) -> MatchView[Any]:
    assert frame.view.match
    return frame.view.match


class PlayersScene(Scene):
    def draw(self, frame: Frame, area: Box) -> None:
        match = _match(frame)
        actions, area = title_bar(frame, area, _("Players")).inset(20, 0).cut_bottom(88, 24)
        hint, area = area.cut_bottom(50, GAP)
        tiles = area.tiles(len(match.players), 0.95, GAP, tallest=300)
        for seat, tile in zip(match.roster.order, tiles, strict=True):
            self._seat(frame, match, seat, tile)
        frame.canvas.text(_("Touch a player for more."), hint, Text.NOTE, CREAM)
        button_row(frame, self._actions(frame, match), actions)

    def _seat(self, frame: Frame, match: MatchView[Any], seat: int, box: Box) -> None:
        frame.add(Control(f"seat-{seat}", box, Open(SeatScene(seat)), default=seat == 0))
        note, fill = "", GOLD if seat == match.turn else CREAM
        if seat in match.roster.gone:
            note, fill = _("Has left"), FADED
        elif seat in match.roster.lent_to_robot:
            note = _("A robot plays")
        seat_card(frame, match.game, with_badges(match.players)[seat], box, note, fill)
        number(frame, match.scores[seat], Box.around(box.at(1, 0), 56).moved(-36, 36))

    def _actions(self, frame: Frame, match: MatchView[Any]) -> Sequence[Item]:
        items = []
        if match.roster.has_room and Join in match.game.actions:
            joining = Open(_who_joins(match, frame.view.people))
            items.append(Item("join", _("Join"), "icon-plus", joining))
        if (phones := frame.machine.phones) and match.game in PHONES and not match.lesson:
            items.append(Item("phones", _("Phones"), "phone", Open(PhonesScene(phones))))
        if match.may_pass and len(match.roster.present) > 1:
            items.append(Item("pass", _("Pass this turn"), "icon-right", _play_on(PassTurn(), 1)))
        return [*items, Item("end", _("End the match"), "crown", _end(EndMatch(), 1))]


def _who_joins(match: MatchView[Any], people: People) -> Scene:
    """Each step takes the place of the one before it."""
    present = [match.players[seat] for seat in match.roster.present]
    spare = spare_badges(match.players, people) or spare_badges(present, people) or [BADGES[0]]

    def seat(person: Person) -> Reaction:
        if len(present) == 1:
            return _play_on(person.joining(), 2)
        return Go.BACK, Open(SeatingScene(person))

    def named(name: str, animal: str) -> Reaction:
        return seat(people.called(name) or Person.new(name, animal))

    newcomer = PlayerScene(Player(animal_name(spare[0]), spare[0]), spare, present, named)
    if known := known_faces(people, present, seat):
        new = Face("new", spare[0], _("Somebody new"), (Go.BACK, Open(newcomer)))
        return FacesScene([new, *known])
    return newcomer


class SeatingScene(Scene):
    def __init__(self, person: Person) -> None:
        self._person = person

    def draw(self, frame: Frame, area: Box) -> None:
        match, question = _match(frame), _("Where does {name} sit?").format(name=self._person.name)
        row = title_bar(frame, area, question).rows(1, tallest=260)[0]
        present = match.roster.present
        for seat, box in zip(present, row.columns(len(present), 8, widest=320), strict=True):
            gap, card = box.cut_right(min(100, box.w * 0.4), 8)
            seat_card(frame, match.game, with_badges(match.players)[seat], card.shaped(0.8))
            sit = _play_on(self._person.joining(after=seat), 2)
            control = Control(f"after-{seat}", gap.shaped(), sit, default=seat == present[-1])
            button(frame, control, icon="icon-plus")
        frame.lines.append(question)


class SeatScene(Scene):
    def __init__(self, seat: int) -> None:
        self._seat = seat

    def draw(self, frame: Frame, area: Box) -> None:
        match, seat = _match(frame), self._seat
        player = with_badges(match.players)[seat]
        actions, area = title_bar(frame, area, player.name).inset(30, 0).cut_bottom(88, 30)
        if seat in match.roster.gone:
            badge(frame, player, area.inset(40))
            again = _play_on(Join(player.name, person=player.person), 2)
            button_row(frame, [Item("come-back", _("Join again"), "icon-plus", again)], actions)
            return
        if _lends_seats(match.game):
            caption, area = area.cut_top(56, GAP)
            frame.canvas.text(_("Let a robot play this seat:"), caption, Text.LABEL, CREAM)
            kinds = {kind: _play_on(HandOver(seat, kind), 2) for kind in ROBOTS[match.game].kinds}
            robot_kinds(frame, match.game, kinds, player.robot, area)
        else:
            badge(frame, player, area.inset(40))
        button_row(frame, self._actions(match, player), actions)

    def _actions(self, match: MatchView[Any], player: Player) -> Sequence[Item]:
        roster, seat, items = match.roster, self._seat, []
        if SetHelp in match.game.actions and not player.robot:
            label = _("No more help") if player.helped else _("Give help")
            switch = _play_on(SetHelp(seat, not player.helped), 2)
            items.append(Item("help", label, HELP_PICTURE, switch))
        if player.robot and _lends_seats(match.game):
            label = _("Take the seat back") if seat in roster.lent_to_robot else _("Take this seat")
            items.append(Item("take-seat", label, "icon-hand", _play_on(HandOver(seat), 2)))
        if len(roster.present) > 1 and Leave in match.game.actions:
            too_few = len(roster.present) <= roster.counts[0]
            leave = _end(Leave(seat), 2) if too_few else _play_on(Leave(seat), 2)
            items.append(Item("leave", _("Leave"), "icon-leave", leave))
        return items
