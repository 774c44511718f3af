from unittest.mock import patch

import pytest

import companion.cli  # noqa: F401  Its help texts are made on import, and must keep to the catalogue.
from companion.core.registry import GAMES, register
from tests.games import higher_or_lower
from tests.screen.conftest import sit  # noqa: F401


@pytest.fixture
def third_game():
    """Higher or Lower is in the catalogue, for this test only."""
    with patch.dict(GAMES):
        register(higher_or_lower.__name__)
        yield higher_or_lower.GAME
