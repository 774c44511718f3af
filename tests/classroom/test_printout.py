"""Names stay in their place in the review, whichever way they are written."""

from dataclasses import replace

from companion.classroom import printout
from companion.classroom.review import review_of
from companion.core.match import Match
from companion.core.names import check_name
from companion.core.roster import Player
from tests.support.matches import random_match


def test_a_stored_name_cannot_reorder_the_words_around_it(tmp_path):
    match = random_match("durian", 1)
    players = (Player("Ana\u202e"), Player("שרה"), *match.header.players[2:])
    renamed = Match(replace(match.header, players=players), match.records)
    review = review_of(renamed.header, renamed.state)
    printout.save(review, tmp_path / "review.html")
    head, body = (tmp_path / "review.html").read_text(encoding="utf-8").split("</title>")
    assert "\u202e" not in head + body and "<bdi>" not in head
    assert body.count("שרה") == body.count("<bdi>שרה</bdi>") > 1


def test_a_new_name_loses_its_overrides_and_keeps_its_joiners():
    assert check_name("\u202eAna \u2066Bo\u202c") == "Ana Bo"
    assert check_name("علی\u200cرضا") == "علی\u200cرضا"
