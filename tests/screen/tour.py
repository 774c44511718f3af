"""A walk through every scene, for the tests that must see them all.

A scene behind a plain `Open` button is found by itself. For any other, add some clicks to a walk.
"""

from dataclasses import replace
from unittest.mock import Mock

from companion.core.ballots import Ballot
from companion.core.corrections import EndMatch
from companion.core.people import Person
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.games.monkeyland.rules.pieces import THINGS
from companion.referee.inputs import Pause, Press
from companion.screen import Frame, Open, Scene, app
from companion.screen.compose import compose
from companion.sensing.signals import Button
from companion.session.album.pages import Keep
from companion.session.commands import Remember, Start, Vote
from companion.session.phones import Guest, Hotspot, Lobby, SeatRequest
from companion.simulator.rehearsal import rehearsal
from companion.simulator.simulation import Simulation
from tests.phones.pupils import until_a_vote
from tests.screen.proof import Proof
from tests.support.lessons import lesson
from tests.support.matches import store_matches
from tests.support.usb import WindowFinder


class PretendPhones:
    def __init__(self, *names):
        guests = tuple(Guest(Person(name, name), connected=True) for name in names)
        self.lobby = Lobby("table.invalid:8765", "ABCD", guests, frozenset(names))
        addresses = ("table.invalid:8765", *(f"192.168.100.{n}:8765" for n in range(100, 104)))
        hotspot = Hotspot("Jungle-cdf", "mwmwmwmwmwmw", "10.42.0.1")
        self.lobby = self.lobby._replace(addresses=addresses, hotspot=hotspot)
        self.freed = []

    def switch(self, on):
        pass

    def show_address(self, address):
        pass

    def show_lineup(self, *lineup):
        pass

    def answer(self, request, yes):
        self.lobby = self.lobby._replace(requests=self.lobby.requests[1:])

    def free(self, person):
        self.freed.append(person)


def all_scenes(kind=Scene):
    """The program's own, however they are derived."""
    found = {scene for child in kind.__subclasses__() for scene in {child, *all_scenes(child)}}
    return {
        scene
        for scene in found
        if scene.__module__.startswith("companion.") and not scene.__abstractmethods__
    }


def redrawn(frame, scene, canvas, **changes):
    """With every animation finished."""
    again = Frame(canvas, frame.view, frame.now, frame.sets, machine=frame.machine)
    again = replace(again, seat_view=frame.seat_view, **changes)
    compose(again, scene)
    return again


def scene_behind(control):
    match control.reaction:
        case Open(scene) | (Pause(), Open(scene)):
            return scene
    return None


def take_tour(sit, monkeypatch, look=lambda frame, scene: None, **settings):
    """Calls `look(frame, scene)` after each drawing. Gives the names of the scenes it missed."""
    opened, drawn = set(), set()

    def explore(frame, scene):
        drawn.add(type(scene))
        look(frame, scene)
        for control in frame.controls:
            behind, match = scene_behind(control), frame.view.match
            door = type(behind), control.name, match and (match.game, match.phase)
            if behind and door not in opened:
                opened.add(door)
                canvas = Proof(frame.canvas.surface, None, frame.view.panels)
                explore(redrawn(frame, behind, canvas), behind)

    def sit_down(*game, enrolled=True, simulation=None, **how):
        simulation = simulation or Simulation(enrolled=enrolled)
        for key, value in settings.items():
            simulation.session.send(Remember(key, value))
        simulation.wait(0)
        return sit(*game, simulation=simulation, **how)

    monkeypatch.setattr(app, "Canvas", Proof)
    monkeypatch.setattr(app, "compose", lambda *both: (compose(*both), explore(*both)))
    for walk in WALKS:
        walk(sit_down)
    return sorted(scene.__name__ for scene in all_scenes() - drawn)


def menus(sit):
    people = sit(phones=PretendPhones("Ana", "Bo", "Cy"), kiosk=True, can_shut_down=True)
    people.click(
        "settings", "page-screen", "page-language", "page-table", "builders", "doctor", "back"
    )
    people.click("back", "back")
    people.click("durian", "player-2", "remove")
    assert "Cy" in people.app.frame.machine.phones.freed
    people.click("join-robot", "play", "pause", "players", "phones", "done", "back")
    people.click("home", "monkeyland", "play", "pause", "home")


def phones_that_ask_for_a_seat(sit):
    phones = PretendPhones("Maximiliane")
    here, away = Person("Maximiliane", "Maximiliane"), Person("away", "Bartholomäus")
    requests = [SeatRequest(12, here, here, True)]
    requests += [
        SeatRequest(12, each, Person.new("Konstantinos"), False, True) for each in (here, away)
    ]
    phones.lobby = phones.lobby._replace(held={here.id, away.id}, requests=requests)
    sit("durian", phones=phones).click("no", "no", "yes")


def guides(sit):
    for game in ("monkeyland", "durian"):
        for real in (False, True):
            people = sit(real=real)
            people.click(game, "guide")
            while "next" in people.controls:
                people.click("next")


def a_lesson(sit):
    people = sit()
    people.click("durian", "options", "class", "done", "play")
    people.wait(4)
    people.click("odds", "grape1-banana2-0", "back", "pile")
    if people.game.held:
        people.click("left")
    people.wait(20)
    people.press("bell")
    people.wait(20)
    people.click("review")


def a_class_votes(sit):
    for game, options in (("durian", {}), ("monkeyland", {"monkeys": "8"})):
        phones = PretendPhones()
        phones.lobby = phones.lobby._replace(class_code="ABCDE", pupils=frozenset(range(40)))
        sit(opening=app.Opening("menu", GAMES[game], lesson=True), phones=phones)
        people = sit(opening=app.Opening("match"), phones=phones)
        people.link.send(Start(lesson(game, first=1, **options)))
        people.wait(1)
        until_a_vote(people.simulation)
        for pupil in range(39):
            people.link.send(Vote(Ballot(pupil, pupil % 2, pupil % 11 * 10)))
        people.wait()
        people.click("hands", "hands-0", "hands-1", "percent-100", "close")
        people.click("pupils", "done", "board")
        people.click("bell" if game == "durian" else liana_to_jump(people))
        people.wait(20)
        people.click("pause", "review")


def a_first_evening(sit):
    people = sit(real=True, enrolled=False)
    people.click("tags", "tokens", "enrol-monkey-banana")
    people.tap("monkey-grape")
    people.wait(3)
    people.tap("monkey-grape")
    people.click("again", "stop", "identify")
    people.tap("monkey-grape")
    people.click("really", "monkey-grape", "stop", "back")
    people.click("monkeyland", "play", "hand", "seat-monkey")


def a_lost_card(sit):
    people = sit("durian", real=True)
    people.click("put-right", "retire", "do-nothing-any", "done", "pause", "settings", "page-table")


def cards_that_will_not_scan(sit):
    people = sit("durian", players=["Maximiliane", "Bartholomäus"], real=True)
    people.click("hand", "pile", "hand", "pile")
    people.tap("no-bananas")
    people.click("yes", "whose-1")
    people.tap("no-triples")
    people.click("no")
    people.tap("do-nothing")
    people.click("undo", "put-right", "seat-1", "new-inventory")
    people.tap("grape1-durian2")
    people.tap("grape1-banana2")
    assert people.match.board.asked


def cards_with_no_tag(sit):
    people = sit("durian", players=["Maximiliane", "Bartholomäus"], real=True, enrolled=False)
    for card in ("no-bananas", "no-triples", "do-nothing"):
        people.tap(card)
    people.click("do-nothing")
    people.tap("grape1-durian2")
    people.press("bell")
    people.click("grape1-durian2", "another")
    people.tap("no-triples")
    assert people.match.phase == "inventory"


def a_missed_order_in_every_mood(sit):
    for mood in ("delivery", "spoiled", "salad", "rush"):
        people = sit("durian", players=["Ana", "Maximiliane"], options={"mood": mood}, real=True)
    for card in ("no-bananas", "no-triples", "do-nothing", "a-stranger"):
        people.tap(card)
    people.click("which-piece", "put-right", "add-order")
    for card in ("a-stranger", "no-bananas", "grape1-durian2"):
        people.tap(card)
    people.click("grape1-durian2-1", "whose-1", "last-0")


def a_gorilla_and_the_winners(sit):
    durian = sit("durian", players=["Ana", "Maximiliane"], real=True)
    for card in ("no-bananas", "no-triples", "grape1-durian2", "banana1-grape2"):
        durian.tap(card)
    durian.press("left")
    durian.tap("do-nothing")
    assert durian.match.phase == "flip"
    monkeyland = sit("monkeyland", options={"tokens": "screen"})
    monkeyland.click("ok", "liana-1")
    for people in (monkeyland, durian):
        people.link.send(EndMatch())
        people.wait(1)
        people.wait(20)
        assert people.match.over


def a_usb_reader(sit):
    people = sit(finder=(finder := WindowFinder()), rehearse=Mock())
    finder.hear_typing()
    people.wait()
    people.click("not-now", "settings", "page-table", "connect", "stop", "learn", "skip")


def durian_on_a_flat_screen(sit):
    people = sit("durian", players=["Ana", "Maximiliane", "Bo"], real=True)
    people.link.send(Remember("lies-flat", True))
    for card in ("no-bananas", "no-triples", "do-nothing", "banana1-grape2", "grape1-durian2"):
        people.tap(card)
        if people.game.held:
            people.press("right")
    assert len(people.game.orders) == 2
    people.tap("a-stranger")
    people.simulation.world.spots["slot"].unplug()
    people.press("bell")
    people.wait(20)
    people.click("pause")


def monkeyland_seen_from_inside(sit):
    people = sit("monkeyland", options={"tokens": "screen"})
    people.click("ok", "liana-1")
    people.wait(3)
    people.click("pause", "settings", "page-screen", "flat", "page-table", "builders", "inside")
    people.click("back", "back")
    people.click("resume", "liana-2", "inside-step", "inside-step", "inside-step")


def the_youngest(sit):
    people = sit()
    people.click("monkeyland", "options", "tokens-per-fruit", "tokens-per-fruit", "help-0")
    people.click("done", "way-crocodile", "play")
    header = people.simulation.session.referee.match.header
    team = replace(header, options={**header.options, "slips": "off", "team": "on"})
    for next_round in (Start(team), Press(Button.OK), Press(Button.OK)):
        people.click("ok")
        while not people.match.winners:
            state = people.simulation.session.referee.state
            people.click(f"liana-{state.liana_of(f'monkey-{state.treat}')}")
        people.wait(4)
        people.link.send(next_round)
        people.wait()
    store_matches(
        people.simulation.session.journal, 1, [Player(p.name) for p in people.match.players]
    )
    people.click("pause", "home", "album", "matches", "players", "player-0")


def liana_to_jump(people, hit=True):
    """The name of a control in Monkeyland."""
    state = people.simulation.session.referee.state
    is_right = {n: state.taste_of(state.seating[n - 1]) in state.treats for n in state.jumpers}
    return next(f"liana-{liana}" for liana in is_right if is_right[liana] == hit)


def the_adventure(sit):
    people = sit()
    people.click("monkeyland", "way-adventure", "level-1", "play", "ok")
    while not people.match.over:
        people.click(liana_to_jump(people))
    people.wait(6)
    people.click("home", "album", "players", "player-0", "done", "back")
    people.click("monkeyland", "way-adventure", "level-2")
    for level in ("2", "3", "4", "12"):
        people = sit("monkeyland", options={"adventure": level})
        people.wait()
    people = sit("monkeyland", options={"adventure": "8", "tastes": "dealt"})
    while people.match.phase != "storm":
        people.click(liana_to_jump(people) if people.match.phase == "move" else "ok")
    people.wait(4)
    people = sit("monkeyland", options={"slips": "1", "tokens": "screen"})
    people.click("ok")
    while not people.match.over:
        people.click(liana_to_jump(people, hit=False))
    people.wait(6)


def any_things(sit):
    options = {"adventure": "5", "tastes": "dealt", "readers": "single"}
    people = sit("monkeyland", options=options, real=True)
    for thing in THINGS[:5]:
        people.tap(thing)
    people.click("ok", "hand")
    people.click(liana_to_jump(people), "put-right", "free-1")


def the_album(sit):
    people = sit("durian", players=["Ana", "Maximiliane", "Zed"])
    store_matches(people.simulation.session.journal, 4)
    people.click("pause", "home", "album", "review-4", "done", "review-3", "done", "older")
    people.click("tonight", "players", "player-1", "forget", "confirm")
    people.click("unfinished", "end-1", "confirm")


def known_faces(sit):
    people = sit("monkeyland", players="ABCDEFG")
    for number in range(20):
        people.link.send(Keep(Person.new(f"Maximiliane {number}", "frog")))
    people.click("pause", "players", "join", "more", "known-Maximiliane 9", "after-0")
    people.click("pause", "home", "monkeyland", "way-crocodile", "player-0")
    for letters in ("\b", "Maximiliane 9", "9"):
        people.type(letters)
    people.click("done", "same", "player-1", "remove", "player-1", "remove")


def a_rehearsal(sit):
    people = sit(real=True, simulation=rehearsal(Sets(), seed=1))
    people.click("rehearsal-plug-slot", "tags", "enrol-monkey-banana")


WALKS = (
    a_rehearsal,
    known_faces,
    the_album,
    menus,
    phones_that_ask_for_a_seat,
    guides,
    a_lesson,
    a_class_votes,
    the_youngest,
    the_adventure,
    any_things,
    a_first_evening,
    a_lost_card,
    cards_that_will_not_scan,
    cards_with_no_tag,
    a_missed_order_in_every_mood,
    a_gorilla_and_the_winners,
    a_usb_reader,
    durian_on_a_flat_screen,
    monkeyland_seen_from_inside,
)
