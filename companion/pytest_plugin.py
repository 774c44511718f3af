"""Offers the fixtures of `companion.testing` to every pytest run.

It is installed as the top-level module `pytest_jungle_companion`, and imports the package only
when a fixture is asked for: in somebody's own project, `companion` may be their own module.
"""

import inspect
from collections.abc import Iterator
from importlib import import_module

import pytest


def _lend(name: str, request: pytest.FixtureRequest) -> Iterator[object]:
    fixture = inspect.unwrap(getattr(import_module("companion.testing"), name))
    yield from fixture(*map(request.getfixturevalue, inspect.signature(fixture).parameters))


@pytest.fixture
def table(request: pytest.FixtureRequest) -> Iterator[object]:
    """A Jungle Companion table with mock readers. Begin with `table.start`."""
    yield from _lend("table", request)
