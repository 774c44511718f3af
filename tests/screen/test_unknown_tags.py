"""Pieces that are taught in play, by "Which piece is this?"."""

from random import Random

import pytest

from companion.core.game import face_of
from companion.core.registry import GAMES
from companion.games.durian.rules.cards import DECK
from companion.games.durian.rules.moods import TWISTS
from companion.journal.journal import Journal
from companion.referee.inputs import Pause
from companion.screen.app import Opening
from companion.session.album.pages import Keep
from companion.simulator.simulation import Simulation, tag_of

HANDS = ("banana1-grape2", "no-triples", "grape1-durian2")
CARD = "strawberry1-banana3"


def new_table(sit, game="durian", journal=None, wiring="spi", **how):
    simulation = Simulation(journal, enrolled=False, wiring=wiring)
    return sit(game, real=True, simulation=simulation, **{"players": "ABC", **how})


def dealt(sit, hands=HANDS, **how):
    people = new_table(sit, **how)
    for card in hands:
        people.tap(card)
    return people


def after_a_power_cut(sit, people):
    people.simulation.power_cut()
    people = sit(real=True, simulation=people.simulation, opening=Opening("match"))
    people.press("ok")
    people.wait(3)
    return people


def tags(people):
    return dict(people.simulation.session.journal.tags)


def name(people, piece):
    """With one touch, if the table asks."""
    if people.match.unknown_tag:
        people.click(face_of(piece))


@pytest.mark.slow
def test_a_whole_match_needs_no_enrolment(sit):
    people, random = new_table(sit), Random(3)
    while not people.match.over:
        pile = random.sample(DECK, len(DECK))
        hands = [pile.pop() for _seat in range(3)]
        for card in hands:
            people.tap(card)
            assert people.match.unknown_tag is None
        while len(people.game.turns) < 6:
            people.tap(card := pile.pop())
            name(people, card)
            if people.game.held:
                assert people.game.held.face == face_of(card)
                people.press("ok" if people.game.held.is_gorilla else "right")
            assert people.game.inventory == (None,) * 3
        people.press("bell")
        for place, card in enumerate(hands):
            if place in people.game.unscanned:
                name(people, card)
        assert [card.face for card in people.game.inventory] == [*map(face_of, hands)]
        people.wait(20)
        while people.match.phase in ("ringer", "next-game"):
            people.press("ok")
            people.wait(1)
    faces = {tag_of(card): face_of(card) for card in DECK}
    assert len(tags(people)) > 20
    assert all(faces[uid] == face_of(piece) for uid, piece in tags(people).items())


def test_the_table_looks_and_sounds_the_same_whichever_new_cards_are_dealt(sit):
    def impressions(hands):
        people, seen = new_table(sit), []
        for card in (*hands, hands[0], CARD):
            people.tap(card)
            seen.append((people.pixels, people.ears.news()))
        return seen

    assert impressions(HANDS) == impressions(("do-nothing", "durian1-grape2", "no-bananas"))


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_dealt_tag_is_known_again_and_no_other_is_mistaken_for_it(sit, power_cut):
    people = dealt(sit)
    if power_cut:
        people = after_a_power_cut(sit, people)
    people.tap(HANDS[1])
    assert "already in play" in people.match.notice and not people.match.unknown_tag
    people.tap(CARD)
    people.click(CARD)
    assert (people.game.held.name, people.match.board.asked) == (CARD, None)


def test_three_buttons_name_a_card_and_a_stray_ok_names_none(sit):
    people = dealt(sit)
    people.tap(DECK[0])
    people.press("ok")
    assert not tags(people)
    people.press("right")
    people.press("ok")
    assert people.game.held.name == DECK[0] and tags(people) == {tag_of(DECK[0]): DECK[0]}


def test_undo_forgets_a_wrong_answer_and_then_the_tap(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.click("grape1-banana2", "undo")
    assert (people.game.held, tags(people)) == (None, {})
    people.wait(3)
    people.tap(CARD)
    people.press("undo")
    assert (people.match.unknown_tag, people.match.phase) == (None, "draw")


@pytest.mark.parametrize("earlier", [{}, {"04aabbcc": "do-nothing"}])
def test_undo_forgets_a_wrong_answer_after_a_restart_too(sit, tmp_path, earlier):
    people = dealt(sit, journal=Journal(tmp_path))
    people.simulation.session.journal.assign({piece: uid for uid, piece in earlier.items()})
    people.tap("grape1-banana2")
    people.click("grape1-banana2")
    people.press("left")
    right = tags(people)
    people.tap("no-bananas")
    if earlier:
        people.click("another")
    people.click("do-nothing")
    people = after_a_power_cut(sit, people)
    people.press("undo")
    assert tags(people) == right
    people = after_a_power_cut(sit, people)
    people.press("undo")
    assert tags(people) == right
    people.press("undo")
    assert tags(people) == earlier


def test_undo_forgets_a_wrong_answer_after_a_player_is_renamed(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.click("grape1-banana2")
    people.link.send(Keep(people.link.view.people.called("A")._replace(name="Ana")))
    people.wait()
    people.click("resume", "undo")
    assert tags(people) == {}


def test_undo_leaves_a_tag_that_has_been_enrolled_anew(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.click("grape1-banana2")
    people.simulation.session.journal.assign({"grape1-banana2": tag_of("grape1-banana2")})
    people.click("undo")
    assert tags(people) == {tag_of("grape1-banana2"): "grape1-banana2"}


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_card_that_was_named_and_undone_is_not_dealt(sit, power_cut):
    people = dealt(sit)
    people.tap(CARD)
    people.click(CARD, "undo", "undo")
    if power_cut:
        people = after_a_power_cut(sit, people)
    people.wait(3)
    people.tap(CARD)
    assert people.match.phase == "deal" and "has been seen" in people.match.notice


def test_a_second_card_before_the_answer_drops_the_question(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.tap("do-nothing")
    assert people.match.unknown_tag is None and "Tap it again" in people.match.notice


def test_a_bell_during_the_question_finds_the_card_in_the_hand(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.press("bell")
    people.click(CARD)
    assert (people.match.phase, people.game.held.name) == ("inventory", CARD)


def test_the_turn_s_clock_waits_for_the_answer(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.wait(200)
    people.click(CARD)
    assert people.match.phase == "side"


def test_a_pad_orders_its_half_once_the_card_is_named(sit):
    people = dealt(sit, options={"orders": "pads"})
    people.put(CARD, people.link.view.pads[1])
    people.click(CARD)
    assert [order.half for order in people.game.orders] == [("banana", 3)]


def test_an_early_new_card_is_asked_about_once_the_side_is_chosen(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.click(CARD)
    people.put("do-nothing", "slot")
    assert people.match.notice == "Wait! A must choose a side first."
    people.press("left")
    assert people.match.unknown_tag.uid == tag_of("do-nothing")


def test_the_check_is_not_misled_by_another_seat_s_card(sit):
    people = dealt(sit)
    people.press("bell")
    people.tap(HANDS[1])
    assert people.match.notice == "That is another card. Which did A have?"
    people.click(*HANDS)
    assert tags(people) == {tag_of(card): card for card in HANDS}


def test_the_dummy_s_card_is_no_secret_and_is_named_at_once(sit):
    people = dealt(sit, players="AB")
    people.click(HANDS[2])
    assert people.game.inventory[2].name == HANDS[2]


def test_a_pause_keeps_the_question(sit):
    people = dealt(sit)
    people.tap(CARD)
    people.link.send(Pause())
    people.wait()
    people.click("resume", CARD)
    assert people.game.held.name == CARD


def test_with_every_card_tagged_a_stranger_changes_nothing_unless_it_is_asked_to(sit):
    journal = Journal()
    journal.assign({card: tag_of(card)[::-1] for card in DECK})
    people = dealt(sit, HANDS[:1], journal=journal)
    assert "not enrolled" in people.match.notice and not people.game.inventory
    people.click("name-later")
    for card in HANDS[1:]:
        people.tap(card)
        people.click("name-later")
    for copy in ("grape1-banana2", "grape1-banana2-b"):
        people.tap(copy)
        people.click("which-piece", "grape1-banana2")
        people.press("left")
    assert [tags(people)[tag_of(order.card.name)] for order in people.game.orders] == [
        "grape1-banana2",
        "grape1-banana2-b",
    ]


def test_monkeys_are_named_liana_by_liana(sit):
    people = new_table(sit, "monkeyland", options={"tokens": "screen"})
    monkeys = {"liana-2": "monkey-mango", "liana-5": "monkey-grape"}
    for liana, monkey in monkeys.items():
        people.put(monkey, liana)
    people.click(*monkeys.values())
    assert tags(people) == {tag_of(monkey): monkey for monkey in monkeys.values()}
    assert (people.match.unknown_tag, people.match.board.occupied) == (None, {2, 5})


def test_a_monkey_that_is_named_on_the_slot_is_seated(sit):
    people = new_table(sit, "monkeyland", options={"tokens": "screen", "readers": "single"})
    people.tap("monkey-mango")
    people.click("monkey-mango")
    assert people.simulation.session.referee.state.seating[0] == "monkey-mango"


def test_the_lineup_starts_a_match_with_moods_and_no_card_enrolled(sit):
    people = new_table(sit, game=None, opening=Opening("menu", GAMES["durian"]))
    people.click("way-moods")
    people.press("ok")
    people.tap(CARD)
    assert (people.game.mood in TWISTS, people.game.unscanned) == (True, (0,))


def test_a_question_in_the_deal_says_whose_card_it_is(sit):
    people = dealt(sit, players="AB")
    assert people.match.prompt.text == "A new card! Which one does the dummy have?"


def test_to_undo_an_answer_at_the_check_asks_again_and_to_undo_the_bell_warns(sit):
    people = dealt(sit)
    people.press("bell")
    people.click(*map(face_of, HANDS))
    people.watch_the_show()
    for player in "CBA":
        people.press("undo")
        assert people.match.notice == f"Which card did {player} have?"
    people.press("undo")
    assert people.match.notice == "Careful: everybody has now seen the inventory cards."
