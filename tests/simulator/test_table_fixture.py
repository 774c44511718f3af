"""What the `table` fixture tells somebody whose test goes wrong."""

import pytest

from companion.testing import CompanionError


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("strawberry2-banana1", "banana1-strawberry2"),
        ("Grape2-Strawberry1-b", "strawberry1-grape2-b"),
        ("monky-mango", "monkey-mango"),
    ],
)
def test_a_card_with_its_halves_reversed_gets_the_right_suggestion(table, typed, meant):
    table.start("durian", "Ana, Bo")
    with pytest.raises(CompanionError, match=f"Did you mean '{meant}'"):
        table.tap(typed)
