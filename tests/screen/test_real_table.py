"""Entry by hand, repair and tags, on wiring that the screen takes for real."""

import pygame

from companion.core.registry import GAMES
from companion.games.durian.rules.cards import DECK, card_named
from companion.games.monkeyland.rules.pieces import FRUITS, all_monkeys
from companion.screen.app import Opening
from companion.sensing.signals import LIANAS, SLOT
from companion.simulator.simulation import Simulation, tag_of

MONKEYS = all_monkeys(FRUITS[:6])


def seated(sit, tokens="screen"):
    people = sit("monkeyland", options={"tokens": tokens}, real=True)
    for monkey, liana in zip(MONKEYS, LIANAS, strict=False):
        people.put(monkey, liana)
    people.press("ok")
    return people


def dealt(sit):
    people = sit("durian", real=True)
    for card in ("banana1-grape2", "grape1-banana2", "do-nothing"):
        people.tap(card)
    return people


def test_places_answer_only_after_the_hand_button_and_for_one_move(sit):
    people = seated(sit, tokens="tagged")
    assert "token" not in people.controls
    people.click("hand", "token", "token-grape-any")
    assert people.game.treat == "grape"
    assert "liana-3" not in people.controls
    people.click("hand", "liana-3")
    assert people.match.scores == (1, 0)


def test_entry_by_hand_stays_on_while_a_reader_is_down(sit):
    people = dealt(sit)
    people.simulation.world.spots[SLOT].unplug()
    people.simulation.disturb()
    people.wait(5)
    people.click("hand", "pile", "banana1-strawberry2-any", "right")
    assert people.game.orders[0].half == ("strawberry", 2)
    assert "pile" in people.controls


def test_a_monkey_is_seated_by_hand(sit):
    people = sit("monkeyland", options={"readers": "single"}, real=True)
    people.click("hand", "seat-monkey", "monkey-mango")
    assert people.match.board.occupied == {1}


def test_a_repair_is_ended_by_hand(sit):
    people = seated(sit)
    people.put(MONKEYS[0], "liana-7")
    people.click("undo")
    people.simulation.world.lift(tag_of(MONKEYS[0]))
    people.simulation.disturb()
    people.wait(2)
    assert people.match.prompt.waiting_for == "repair"
    people.click("hand", "it-is-back")
    assert people.match.phase == "move"


def test_an_unreadable_card_is_asked_for_at_the_check_among_all_the_faces(sit):
    people = sit("durian", real=True)
    people.click("hand", "pile")
    assert people.game.unscanned == (0,)
    people.tap("no-bananas")
    people.tap("do-nothing")
    people.click("no", "bell", "reveal")  # The dummy's card is on show, so it is asked about.
    assert people.controls.keys() == {"back"} | {f"{card_named(c).face}-any" for c in DECK}
    people.click("no-triples-any")
    assert people.game.check.inventory[0].face == "no-triples"


def test_it_can_be_entered_when_the_bell_rang_over_a_drawn_card(sit):
    people = sit("durian", players="ABC", real=True)
    people.click("hand", "pile")
    for card in ("no-bananas", "do-nothing", "grape1-banana2"):
        people.tap(card)
    people.click("left")
    people.tap("no-triples")
    people.click("left", "bell")
    assert (people.match.phase, people.game.held.face) == ("inventory", "no-triples")
    people.click("reveal", "banana1-grape2-any")
    assert people.game.check.inventory[0].face == "banana1-grape2"


def test_a_picker_closes_when_the_reader_answers_first(sit):
    people = dealt(sit)
    people.click("hand", "pile")
    people.tap("banana1-strawberry2")
    assert {"left", "right"} <= people.controls.keys()


def test_nobody_can_look_at_the_cards(sit):
    people = dealt(sit)
    before = people.pixels
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_1, mod=0))
    people.wait(0)
    assert people.pixels == before


def test_the_verdict_is_told_of_a_card_in_the_hand(sit):
    people = dealt(sit)
    people.tap("banana1-strawberry2")
    people.click("right", "bell")
    people.watch_the_show()
    assert people.match.scores == (1, 0)
    people.click("was-holding")
    assert people.match.scores == (0, 1)


def test_a_lost_tag_is_replaced_in_mid_match(sit):
    people = dealt(sit)
    people.click("pause", "settings", "page-table", "replace-tag", "no-triples")
    people.tap("a new sticker")
    people.click("done", "back", "resume")
    people.tap("a new sticker")
    assert people.game.gorillas[0].face == "no-triples"


def test_the_lineup_leads_to_enrolment_and_then_to_play(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False))
    people.click("back", "durian", "options", "enrol")
    assert people.link.view.enrolment.total == len(DECK)
    for card in DECK:
        people.tap(card)
    for _ in range(3):
        people.press("ok")
    assert people.match.phase == "deal"


def test_enrolment_is_stopped_and_continued(sit):
    people = sit(
        real=True,
        simulation=Simulation(enrolled=False),
        opening=Opening("enrolment", GAMES["durian"]),
    )
    people.click(f"enrol-{DECK[0]}", "skip")
    people.tap(DECK[1])
    people.click("stop")
    assert (people.link.view.enrolment, people.link.view.enrolled) == (None, {DECK[1]})
    people.click(f"enrol-{DECK[0]}")
    assert (people.link.view.enrolment.piece, people.link.view.enrolment.done) == (DECK[0], 1)
