"""Names, people and seats."""

import pytest

from companion.core.corrections import Join, Leave, PassTurn
from companion.core.errors import CompanionError, IllegalAction
from companion.core.match import Match
from companion.core.names import check_name, same_name
from companion.core.people import People, Person
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.core.words import speaking

UNSEEN = ["\u200b", "\u200d", "\u2060", "\ufeff", "\xad", "\ufe0f", "\u3164", "\uffa0", "\u2800"]


def match_of(*names):
    return Match(make_header(GAMES["monkeyland"], [Player(name) for name in names]))


@pytest.mark.parametrize("twin", ["ANA", " ana ", "\uff21na", *(f"An{mark}a" for mark in UNSEEN)])
def test_a_name_that_looks_the_same_is_the_same(twin):
    with pytest.raises(CompanionError, match="Two players are called"):
        match_of("Ana", twin)
    with pytest.raises(IllegalAction, match="Ana is playing already"):
        match_of("Ana").apply(Join(twin))
    ana = Person.new("Ana")
    assert People((Person.new("Bo"), ana)).called(twin) == ana


def test_accents_count_however_they_are_typed():
    assert same_name("Zoe\u0308", "ZOË")
    assert not same_name("Zoë", "Zoe")


@pytest.mark.parametrize("blank", ["", " ", "\u0301", *UNSEEN, " ".join(UNSEEN)])
def test_a_name_cannot_be_blank(blank):
    with pytest.raises(CompanionError, match="empty"):
        check_name(blank)


def test_only_a_stock_name_follows_the_language():
    people = [Person.new(name, "toucan") for name in ("Tucán", "Team Toucan", "Tiger", "Mia")]
    with speaking("de"):
        names = [person.translated().name for person in people]
    assert names == ["Tukan", "Team Tukan", "Tiger", "Mia"]


def test_a_latecomer_sits_anywhere_and_stays_there_in_the_rematch():
    match = match_of("Ana", "Bo", "Cy")
    for change in (Join("Di", after=0), Leave(2), Join("Cy", after=3), Join("Ed")):
        match.apply(change)
    turns = []
    for _ in range(6):
        turns.append(match.state.roster.names[match.state.on_turn])
        match.apply(PassTurn())
    assert turns == ["Ana", "Di", "Cy", "Bo", "Ed", "Ana"]
    assert match.rematch().names == ("Ana", "Di", "Cy", "Bo", "Ed")


def test_a_person_comes_back_to_their_seat_under_any_name():
    mia = Person.new("Mia")
    match = match_of("Ana")
    for change in (mia.joining(), Join("Bo"), Leave(1), mia._replace(name="Maria").joining()):
        match.apply(change)
    assert match.state.roster.present == (0, 1, 2)
