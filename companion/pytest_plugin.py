"""Offers the fixtures of `companion.testing` to every pytest run.

It is installed as the top-level module `pytest_jungle_companion`, and imports the package only
when a fixture is asked for: in somebody's own project, `companion` may be their own module.
"""

import inspect
import re
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext, suppress
from importlib import import_module
from typing import Any

import pytest

_PI = pytest.StashKey[Any]()
# As a name of its own, so neither `mfrc522` nor `pi-rc522`.
_NAMES_THE_READER = re.compile(rb"(?<![\w./-])(?:rc522\s*[,):]|Rc522\(|[\"']rc522[\"'])")


def _lend(name: str, request: pytest.FixtureRequest) -> Iterator[object]:
    fixture = inspect.unwrap(getattr(import_module("companion.testing"), name))
    yield from fixture(*map(request.getfixturevalue, inspect.signature(fixture).parameters))


@pytest.fixture
def table(request: pytest.FixtureRequest) -> Iterator[object]:
    """A Jungle Companion table with mock readers. Begin with `table.start`."""
    yield from _lend("table", request)


@pytest.fixture
def rc522(request: pytest.FixtureRequest) -> Iterator[object]:
    """A mocked RC522 on a simulated Pi, for your own code. Lay a tag with `rc522.place`."""
    yield from _lend("rc522", request)


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Iterator[None]:
    """A test module that uses the reader is imported on a simulated Pi. No other is touched."""
    with ExitStack() as stack:
        if isinstance(collector, pytest.Module) and _uses_reader(collector):
            with suppress(ImportError):  # The fixture will report it.
                pi = collector.stash[_PI] = import_module("companion.breadboard.pi").Pi()
                stack.enter_context(pi.setting_up())
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    module = item.getparent(pytest.Module)
    with module.stash[_PI].chosen() if module and _PI in module.stash else nullcontext():
        yield


def _uses_reader(module: pytest.Module) -> bool:
    """Perhaps through a conftest.py. A project's own fixture of that name does not count."""
    folders = [each for each in module.path.parents if each.is_relative_to(module.config.rootpath)]
    files = [module.path, *(folder / "conftest.py" for folder in folders)]
    source = b"\n".join(file.read_bytes() for file in files if file.is_file())
    return b"def rc522(" not in source and bool(_NAMES_THE_READER.search(source))
