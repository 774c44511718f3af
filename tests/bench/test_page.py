"""The benchmarks write their own tables."""

import pytest

from tests.bench.__main__ import NAMES, PAGE
from tests.bench.figures import Figure, with_table

BEFORE = """\
### `one`

How.

| Old |

### `two`

Why.
"""
TABLE = """\
| Measure | Result | Target |
| --- | --- | --- |
| Taps | 1,200 |  |
| … lost | 1.50 % | ≤ 1: MISSED |
"""
FIGURES = [Figure("Taps", 1200), Figure("  lost", 1.5, "%", at_most=1)]


def test_a_table_replaces_the_old_one_and_leaves_the_words():
    assert with_table(BEFORE, "one", FIGURES) == BEFORE.replace("| Old |\n", TABLE)
    assert with_table(BEFORE, "two", FIGURES) == f"{BEFORE}\n{TABLE}"


@pytest.mark.parametrize("name", NAMES)
def test_each_benchmark_has_its_section(name):
    assert f"### `{name}`" in PAGE.read_text(encoding="utf-8")
