"""What a family that has read nothing would get wrong."""

import pytest

from companion.art.colours import LEAF, SHADE
from companion.games.durian.rules.cards import DECK, card_named
from companion.screen import Canvas
from companion.session.commands import Remember
from companion.simulator.simulation import Simulation

FINGER = 48  # Pixels at 800x480: 9 mm on a 7-inch screen.
FRUIT_CARDS = [card for card in DECK if not card_named(card).is_gorilla]


@pytest.fixture
def drawn(monkeypatch):
    """The arguments of each call of a canvas method, in a fresh frame."""

    def calls(people, method):
        made = []
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, method, lambda canvas, *args, **kwargs: made.append(args))
            people.app._draw()
        return made

    return calls


@pytest.fixture
def texts(drawn):
    return lambda people: {text for text, *_place in drawn(people, "text")}


def test_enrolment_counts_only_the_pieces_that_have_a_tag(sit, texts):
    people = sit(real=True, simulation=Simulation(enrolled=False))
    people.click("tags", f"enrol-{DECK[0]}", "skip")
    assert "0 of 31" in texts(people)
    for card in DECK[1:]:
        people.tap(card)
    assert {"30 of 31", "1 piece still has no tag"} <= texts(people)


def test_a_taken_tag_is_named_in_words(sit, texts):
    people = sit(real=True, simulation=Simulation(enrolled=False))
    people.click("tags", f"enrol-{DECK[0]}")
    people.tap(DECK[0])
    people.wait(3)
    people.tap(DECK[0])
    assert "That tag is already on “1 banana | 2 strawberries”." in texts(people)


def test_the_inside_view_names_a_piece_in_words(sit, texts):
    people = sit(real=True)
    people.click("settings", "page-table", "builders", "inside")
    people.put("banana1-strawberry2", "slot")
    seen = set()
    for _moment in range(12):
        people.wait(0.5)
        seen |= texts(people)
    assert "It is on “1 banana | 2 strawberries”." in seen


def test_the_large_badge_follows_the_deal(sit, drawn):
    people = sit("durian", real=True)
    for card, badge in zip(DECK, ("toucan", "tiger", "dummy", "toucan"), strict=False):
        badges = [(box.w, name) for name, box, *_ in drawn(people, "picture") if "badge-" in name]
        assert max(badges)[1] == f"badge-{badge}"
        people.tap(card)


@pytest.mark.parametrize(
    ("tokens", "real", "boxed"),
    [("tagged", True, True), ("screen", True, False), ("tagged", False, False)],
)
def test_only_real_tokens_stay_in_the_box(sit, texts, tokens, real, boxed):
    people = sit("monkeyland", options={"tokens": tokens}, real=real)
    if real:
        for liana, monkey in enumerate(people.match.board.monkeys[:6], start=1):
            people.put(monkey, f"liana-{liana}")
    assert people.match.board.boxed_fruits
    assert ("These tokens stay in the box" in texts(people)) == boxed


@pytest.mark.parametrize(
    ("game", "question"), [("durian", "Who starts?"), ("monkeyland", "Who is the most fidgety?")]
)
def test_each_game_asks_in_its_own_way_who_starts(sit, texts, game, question):
    people = sit()
    people.click(game, "options")
    assert question in texts(people)


def test_pause_is_not_green_though_ok_leads_to_it(sit, drawn):
    people = sit("durian", real=True)
    for card in FRUIT_CARDS[:4]:
        people.tap(card)
    assert people.controls["pause"].default
    assert not [args for args in drawn(people, "plaque") if LEAF in args]


def test_the_way_to_leave_is_not_among_the_letters(sit):
    people = sit()
    people.click("durian", "player-0")
    leave = people.controls["remove"].box
    assert leave.y + leave.h < people.controls["badge-toucan"].box.y


def test_a_starters_doctor_shows_no_empty_places(sit, drawn):
    people = sit(simulation=Simulation(readers=("slot",)))
    people.click("settings", "page-table", "builders", "doctor")
    assert not [args for args in drawn(people, "panel") if args[1:] == (SHADE,)]


@pytest.mark.parametrize("flat", [False, True])
def test_orders_to_flip_are_a_finger_wide_on_the_fullest_board(sit, flat):
    people = sit("durian", real=True)
    people.link.send(Remember("lies-flat", flat))
    for card in FRUIT_CARDS:
        people.tap(card)
        if people.game.held:
            people.press("left")
    people.tap("do-nothing")
    rect = people.app.frame.canvas.rect
    orders = [rect(c.box) for name, c in people.controls.items() if name.startswith("order-")]
    assert len(orders) == 25
    assert min(min(order.size) for order in orders) >= FINGER
    people.click("order-17")
    assert [n for n, o in enumerate(people.game.orders) if o.flipped_by is not None] == [17]


def test_the_welcome_leads_to_durian_with_no_enrolment(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False))
    people.click("durian", "play")
    people.tap(DECK[0])
    assert (people.match.game.name, people.match.records) == ("durian", 1)
