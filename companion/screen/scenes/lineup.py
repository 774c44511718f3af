"""Before a match: the players and the options."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from companion.art.badges import with_badges
from companion.art.colours import BLUSH, CREAM, GOLD, INK, LEAF, SHADE, WOOD
from companion.classroom.robots import ROBOTS, robot_label
from companion.core.errors import CompanionError
from companion.core.game import Game
from companion.core.options import Option, Options
from companion.core.roster import Player
from companion.core.words import _, ngettext
from companion.referee.match_view import MatchView
from companion.screen import (
    LEFT,
    ROUND,
    Box,
    Control,
    Frame,
    Go,
    Machine,
    Open,
    Reaction,
    Scene,
    Text,
)
from companion.screen.lineup import Lineup
from companion.screen.phone_seats import PhoneSeats
from companion.screen.scenes.enrolment import enrol
from companion.screen.scenes.guide import GuideScene
from companion.screen.scenes.match import MatchScene
from companion.screen.scenes.phones import invitation
from companion.screen.scenes.player import PlayerScene
from companion.screen.scenes.robot import RobotScene
from companion.screen.widgets import GAP, badge, button, phone_mark, title_bar
from companion.session.phones import OpenLineup
from companion.session.view import View

HELP_PICTURE = "star"


def begin(lineup: Lineup, frame: Frame) -> Reaction:
    """Raises CompanionError if the game refuses the line-up."""
    start = partial(lineup.start, lineup.header(frame.view, frame.sets))
    return start, Go.HOME, Open(MatchScene(after=frame.view.revision))


class LineupScene(Scene):
    def __init__(
        self,
        game: Game,
        view: View,
        robots: Sequence[str] = (),
        lesson: bool = False,
        options: Options | None = None,
        players: Sequence[Player] = (),
    ) -> None:
        """With no `players`, they are last time's."""
        self._lineup = Lineup.recall(game, view)
        self._lineup.options |= options or {}
        if players:
            self._lineup.players = [*with_badges(players)]
        self._phone_seats = PhoneSeats(self._lineup, make_room=not players)
        if lesson:
            self._lineup.toggle_lesson()
        if robots:
            self._lineup.play_against(robots)
        self._remembered = self._lineup.remember()

    @classmethod
    def after(cls, match: MatchView[object], view: View) -> Self:
        """With those who were playing at that match's end."""
        players = match.roster.with_seats_given_back().players
        return cls(match.game, view, players=[players[seat] for seat in match.roster.present])

    def follow(self, view: View, machine: Machine) -> Reaction:
        lineup, lobby = self._lineup, machine.lobby
        lineup.follow(view.people)
        newcomers = self._phone_seats.follow(lobby, machine.phones) if machine.phones else []
        before, self._remembered = self._remembered, lineup.remember()
        return *newcomers, *(choice for choice in self._remembered if choice not in before)

    def for_phones(self, view: View) -> OpenLineup | None:
        lineup = self._lineup
        shown = OpenLineup(tuple(lineup.players), lineup.options_at(view))
        return shown if lineup.takes_phones else None

    def draw(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        area = title_bar(
            frame, area, _("{game}: who is playing?").format(game=_(lineup.game.title))
        )
        start, area = area.cut_bottom(92, 22)
        options, area = area.cut_bottom(124, 22)
        if lineup.takes_phones and (frame.lobby.address or frame.lobby.failure):
            card, area = area.cut_right(270, GAP)
            invitation(frame, card)
        if len(lineup.players) < lineup.game.player_counts[-1]:
            spare, seats = area.cut_bottom(96, GAP)
            self._seats(frame, seats)
            self._spare_badges(frame, spare)
        else:
            self._seats(frame, area.inset(0, 50))
        self._options(frame, options)
        has_more = bool(lineup.tucked_away or lineup.game.help)
        spot, start = start.inset(0 if has_more else 58, 0).cut_left(300 if has_more else 340, GAP)
        guide = Open(GuideScene(lineup.game, lineup.options_at(frame.view)))
        button(frame, Control("guide", spot, guide), _("How to play"), "icon-help")
        if has_more:
            spot, start = start.cut_left(270, GAP)
            self._easier(frame, spot)
        self._start(frame, start)

    def _easier(self, frame: Frame, box: Box) -> None:
        """What is chosen behind this button shows on its rim, so that it is not forgotten."""
        button(frame, Control("easier", box, Open(EasierScene(self._lineup))), _("Easier"), "star")
        for place, picture in enumerate(easier_pictures(self._lineup)):
            disc = Box.around(box.at(1, 0), 44).moved(-36 - 48 * place, 2)
            frame.canvas.panel(disc, CREAM, INK, ROUND, 2)
            frame.canvas.picture(picture, disc.scaled(0.8))

    def _seats(self, frame: Frame, area: Box) -> None:
        players = with_badges(self._lineup.players)
        if not players and frame.lobby.address:
            frame.canvas.text(
                _("Scan the code with your phone to take a seat"), area, Text.HEADING, CREAM
            )
        for seat, box in enumerate(area.columns(len(players), GAP, widest=210)):
            robot = players[seat].robot
            editor = RobotScene(self._lineup, seat) if robot else self._editor(seat)
            frame.add(Control(f"player-{seat}", box, Open(editor)))
            frame.canvas.plaque(box)
            name, portrait = box.inset(8).cut_bottom(56, 2)
            if robot:
                kind, portrait = portrait.cut_top(28, 2)
                known = ROBOTS[self._lineup.game].kinds.get(robot)
                frame.canvas.text(
                    _(known.title) if known else robot_label(robot), kind, Text.CAPTION, WOOD
                )
            badge(frame, players[seat], portrait)
            if self._lineup.takes_phones:
                phone_mark(frame, players[seat], Box.around(box.at(1, 0), 44).moved(-24, 26))
            frame.canvas.text(players[seat].name, name, Text.BODY if box.w > 180 else Text.SMALL)

    def _editor(self, seat: int) -> Scene:
        lineup = self._lineup

        def save(player: Player) -> Reaction:
            return lineup.change(seat, player.name, player.badge), Go.BACK

        remove = partial(lineup.leave, seat), Go.BACK
        return PlayerScene(with_badges(lineup.players)[seat], lineup.spare_badges, save, remove)

    def _spare_badges(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        frame.canvas.panel(area, SHADE, radius=ROUND)
        caption, room = area.inset(34, 8).cut_left(area.w * 0.27, GAP)
        frame.canvas.text(
            _("Pick a badge to join, in clockwise order"), caption, Text.NOTE, CREAM, LEFT
        )
        spare = [*lineup.spare_badges, "robot"] if lineup.game in ROBOTS else lineup.spare_badges
        for animal, tile in zip(spare, room.tiles(len(spare), gap=16), strict=True):
            join = lineup.add_robot if animal == "robot" else partial(lineup.join, animal)
            frame.add(Control(f"join-{animal}", tile, join, radius=ROUND))
            frame.canvas.picture(f"badge-{animal}", tile)
            plus = Box.around(tile.at(0.88, 0.84), 32)
            frame.canvas.panel(plus, LEAF, INK, ROUND, 2)
            frame.canvas.picture("icon-plus", plus.scaled(0.66))

    def _options(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        choices: list[tuple[str, str, str, str, Reaction]] = []
        if lineup.players:
            first = with_badges(lineup.players)[lineup.first]
            question = _(lineup.game.who_starts)
            choices += [("first", question, f"badge-{first.badge}", first.name, lineup.next_first)]
        for option in lineup.asked(frame.view):
            label = _(option.values[option.of(lineup.options_at(frame.view))])
            change = partial(lineup.next_value, option, frame.view)
            choices += [(option.key, _(option.title), option.picture, label, change)]
        limit = _duration(lineup.turn_limit)
        choices += [("turn-limit", _("Turn limit"), "icon-clock", limit, lineup.next_turn_limit)]
        mode = _("On") if lineup.lesson else _("Off")
        choices += [("class", _("Class mode"), "hand", mode, lineup.toggle_lesson)]
        if lineup.takes_phones and (phones := frame.machine.phones):
            on = bool(frame.lobby.address)
            switch = partial(phones.switch, not on)
            choices += [("phones", _("Phones"), "phone", _("On") if on else _("Off"), switch)]
        boxes = area.columns(len(choices), GAP, widest=340)
        if len(choices) > 4:  # The first has the longest caption.
            wide, rest = area.cut_left(300, GAP)
            boxes = [wide, *rest.columns(len(choices) - 1, GAP)]
        for (name, caption, picture, value, reaction), box in zip(choices, boxes, strict=True):
            frame.add(Control(name, box, reaction))
            frame.canvas.plaque(box, WOOD)
            heading, rest = box.inset(GAP, 8).cut_top(36, 2)
            frame.canvas.text(caption, heading, Text.CAPTION, CREAM)
            roomy = box.w > 220  # A narrow button keeps all its room for the words.
            if roomy:
                icon, rest = rest.cut_left(min(64, box.w / 5), 4)
                arrow, rest = rest.cut_right(26, 4)
                frame.canvas.picture(picture, icon)
                frame.canvas.picture("icon-right", arrow)
            frame.canvas.text(value, rest, Text.LABEL if roomy else Text.NOTE, CREAM)

    def _start(self, frame: Frame, area: Box) -> None:
        try:
            play = begin(self._lineup, frame)
        except CompanionError as error:
            frame.canvas.plaque(area, BLUSH)
            frame.canvas.text(str(error), area.inset(20, 6), Text.LABEL)
            return
        if untagged := self._untagged(frame):
            first, second = area.columns(2, GAP)
            count = len(untagged)
            label = ngettext("Tag {count} piece", "Tag {count} pieces", count).format(count=count)
            button(frame, Control("enrol", first, enrol(untagged), default=True), label, "tag")
            button(frame, Control("play", second, play), _("Play without"), "icon-play")
        else:
            button(frame, Control("play", area, play, default=True), _("Play"), "icon-play")

    def _untagged(self, frame: Frame) -> list[str]:
        if frame.view.simulated:
            return []
        game, options = self._lineup.game, self._lineup.options_at(frame.view)
        untagged = (piece for piece in frame.sets.pieces(game) if piece not in frame.view.enrolled)
        return [piece for piece in untagged if game.needs_tag(piece, options)]


def _duration(seconds: int) -> str:
    if not seconds:
        return _("None")
    if seconds % 60:
        return _("{seconds} s").format(seconds=seconds)
    return _("{minutes} min").format(minutes=seconds // 60)


def easier_pictures(lineup: Lineup) -> list[str]:
    """One for each choice here that is not the usual one."""
    changed = [o.picture for o in lineup.tucked_away if lineup.options[o.key] != o.default]
    if lineup.game.help and any(player.helped for player in lineup.players):
        changed.append(HELP_PICTURE)
    return changed


class EasierScene(Scene):
    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def draw(self, frame: Frame, area: Box) -> None:
        area = title_bar(frame, area, _("For the youngest")).inset(40, 0)
        done, area = area.cut_bottom(80, GAP)
        for option in self._lineup.tucked_away:
            row, area = area.cut_top(104, GAP)
            self._option(frame, option, row)
        if self._lineup.game.help:
            self._help(frame, area)
        control = Control("done", Box.around(done.centre, 340, done.h), Go.BACK, default=True)
        button(frame, control, _("Done"))

    def _option(self, frame: Frame, option: Option[Any], row: Box) -> None:
        chosen = self._lineup.options
        frame.canvas.panel(row, SHADE)
        values, rest = row.inset(GAP, 10).cut_right(480, GAP)
        icon, title = rest.cut_left(rest.h, GAP)
        frame.canvas.picture(option.picture, icon)
        frame.canvas.text(_(option.title), title, Text.PROMPT, CREAM, LEFT)
        boxes = values.columns(len(option.words), GAP)
        for (word, value), box in zip(option.words.items(), boxes, strict=True):
            is_chosen = chosen[option.key] == word
            choose = partial(chosen.update, {option.key: word})
            frame.add(Control(f"{option.key}-{word}", box, choose, radius=ROUND))
            frame.canvas.plaque(box, GOLD if is_chosen else WOOD, ROUND)
            label = _(option.values[value])
            frame.canvas.text(label, box.inset(GAP, 6), Text.PROMPT, INK if is_chosen else CREAM)

    def _help(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        frame.canvas.panel(area, SHADE)
        caption, room = area.inset(GAP).cut_top(52, 8)
        frame.canvas.text(_(lineup.game.help), caption, Text.LABEL, CREAM)
        people = [(seat, player) for seat, player in enumerate(lineup.players) if not player.robot]
        for (seat, player), box in zip(
            people, room.columns(len(people), 8, widest=190), strict=True
        ):
            frame.add(Control(f"help-{seat}", box, partial(lineup.toggle_help, seat)))
            frame.canvas.plaque(box, GOLD if player.helped else WOOD)
            name, portrait = box.inset(6).cut_bottom(48, 2)
            badge(frame, player, portrait)
            frame.canvas.text(player.name, name, Text.SMALL, INK if player.helped else CREAM)
            if player.helped:
                mark = Box.around(box.at(1, 0), 48).moved(-24, 24)
                frame.canvas.panel(mark, LEAF, INK, ROUND, 2)
                frame.canvas.picture(HELP_PICTURE, mark.scaled(0.76))
