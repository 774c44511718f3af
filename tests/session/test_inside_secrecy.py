"""Nothing on the panel may tell one secret from another."""

import pytest

from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.session.inside.moments import Pace, PlayTrick, SetPace, StepThrough, Trick
from companion.simulator.simulation import tag_of
from companion.simulator.workbench import PRACTICE_UID
from tests.session.inside_classroom import Classroom
from tests.support.tables import SIX


def all_panels(room):
    """Those that were shown live, and then the whole recording."""
    room.send(SetPace(Pace.STEPS))
    ahead = None
    while ahead != room.inside.ahead:
        ahead = room.inside.ahead
        room.send(StepThrough(back=True), wait=0)
    return room.panels


def durian(cards, real):
    room = Classroom("durian", real=real)
    room.tap(*cards, cards[0])
    # Damaged and colliding replies carry parts of a UID too.
    room.put(cards[1])
    for trick in (Trick.GARBLING, Trick.PRACTICE_TAG):
        room.send(PlayTrick(trick), wait=0.5)
    assert room.session.view.match.phase == "draw"
    return all_panels(room)


def monkeyland(fruits, real):
    room = Classroom("monkeyland", real=real)
    for liana, fruit in enumerate(fruits, start=1):
        room.put(f"monkey-{fruit}", f"liana-{liana}")
    room.send(Press(Button.OK))
    room.tap("token-grape")  # A miss in both, as a hit is public, and changes what is polled next.
    room.put(f"monkey-{fruits[0]}", "liana-7", wait=1)
    assert room.session.view.match.board.game.moves == 1
    return all_panels(room)


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize(
    ("play", "secrets", "others"),
    [
        (
            durian,
            ["banana1-strawberry2", "strawberry1-grape2", "no-triples"],
            ["no-bananas", "durian1-banana2", "banana1-grape2"],
        ),
        (monkeyland, SIX, SIX[::-1]),
    ],
)
def test_matches_that_differ_only_in_secrets_give_the_same_panels(play, secrets, others, real):
    panels = play(secrets, real)
    assert len(panels) > 30
    assert panels == play(others, real)


def test_a_piece_is_named_with_no_match_on_and_hidden_again_when_one_starts():
    room = Classroom()
    room.put("no-triples")
    assert (room.moment.uid, room.moment.piece) == (tag_of("no-triples"), "no-triples")
    room.start("durian")
    assert (room.moment.uid, room.moment.piece) == (None, None)


def test_a_monkey_on_a_liana_is_secret_even_before_the_match():
    room = Classroom()
    room.put("monkey-banana", "liana-2")
    assert (room.moment.source, room.moment.uid) == ("liana-2", None)


@pytest.mark.parametrize(("enrolled", "shown"), [(True, PRACTICE_UID), (False, None)])
def test_a_spare_tag_shows_in_a_match_only_if_it_can_be_on_no_piece(enrolled, shown):
    room = Classroom("durian", enrolled=enrolled)
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    assert room.moment.uid == shown
