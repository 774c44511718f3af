"""Before a match: the faces, the way to play, and Play."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from companion.art.badges import with_badges
from companion.art.colours import BLUSH, CREAM, GOLD, INK, LEAF, SHADE, WOOD
from companion.classroom.robots import ROBOTS, robot_label
from companion.core.errors import CompanionError
from companion.core.game import Game
from companion.core.names import same_name
from companion.core.options import Options, Way
from companion.core.people import Person
from companion.core.roster import Player
from companion.core.words import _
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
from companion.screen.host import before_match
from companion.screen.lineup import Lineup
from companion.screen.phone_seats import PhoneSeats
from companion.screen.play import SCREENS
from companion.screen.scenes.faces import Face, FacesScene, draw_face, known_faces, mark, seat_card
from companion.screen.scenes.guide import GuideScene
from companion.screen.scenes.match import MatchScene
from companion.screen.scenes.options import OptionsScene, choices
from companion.screen.scenes.phones import invitation
from companion.screen.scenes.player import PlayerScene
from companion.screen.scenes.put_right import Fixes
from companion.screen.scenes.robot import RobotScene
from companion.screen.widgets import GAP, Item, button, number, phone_mark, title_bar
from companion.session.commands import Remember
from companion.session.phones import OpenLineup
from companion.session.view import ON_SCREEN, View

_BENCH_PLACES = 9
# With less, a long name is too small to read.
_NARROWEST_SEAT = 130


def begin(lineup: Lineup, frame: Frame) -> Reaction:
    """The voice gets ready for it. Raises CompanionError if the game refuses the line-up."""
    header = lineup.header(frame.sets)
    frame.speech = before_match(header, frame.view.simulated)
    start = partial(lineup.start, header)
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
        # To look at the other table starts nothing, so the menu keeps its match to carry on.
        self._back = Remember(ON_SCREEN, view.simulated) if view.has_both_tables else None, Go.BACK
        self._lineup = Lineup(game, view)
        self._lineup.chosen |= options or {}
        if players:
            self._lineup.players = [*with_badges(players)]
        self._phone_seats = PhoneSeats(self._lineup, make_room=not players)
        if lesson:
            self._lineup.toggle_lesson()
        if robots:
            self._lineup.play_against(robots)

    @classmethod
    def after(cls, match: MatchView[object], view: View) -> Self:
        """With those who were playing at that match's end."""
        if match.lesson:
            robots = [player.robot for player in match.players if player.robot]
            options = {key: match.options[key] for key in match.game.menu_options}
            return cls(match.game, view, robots, lesson=True, options=options)
        players = match.roster.with_seats_given_back().players
        return cls(match.game, view, players=[players[seat] for seat in match.roster.present])

    def follow(self, view: View, machine: Machine) -> Reaction:
        changes = self._lineup.follow(view)
        phones = machine.phones
        return *changes, *(self._phone_seats.follow(machine.lobby, phones) if phones else ())

    def for_phones(self) -> OpenLineup | None:
        lineup = self._lineup
        return OpenLineup(tuple(lineup.players), lineup.options) if lineup.takes_phones else None

    def draw(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        title = _("{game}: who is playing?").format(game=_(lineup.game.title))
        buttons, area = title_bar(frame, area, title, self._back).cut_bottom(88, 18)
        has_ways = lineup.game.ways or frame.view.has_both_tables
        ways, area = area.cut_bottom(136, 18) if has_ways else (area, area)
        if (lineup.takes_phones or lineup.lesson) and (frame.lobby.address or frame.lobby.failure):
            card, area = area.cut_right(270, GAP)
            invitation(frame, card, for_class=lineup.lesson)
            if lineup.lesson and frame.lobby.pupils:
                number(frame, len(frame.lobby.pupils), Box.around(card.at(0, 0), 56), GOLD)
        count = len(lineup.players)
        bench, seats = area.cut_bottom(112, GAP)
        if count < lineup.game.player_counts[-1]:
            self._seats(frame, seats.columns(count, GAP, widest=210))
            self._bench(frame, bench)
        else:
            self._seats(frame, _full_table(area, count))
        if not count and frame.lobby.address:
            words = _("Scan the code with your phone to take a seat")
            frame.canvas.text(words, seats, Text.HEADING, CREAM)
        if frame.view.has_both_tables:
            tables, ways = ways.cut_right(270, 2 * GAP)
            _tables(frame, tables)
        self._ways(frame, ways)
        self._buttons(frame, buttons)

    def _seats(self, frame: Frame, boxes: Sequence[Box]) -> None:
        lineup = self._lineup
        players = with_badges(lineup.players)
        for seat, (player, box) in enumerate(zip(players, boxes, strict=True)):
            editor = RobotScene(lineup, seat) if player.robot else self._editor(seat, frame.view)
            frame.add(Control(f"player-{seat}", box, Open(editor)))
            seat_card(frame, lineup.game, player, box, _robot_title(lineup.game, player))
            if lineup.takes_phones:
                phone_mark(frame, player, Box.around(box.at(1, 0), 44).moved(-24, 26))
        for seat, box in enumerate(boxes[:-1]):
            spot = Box.around(box.at(1, 0.56), 56).moved(GAP / 2, 0)
            frame.add(Control(f"swap-{seat}", spot, partial(lineup.swap, seat), radius=ROUND))
            mark(frame, "icon-swap", spot.inset(5), WOOD)

    def _editor(self, seat: int, view: View) -> Scene:
        lineup = self._lineup
        others = [player for place, player in enumerate(lineup.players) if place != seat]
        player, remove = with_badges(lineup.players)[seat], (partial(lineup.leave, seat), Go.BACK)
        save = partial(self._name, seat, view.revision)
        return PlayerScene(player, lineup.spare_badges, others, save, remove)

    def _name(self, seat: int, revision: int, name: str, badge: str) -> Reaction:
        """A known name brings that person. A new one must not take over another's album unasked."""
        lineup = self._lineup
        person, namesake = lineup.person_at(seat), lineup.people.called(name)
        if namesake and namesake.id != person.id:
            return lineup.seat(seat, namesake), Go.BACK
        rename = partial(lineup.seat, seat, person._replace(name=name, badge=badge))
        if not person.has_own_name or same_name(name, person.name):
            return rename, Go.BACK
        same = _("{name}, with a new name").format(name=person.name)
        swap_in = partial(lineup.seat, seat, Person.new(name, badge))
        answers = [
            Item("same", same, "icon-pencil", rename),
            Item("new", _("Somebody new"), "icon-plus", swap_in),
        ]
        question = _("Who is {name}?").format(name=name)
        return Go.BACK, Open(Fixes(question, f"badge-{badge}", answers, revision))

    def _bench(self, frame: Frame, area: Box) -> None:
        """Those whom the table knows, then badges for anybody else, and a robot."""
        lineup = self._lineup
        frame.canvas.panel(area, SHADE, radius=34)
        known = known_faces(lineup.people, lineup.players, lineup.add)
        # A child who cannot read takes any frog for her own, so hers is the only one if it can be.
        spare = [b for b in lineup.spare_badges if all(face.badge != b for face in known)]
        badges = [
            Face(f"join-{b}", b, "", partial(lineup.join, b))
            for b in spare or lineup.spare_badges[:1]
        ]
        robots = (
            [Face("join-robot", "robot", "", lineup.add_robot)] if lineup.game in ROBOTS else []
        )
        room = area.inset(GAP, 4)
        if not known:
            caption, room = room.cut_left(area.w * 0.27, GAP)
            words = _("Pick a badge to join, in clockwise order")
            frame.canvas.text(words, caption.inset(GAP, 4), Text.NOTE, CREAM, LEFT)
        places = _BENCH_PLACES - len(robots)
        if len(known) >= places:
            spot, room = room.cut_right(80, GAP)
            everybody = [face._replace(reaction=(face.reaction, Go.BACK)) for face in known]
            more = Control("everybody", spot.shaped(), Open(FacesScene(everybody)))
            button(frame, more, icon="icon-people")
        faces = [*[*known[: places - 1], *badges][:places], *robots]
        for face, box in zip(faces, room.columns(len(faces), 6, widest=140), strict=True):
            draw_face(frame, face, box)

    def _ways(self, frame: Frame, area: Box) -> None:
        lineup, ways = self._lineup, self._lineup.game.ways
        for way, box in zip(ways, area.columns(len(ways), GAP, widest=400), strict=True):
            is_chosen = way == lineup.way
            frame.add(Control(f"way-{way.name}", box, self._taking(way)))
            frame.canvas.plaque(box, GOLD if is_chosen else WOOD)
            picture, title = box.inset(8).cut_left(box.w * 0.38, 4)
            frame.canvas.picture(way.picture, picture)
            frame.canvas.text(_(way.title), title, Text.LABEL, INK if is_chosen else CREAM)
            if is_chosen:
                _seal(frame, box, [lineup.options[key] for key in way.options])

    def _taking(self, way: Way) -> Reaction:
        take = self._lineup.take_way
        if scene := SCREENS[self._lineup.game].way_scenes.get(way.name):
            return Open(scene(lambda options: (partial(take, options), Go.BACK)))
        return partial(take, way.options)

    def _buttons(self, frame: Frame, area: Box) -> None:
        lineup = self._lineup
        spot, area = area.cut_left(330, GAP)
        guide = Open(GuideScene(lineup.game, lineup.options))
        button(frame, Control("guide", spot, guide), _("How to play"), "icon-help")
        spot, area = area.cut_left(300, GAP)
        button(
            frame, Control("options", spot, Open(OptionsScene(lineup))), _("Options"), "icon-gear"
        )
        # What is chosen behind the button shows on its rim, so that it is not forgotten.
        changed = [choice.picture for choice in choices(lineup, frame) if choice.changed]
        for place, picture in enumerate(changed):
            mark(frame, picture, Box.around(spot.at(1, 0), 38).moved(-40 - 32 * place, 2), LEAF)
        try:
            play = Control("play", area, begin(lineup, frame), default=True)
        except CompanionError as error:
            frame.canvas.plaque(area, BLUSH)
            frame.canvas.text(str(error), area.inset(20, 6), Text.LABEL)
        else:
            button(frame, play, _("Play"), "icon-play")


def _full_table(area: Box, count: int) -> Sequence[Box]:
    row = area.inset(0, 40).columns(count, GAP, widest=210)
    return row if row[0].w >= _NARROWEST_SEAT else area.tiles(count, 1.25, GAP)


def _robot_title(game: Game, player: Player) -> str:
    if not player.robot:
        return ""
    known = ROBOTS[game].kinds.get(player.robot)
    return _(known.title) if known else robot_label(player.robot)


def _seal(frame: Frame, box: Box, words: Sequence[str]) -> None:
    """On the chosen way: its level, or else a tick."""
    disc = Box.around(box.at(1, 0), 48).moved(-26, 26)
    if levels := [word for word in words if word.isdecimal()]:
        number(frame, int(levels[0]), disc)
    else:
        mark(frame, "tick", disc, CREAM)


def _tables(frame: Frame, area: Box) -> None:
    tables = (("real-pieces", _("Real pieces"), False), ("on-screen", _("On the screen"), True))
    for (name, label, simulated), box in zip(tables, area.rows(2, 6), strict=True):
        is_chosen = simulated == frame.view.simulated
        choose = Remember(ON_SCREEN, simulated)
        frame.add(Control(name, box, choose, radius=ROUND, keeps_focus=True))
        frame.canvas.plaque(box, GOLD if is_chosen else WOOD, ROUND)
        frame.canvas.text(label, box.inset(GAP, 4), Text.NOTE, INK if is_chosen else CREAM)
