"""What the `table` fixture tells somebody whose test goes wrong."""

import subprocess
import sys

import pytest

from companion.testing import CompanionError, Summary
from tests.support.tables import durian, monkeyland, played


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


def test_a_reader_that_is_not_fitted_gets_a_warning(table, companion, tmp_path):
    table.start("monkeyland", "Ana", readers="single")
    with pytest.warns(UserWarning, match="no reader at liana-1") as caught:
        table.put("monkey-mango", "liana-1")
        table.put("monkey-banana", "slot")
    assert [warning.filename for warning in caught] == [__file__]
    (script := tmp_path / "a.table").write_text(monkeyland(headings="readers single"))
    status, _, error = companion("run", script)
    assert status == 0 and f"{script}: This table has no reader at liana-6" in error


def test_the_summarys_type_has_exactly_its_keys():
    crocodile = monkeyland(headings="slips 3")
    with played(crocodile) as one, played(durian("press bell\nchoose Bo")) as other:
        first, second = one.summary, other.summary
    assert first.keys() & second.keys() == Summary.__required_keys__
    assert first.keys() ^ second.keys() == Summary.__optional_keys__
    (check,) = Summary.__annotations__["checks"].__args__
    assert second["checks"][0].keys() == check.__required_keys__


TWO_TESTS = """
def test_passes(table):
    table.start("durian", "Cy, Di")
def test_fails(table):
    table.start("durian", "Ana, Bo")
    table.press("bell")
    table.tap("no-triples")
    assert table.summary["over"]
"""


def test_only_a_failing_test_shows_the_transcript(tmp_path):
    (tmp_path / "test_it.py").write_text(TWO_TESTS)
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Durian: Ana, Bo\n  ! Finish the deal first.\n  Ana is dealt a card." in told
    assert "Cy" not in told
