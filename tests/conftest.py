import gc
import os
import shutil

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

# Slow, and in need of root to install: `./setup.sh rigs` runs them.
collect_ignore = ["rigs"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tests, as CI does")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    gc.freeze()  # Or the garbage collector goes through every test and module, again and again.


def forbid_skipping(report):
    """CI installs all that the tests need, and sets NO_SKIPS: a skip there would hide a hole."""
    if report.skipped and os.environ.get("NO_SKIPS") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"NO_SKIPS is set. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return forbid_skipping((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return forbid_skipping((yield))


@pytest.fixture(scope="session")
def tool():
    """Finds a program by its variable (MPY_CROSS for mpy-cross) or on the PATH, or else skips."""

    def find(name):
        variable = name.upper().replace("-", "_")
        return (
            os.environ.get(variable)
            or shutil.which(name)
            or pytest.skip(f"{name} is not on the PATH, and ${variable} does not name it")
        )

    return find


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own tags, matches or table file."""
    home = tmp_path_factory.getbasetemp() / "home"
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))


@pytest.fixture
def companion(capsys):
    """Runs the command in this process, and gives its status, output and error text."""
    from companion.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return (ended.value.code, *capsys.readouterr())

    return run
