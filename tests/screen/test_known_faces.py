"""The table knows its people: on the line-up, in a match, after a restart and in the album."""

from contextlib import closing

import pygame
import pytest

from companion.core.corrections import EndMatch, Join, Leave
from companion.core.people import Person
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.screen import seats
from companion.journal.journal import Journal
from companion.screen.scenes import album, menu
from companion.screen.scenes.faces import known_faces
from companion.session.album.pages import Browse, Forget, Keep, Section
from companion.session.commands import Remember, Start
from companion.simulator.simulation import Simulation


@pytest.fixture
def evening(sit, tmp_path):
    """Each call is the table after a restart, at its menu."""
    with closing(Simulation(Journal(tmp_path))) as simulation:

        def restart():
            simulation.power_cut()
            return sit(simulation=simulation)

        yield restart


def name(people, seat, letters):
    people.click(f"player-{seat}")
    people.type(letters)
    people.click("done")


def send(people, *commands):
    for command in commands:
        people.link.send(command)
    people.wait()


def seated(people):
    players = people.match.players
    return [(players[seat].name, players[seat].helped) for seat in people.match.roster.present]


def in_album(people):
    send(people, Browse(Section.PLAYERS))
    return sorted(each.player.name for each in people.link.view.album.standings)


def test_back_loses_nobody_and_who_sat_out_comes_back_with_their_help(evening):
    people = evening()
    people.click("monkeyland", "join-frog")
    name(people, 0, "Mia")
    people.click("options", "help-0", "done", "player-0", "remove", "back")
    people = evening()
    people.click("monkeyland", "known-Mia", "swap-1", "play")
    assert seated(people) == [("Tiger", False), ("Mia", True), ("Frog", False)]


def test_typing_a_known_name_brings_that_person(evening):
    people = evening()
    send(people, Keep(mia := Person.new("Mia", "sloth", helped=True)))
    people.click("monkeyland")
    name(people, 1, "MIA\u200b")
    people.click("play")
    assert people.match.players[1] == mia.player()


def test_a_latecomer_keeps_their_name_place_and_help_after_a_restart(evening):
    people = evening()
    people.click("monkeyland", "play", "pause", "players", "join")
    people.type("Oma")
    people.click("done", "after-0", "pause", "players", "seat-2", "help")
    expected = [("Toucan", False), ("Oma", True), ("Tiger", False)]
    assert seated(people) == expected
    people = evening()
    people.click("monkeyland", "play")
    assert seated(people) == expected
    assert in_album(people) == ["Oma", "Tiger", "Toucan"]


def test_undo_takes_a_change_of_help_back_from_the_person_too(sit):
    people = sit("monkeyland")
    for touches, helped in ((("pause", "players", "seat-0", "help"), True), (("undo",), False)):
        people.click(*touches)
        assert people.link.view.people.called("A").helped == helped


@pytest.mark.parametrize(
    ("answer", "first_match", "everybody"),
    [("same", "Mial", ["Mial", "Tigre"]), ("new", "Mia", ["Mia", "Mial", "Tigre"])],
)
def test_no_new_name_or_language_splits_a_player(evening, answer, first_match, everybody):
    people = evening()
    people.click("monkeyland", "play", "pause", "home", "monkeyland")
    name(people, 0, "Mia")
    people.click("back", "language-es", "monkeyland")
    name(people, 0, "l")
    people.click(answer)
    assert people.match.roster.names == (first_match, "Tigre")
    people.click("play")
    assert in_album(evening()) == everybody


def test_forgetting_leaves_no_name_that_a_person_ever_had(evening, tmp_path):
    people = evening()
    people.click("durian")
    name(people, 0, "Zofia")
    people.click("play")
    zofia = people.link.view.people.called("Zofia")
    send(people, EndMatch(), Keep(zofia._replace(name="Quentin")), Forget("Quentin"))
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert [word for word in (b"Zofia", b"Quentin", b"Tiger") if word in stored] == [b"Tiger"]
    people = evening()
    people.click("monkeyland", "play")
    assert people.match.roster.names == ("Tiger",)


def test_nobody_can_take_anothers_name(sit):
    people, mia, bo = sit(), Person.new("Mia"), Person.new("Bo")
    send(people, Keep(mia), Keep(bo), Keep(bo._replace(name="mia")), Keep(Person.new("BO")))
    assert people.link.view.people.everybody == (bo, mia)


def test_a_whole_class_is_offered(sit):
    people = sit()
    send(people, *(Keep(Person.new(f"Pupil {number:02}")) for number in range(30)))
    people.click("monkeyland", "everybody", "more", "known-Pupil 29", "play")
    assert people.match.roster.names[-1] == "Pupil 29"


def test_typing_a_name_on_the_line_up_mutes_and_opens_nothing(sit):
    people = sit()
    people.click("monkeyland")
    before = people.link.view, [*people.controls]
    for key in range(pygame.K_a, pygame.K_z + 1):
        people.key(key)
    assert (people.link.view, [*people.controls]) == before


@pytest.mark.parametrize(
    ("game", "ways", "options"),
    [
        ("monkeyland", ["crocodile"], {"slips": "auto", "adventure": "off"}),
        ("monkeyland", ["crocodile", "classic"], {"slips": "off"}),
        ("durian", ["moods"], {"mood": "changing"}),
    ],
)
def test_the_way_to_play_is_chosen_by_its_picture_and_remembered(sit, game, ways, options):
    people = sit()
    people.click(game, *(f"way-{way}" for way in ways), "back", game, "play")
    assert people.match.options.items() >= options.items()


def test_one_level_leads_to_the_next_from_the_menu_too(sit):
    people = sit("monkeyland", options={"adventure": "3"})
    send(people, Remember("options-monkeyland", {"adventure": "1"}))
    people.click("pause", "home", "monkeyland", "play")
    assert people.match.options["adventure"] == "3"


def test_the_pause_menus_buttons_never_move(sit):
    places = set()
    for game, real in (("monkeyland", False), ("durian", False), ("durian", True)):
        people = sit(game, real=real)
        for command in (None, EndMatch()):
            send(people, *filter(None, [command]))
            people.key(pygame.K_ESCAPE)
            places |= {(name, control.box) for name, control in people.controls.items()}
            assert len(people.controls) <= 9
            people.click("resume")
    assert len(places) == len(dict(places)) >= 7


@pytest.mark.parametrize("game", ["monkeyland", "durian"])
def test_nobody_wins_a_match_that_is_ended_at_0_to_0(sit, game):
    people = sit(game, players="ABC")
    people.click("pause", "players", "end", "confirm")
    people.wait(10)
    assert (people.match.over, people.match.winners) == (True, ())
    assert "Nobody has scored, so nobody wins." in people.ears.news()
    people.click("ok")
    assert not people.match.over


def test_people_from_a_script_have_different_badges_and_keep_the_one_that_was_touched(sit):
    people = sit("durian", players=["Ana", "Bo", "Cy"])  # Only names, as in a script.
    people.click("pause", "home", "monkeyland")
    seated = [Player("Toucan", "toucan"), Player("Tiger", "tiger")]
    faces = known_faces(people.link.view.people, seated, lambda person: None)
    offered = {face.name: face.badge for face in faces}
    assert len({*offered.values()}) == 3
    people.click("known-Cy", "known-Ana", "play")
    assert [(player.name, player.badge) for player in people.match.players[2:]] == [
        ("Cy", offered["Cy"]),
        ("Ana", offered["Ana"]),
    ]


def test_a_known_face_is_the_only_one_of_its_kind_on_the_bench(evening):
    people = evening()
    people.link.send(Keep(Person.new("Lili", "frog")))
    people.wait()
    people.click("monkeyland")
    assert {"known-Lili", "join-parrot", "join-frog"} - {*people.controls} == {"join-frog"}


def test_in_the_album_two_people_may_have_the_same_badge(evening, monkeypatch):
    people, drawn = evening(), {}
    for name in ("Lili", "Frog"):
        players = [Player(name, "frog"), Player("Bo", "tiger")]
        people.link.send(Start(make_header(GAMES["durian"], players)))
        people.wait()
    monkeypatch.setattr(album, "badge", lambda _, who, box: drawn.update({who.name: who.badge}))
    evening().click("album", "players")
    assert drawn == {"Lili": "frog", "Frog": "frog", "Bo": "tiger"}


def test_the_menu_carries_on_with_those_who_are_still_there(sit, monkeypatch):
    people, drawn = sit("durian", players=["Ana", "Bo", "Cy"]), {}
    people.link.send(Leave(1))
    monkeypatch.setattr(menu, "badge", lambda _, who, box: drawn.update({who.name: who.badge}))
    people.click("pause", "home")
    assert [*drawn] == ["Ana", "Cy"]


def test_the_final_scores_and_the_history_have_a_leaver_and_a_latecomer(
    sit, tmp_path, monkeypatch, companion
):
    with closing(Simulation(Journal(tmp_path))) as simulation:
        people, drawn = sit("durian", players=["Ana", "Bo", "Cy"], simulation=simulation), {}
        people.link.send(Leave(1))
        people.link.send(Join("Di"))
        people.click("bell")
        people.watch_the_show()
        people.click("seat-0", "ok")
        people.wait(5)
        monkeypatch.setattr(seats, "badge", lambda _, who, box: drawn.update({who.name: box}))
        people.link.send(EndMatch())
        for _part_of_the_show in range(3):
            people.wait(20)
    assert {*drawn} == {"Ana", "Bo", "Cy", "Di"}
    assert "Durian: Ana, Bo, Cy, Di. " in companion("history", "--data", tmp_path)[1]
