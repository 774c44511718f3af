"""Our pytest plugin loads in every project on the computer, so it must harm none."""

import subprocess
import sys

import pytest

from companion import pytest_plugin, testing

OWN_MODULE = "import companion\ndef test_own(): assert companion.MINE\n"
OUR_FIXTURE = "def test_ours(table): assert type(table).__name__ == 'Table'\n"


def run_pytest(folder, files, *python_flags):
    for name, text in files.items():
        (folder / name).write_text(text)
    command = [sys.executable, *python_flags, "-m", "pytest", "-q", "-p", "no:hypothesispytest"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return run.stdout + run.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "files"),
    [
        ([], {"companion.py": "MINE = True", "test_it.py": OWN_MODULE}),
        (["-P"], {"companion.py": "MINE = True", "test_it.py": OWN_MODULE}),
        ([], {"test_it.py": OUR_FIXTURE}),
    ],
    ids=["python -m pytest", "plain pytest", "with our fixture"],
)
def test_somebody_elses_project_passes(tmp_path, flags, files):
    told = run_pytest(tmp_path, files, *flags)
    assert "1 passed" in told, told


# Its import never fails, so only the right choice beforehand gives each module the right pins.
PROGRAM = """
try:
    import RPi.GPIO as GPIO
except (ImportError, RuntimeError):
    GPIO = None
ON_THE_MOCK = type(GPIO).__module__.startswith("companion")
"""
ON_THE_MOCK = {
    "parameter": "def test_it(rc522): assert program.ON_THE_MOCK",
    "mark": "@pytest.mark.usefixtures('tmp_path', 'rc522')\n"
    "def test_it(): assert program.ON_THE_MOCK",
    "request": "def test_it(request):\n"
    "    assert request.getfixturevalue('rc522') and program.ON_THE_MOCK",
    "block": "from companion.testing import Rc522\n"
    "def test_it():\n    with Rc522(): assert program.ON_THE_MOCK",
    "imported": "from companion.testing import rc522\n"
    "def test_it(rc522): assert program.ON_THE_MOCK",
}
LEFT_ALONE = {
    "words": "# Not the rc522, then.\n"
    "def test_it(rc522_kind='rc522'): assert not program.ON_THE_MOCK",
    "own": "@pytest.fixture\ndef rc522(): ...\ndef test_it(rc522): assert not program.ON_THE_MOCK",
    "named": "@pytest.fixture(name='rc522')\ndef mine(): ...\n"
    "def test_it(rc522): assert not program.ON_THE_MOCK",
}


@pytest.mark.slow
def test_only_a_module_that_asks_for_our_reader_is_imported_on_the_mock(tmp_path):
    tests = ON_THE_MOCK | LEFT_ALONE
    files = {f"program_{name}.py": PROGRAM for name in tests}
    for name, test in tests.items():
        files[f"test_{name}.py"] = f"import pytest, program_{name} as program\n{test}"
    told = run_pytest(tmp_path, files)
    assert f"{len(tests)} passed" in told, told


def test_a_conftest_may_ask_for_the_reader(tmp_path):
    files = {
        "program.py": PROGRAM,
        "conftest.py": "import pytest\n@pytest.fixture\ndef door(rc522): ...",
        "test_it.py": "import program\ndef test_it(door): assert program.ON_THE_MOCK",
    }
    told = run_pytest(tmp_path, files)
    assert "1 passed" in told, told


def test_a_syntax_error_is_left_for_pytest_to_report(tmp_path):
    told = run_pytest(tmp_path, {"test_it.py": "def test_it(rc522) pass"})
    assert "ERROR collecting test_it.py" in told and "INTERNALERROR" not in told, told


def test_the_plugins_fixtures_are_the_public_ones():
    def fixtures(module):
        return {name for name, it in vars(module).items() if type(it) is type(testing.table)}

    assert fixtures(pytest_plugin) == fixtures(testing)
