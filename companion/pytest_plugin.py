"""Offers the fixtures `table` and `rc522` to every pytest run.

It is installed as the top-level module `pytest_jungle_companion`, and imports the package only
when a fixture is asked for: in somebody's own project, `companion` may be their own module.
"""

import ast
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from companion.breadboard.pi import Pi

_PI: pytest.StashKey["Pi"] = pytest.StashKey()


@pytest.fixture
def table(request: pytest.FixtureRequest) -> Iterator[object]:
    """A Jungle Companion table with mock readers. Begin with `table.start`."""
    from companion.simulator.scripts.table import Table

    with Table() as fresh:
        yield fresh
    # pytest shows this only under a test that failed.
    request.node.add_report_section("teardown", "table transcript", "\n".join(fresh.told))


@pytest.fixture
def rc522() -> Iterator[object]:
    """A mocked RC522 on a simulated Pi, for your own code. Lay a tag with `rc522.place`."""
    from companion.breadboard.rc522 import Rc522

    with Rc522() as reader:
        yield reader


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Iterator[None]:
    """A test module that uses the reader is imported on a simulated Pi. No other is touched."""
    with ExitStack() as stack:
        if isinstance(collector, pytest.Module) and _uses_reader(collector):
            with suppress(ImportError):  # The fixture will report it.
                from companion.breadboard.pi import Pi

                pi = collector.stash[_PI] = Pi()
                stack.enter_context(pi.setting_up())
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    module = item.getparent(pytest.Module)
    with module.stash[_PI].chosen() if module and _PI in module.stash else nullcontext():
        yield


def _uses_reader(module: pytest.Module) -> bool:
    """Whether the module, or a conftest.py above it, asks for our reader.

    pytest knows only after the import, which is too late: by then a program has claimed a real
    Pi's pins, or has found no `RPi.GPIO` and gone on without it.
    """
    folders = [each for each in module.path.parents if each.is_relative_to(module.config.rootpath)]
    files = [module.path, *(folder / "conftest.py" for folder in folders)]
    nodes = [node for file in files if file.is_file() for node in _syntax(file)]
    return any(map(_asks_for_reader, nodes)) and not any(map(_is_own_fixture, nodes))


def _syntax(file: Path) -> Iterator[ast.AST]:
    source = file.read_bytes()
    if b"rc522" in source.lower():  # Parsing every file would slow down every project.
        with suppress(SyntaxError, ValueError):  # pytest will report it.
            yield from ast.walk(ast.parse(source, file))


def _asks_for_reader(node: ast.AST) -> bool:
    match node:
        case ast.arg("rc522"):
            return True
        case ast.Call(ast.Attribute(attr="usefixtures" | "getfixturevalue"), names):
            return any(isinstance(name, ast.Constant) and name.value == "rc522" for name in names)
        case ast.ImportFrom("companion.testing", aliases):
            return any(alias.name == "Rc522" for alias in aliases)
    return False


def _is_own_fixture(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef("rc522") | ast.AsyncFunctionDef("rc522"):
            return True
        case ast.keyword("name", ast.Constant("rc522")):
            return True
    return False
