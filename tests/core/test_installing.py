import sys

import pytest

from companion.core import installing
from companion.core.installing import extra_command, pip_command


@pytest.fixture
def installed(monkeypatch, tmp_path):
    def install(prefix, python, has_pip):
        monkeypatch.setattr(installing, "_CHECKOUT", tmp_path)
        monkeypatch.setattr(installing, "find_spec", lambda name: has_pip)
        monkeypatch.setattr(sys, "prefix", str(tmp_path / prefix))
        monkeypatch.setattr(sys, "executable", python)

    return install


@pytest.mark.parametrize(
    ("prefix", "python", "has_pip", "command"),
    [
        (".venv", "/a/python", True, "./setup.sh install plots"),
        ("own", "/a/python", True, '/a/python -m pip install "matplotlib>=3.7"'),
        ("own", r"C:\a\python.exe", True, r'C:\a\python.exe -m pip install "matplotlib>=3.7"'),
        (".venv", "/a b/python", False, 'uv pip install --python "/a b/python" "matplotlib>=3.7"'),
    ],
)
def test_an_extra_is_added_in_the_way_that_the_rest_came(
    installed, prefix, python, has_pip, command
):
    installed(prefix, python, has_pip)
    assert extra_command("plots") == command


def test_any_other_package_goes_into_the_python_that_is_running(installed):
    installed(".venv", "/a/python", has_pip=True)
    assert pip_command("--no-deps", "mfrc522") == "/a/python -m pip install --no-deps mfrc522"
