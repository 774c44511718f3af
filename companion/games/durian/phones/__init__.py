"""Durian on the players' phones."""

from pathlib import Path

from companion.games.durian.phones import messages, words
from companion.session.phones import GamePage

PHONES = GamePage(
    folder=Path(__file__).with_name("page"),
    words=words.page_words,
    offers=messages.offers,
    describe=messages.describe,
    deal=messages.deal,
    after_a_look=messages.after_a_look,
)
