"""Joining, leaving and the rest, from the pause menu."""

import pygame
import pytest

from companion.games.durian.phones.messages import describe
from companion.session.phones import Lobby, Viewpoint


def by_touch(people, *names):
    people.click(*names)


def by_buttons(people, *names):
    for name in names:
        for _ in people.controls:
            if getattr(people.app.focus.control, "name", None) != name:
                people.press("right")
        assert people.app.focus.control.name == name
        people.press("ok")


def players(people, *names, use=by_touch):
    use(people, "pause", "players", *names)


@pytest.mark.parametrize("use", [by_touch, by_buttons])
def test_an_evening_of_comings_and_goings(sit, use):
    people = sit("monkeyland", players="ABC", options={"tokens": "screen"})
    people.press("ok")
    players(people, "pass", use=use)
    assert (people.match.turn, people.match.paused) == (1, False)
    players(people, "join", "key-D", "done", "after-2", use=use)
    assert people.match.roster.names == ("A", "B", "C", "D")
    players(people, "seat-1", "leave", use=use)
    assert people.match.turn == 2
    players(people, "seat-0", "perfect", use=use)
    assert people.match.players[0].robot == "perfect"
    players(people, "seat-0", "take-seat", use=use)
    assert not people.match.players[0].robot
    players(people, "end", "confirm", use=use)
    assert (people.match.over, people.match.roster.present) == (True, (0, 2, 3))


def test_going_back_from_the_name_seats_nobody(sit):
    people = sit("durian")
    players(people, "join", "back", "back", "resume")
    assert len(people.match.players) == 2


def test_a_leave_that_would_end_the_match_is_asked_about(sit):
    people = sit("durian")
    players(people, "seat-1", "leave")
    assert not people.match.over
    people.click("confirm")
    assert people.match.over


def test_whoever_has_left_can_come_back(sit):
    people = sit("durian", players="ABC")
    players(people, "seat-1", "leave")
    players(people, "seat-1", "come-back")
    assert people.match.roster.present == (0, 1, 2)


@pytest.mark.parametrize("away", [["sharp"], ["leave"]])
def test_the_card_of_somebody_who_is_away_stays_off_the_screen(sit, away):
    def screen_with(card):
        people = sit("durian", players="ABC", real=True)
        for dealt in ("banana1-grape2", card, "do-nothing"):
            people.tap(dealt)
        players(people, "seat-2", "sharp")
        players(people, "seat-1", *away)
        return people.pixels

    assert screen_with("grape1-banana2") == screen_with("no-triples")


def test_the_board_and_the_phones_follow_into_the_next_game(sit):
    people = sit("durian", players="ABC")
    players(people, "seat-0", "leave")
    players(people, "join", "new", "done", "after-1")
    assert {name for name in people.controls if "peek" in name} == {"peek-1", "peek-2"}
    assert cards_on_phone(people, 3) == [None] * 4
    people.key(pygame.K_b)
    people.wait(8)
    people.click("seat-1", "review", "done", "ok")
    people.wait(4)
    assert {name for name in people.controls if "peek" in name} == {"peek-1", "peek-2", "peek-3"}
    assert [bool(card) for card in cards_on_phone(people, 2)] == [False, True, False, True]
    assert cards_on_phone(people, 0) == [None] * 4


def cards_on_phone(people, seat):
    told = describe(Viewpoint(people.link.seat_view(seat), seat, True, Lobby(), 0))
    return [entry["card"] for entry in told["seats"]]


def test_a_crowd_of_winners_is_counted_in_the_headline(sit):
    people = sit("durian", players="ABCDEF")
    people.wait(4)
    people.press("bell")
    people.watch_the_show()
    people.click("seat-5")
    people.watch_the_show()
    players(people, "end", "confirm")
    people.wait(10)
    assert "5 players share the win!" in people.ears.news()


def test_a_pass_is_offered_only_when_it_would_be_taken(sit):
    people = sit("durian")
    players(people)
    assert "pass" in people.controls
    people.click("back", "resume", "pile")
    assert people.game.held
    players(people)
    assert "pass" not in people.controls
