"""Nobody holds an inventory card that they have been shown."""

import pytest

from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.rules.actions import NewInventory
from companion.referee.inputs import UNREADABLE, Enter
from companion.screen.app import Opening
from companion.session.commands import Start
from tests.screen.test_players import players
from tests.screen.test_put_right import INVENTORY, durian


def inventory(people):
    return people.simulation.session.referee.state.inventory


def with_unread_cards(sit, count=1):
    people = sit("durian", players=["Ana", "Bo", "Cy"], real=True)
    for card in INVENTORY[: 3 - count]:
        people.tap(card)
    for _ in range(count):
        people.link.send(Enter(UNREADABLE))
        people.wait()
    people.ears.news()
    return people


def test_a_friend_who_takes_the_seat_of_a_robot_beside_a_lone_player_gets_a_new_card(sit):
    people = sit(opening=Opening("match"))
    robots = [Player(name, robot="beginner") for name in ("Rob", "Bot")]
    people.link.send(Start(make_header(GAMES["durian"], [Player("Ana"), *robots], seed=7)))
    people.wait(4)
    shown = people.game.inventory
    assert [bool(card) for card in shown] == [False, True, True]
    players(people, "seat-1", "take-seat")
    people.wait(3)
    assert people.game.inventory == (None, None, None)
    assert people.match.phase == "draw"
    assert inventory(people)[1] not in shown
    assert inventory(people)[2] == shown[2]


def test_a_seat_that_was_lent_for_a_while_keeps_its_card(sit):
    people = sit("durian")
    before = inventory(people)
    players(people, "seat-1", "beginner")
    players(people, "seat-1", "take-seat")
    assert (people.match.phase, inventory(people)) == ("draw", before)


def test_the_simulated_table_deals_no_card_whose_draw_was_undone(sit):
    people = sit("durian")
    people.click("pile")
    drawn = people.game.held
    people.click("undo")
    people.link.send(NewInventory(0))
    people.wait(3)
    assert people.match.phase == "draw"
    assert drawn not in (*inventory(people), *people.game.aside)
    people.click("pile")
    people.wait(1)
    assert people.game.held == drawn


def test_the_simulated_table_shuffles_again_once_every_card_has_been_out(sit):
    people = sit("durian")
    for _ in range(29):
        people.click("undo", "pile")
        people.wait(1)
    assert people.simulation.session.referee.state.voided == 1


def test_the_question_looks_and_sounds_the_same_for_every_card(sit):
    def asked_about(card):
        people = with_unread_cards(sit)
        people.tap(card)
        return people.ears.news(), people.pixels

    heard, pixels = asked_about("no-bananas")
    assert heard == ["tap", "Is this Cy's card? If so, press OK. If not, choose a side."]
    assert asked_about("durian1-banana2") == (heard, pixels)


@pytest.mark.parametrize(("touch", "orders", "unknown"), [("yes", 0, ()), ("right", 1, (2,))])
def test_the_question_is_answered_by_touch(sit, touch, orders, unknown):
    people = with_unread_cards(sit)
    people.tap("durian1-banana2")
    people.click(touch)
    assert (len(people.game.orders), people.game.unscanned) == (orders, unknown)


@pytest.mark.parametrize("by_touch", [True, False])
def test_with_two_unknown_the_screen_asks_whose(sit, by_touch):
    people = with_unread_cards(sit, 2)
    people.tap("durian1-banana2")
    if by_touch:
        people.click("yes", "whose-2")
    else:
        for button in ("ok", "right", "ok"):
            people.press(button)
    assert people.game.unscanned == (1,)
    assert inventory(people)[2].name == "durian1-banana2"


def test_the_tag_check_names_no_card_that_may_have_been_left_for_later(sit):
    people = with_unread_cards(sit)
    assert people.simulation.session.referee.hides("durian1-banana2")
    people.tap("grape1-banana2")
    people.press("left")
    assert not people.simulation.session.referee.hides("grape1-banana2")


def test_a_tap_just_after_the_bell_does_not_give_the_verdict_away(sit):
    people = durian(sit, orders=())
    people.press("bell")
    people.ears.news()
    people.tap("grape1-banana2")
    assert people.app.frame.skippable
    assert not any("rang" in heard for heard in people.ears.news())
