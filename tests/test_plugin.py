"""Our pytest plugin loads in every project on the computer, so it must harm none."""

import subprocess
import sys

import pytest

from companion import pytest_plugin, testing

OWN_MODULE = "import companion\ndef test_own(): assert companion.MINE\n"
OUR_FIXTURE = "def test_ours(table): assert type(table).__name__ == 'Table'\n"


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
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, *flags, "-m", "pytest", "-q", "-p", "no:hypothesispytest"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in run.stdout, run.stdout + run.stderr


def test_every_public_fixture_is_lent_by_the_plugin():
    def fixtures(module):
        return {name for name, it in vars(module).items() if type(it) is type(testing.table)}

    assert fixtures(pytest_plugin) == fixtures(testing)
