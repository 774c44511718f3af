"""Durian on the players' phones."""

from pathlib import Path

from companion.games.durian.phones import messages, words
from companion.session.phones import GamePage

PHONES = GamePage(
    Path(__file__).with_name("page"), words.page_words, messages.offers, messages.describe
)
