"""The screen, the voice and the phones give a verdict at one moment."""

import pytest

from companion.games.durian.phones.messages import describe
from companion.session.commands import Remember
from companion.session.phones import Lobby, Viewpoint
from companion.session.view import REDUCED_MOTION


def who_knows(people):
    """The screen, the voice and a phone."""
    view, now = people.link.view, people.link.clock.now
    viewpoint = Viewpoint(
        people.link.seat_view(0), 0, False, Lobby(), now, frozenset(), view.until_reveal(now) > 0
    )
    spoken = any("angry point" in line for line in people.lines)
    return "ok" in people.controls, spoken, describe(viewpoint)["check"] is not None


@pytest.fixture
def people(sit):
    people = sit("durian", players="AB", real=True)
    for card in ("banana1-strawberry2", "banana1-strawberry3", "do-nothing", "durian1-banana2"):
        people.tap(card)
    people.press("left")
    return people


def test_nobody_is_told_before_the_others(people):
    people.press("bell")
    told = []
    for _tenth in range(120):
        told.append(who_knows(people))
        people.wait(0.1)
    assert [*dict.fromkeys(told)] == [(False, False, False), (True, True, True)]
    assert 85 < told.count(told[0]) < 96


def test_a_skip_reaches_the_phones(people):
    people.press("bell")
    people.press("left")
    assert who_knows(people) == (True, True, True)


def test_with_reduced_motion_nobody_waits(people):
    people.link.send(Remember(REDUCED_MOTION, True))
    people.press("bell")
    assert who_knows(people) == (True, True, True)
