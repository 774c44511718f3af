"""Durian on the players' phones."""

from pathlib import Path

from companion.games.durian.phones import messages, words
from companion.games.durian.rules.actions import OnPhones
from companion.session.phones import GamePage

PHONES = GamePage(
    folder=Path(__file__).with_name("page"),
    words=words.page_words,
    offers=messages.offers,
    was_beaten=messages.was_beaten,
    describe=messages.describe,
    introduce=messages.introduce,
    browsers=lambda match: match.board.phones.browsers,
    record=OnPhones,
    has_seen=messages.has_seen,
)
