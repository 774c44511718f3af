"""Every command in a lesson plan runs. Windows close after one frame, and experiments are short."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from companion.screen.app import App
from companion.simulator.scripts.table import Table
from tests.support.tables import durian, played

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ["rfid", "memory", "probability", "robots"])
def test_a_lessons_commands_run(companion, tmp_path, monkeypatch, lesson):
    page = (ROOT / f"docs/teachers/lessons/{lesson}.md").read_text(encoding="utf-8")
    commands = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines()
    assert commands
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(App, "step", lambda app, wait: setattr(app, "running", False))
    played(durian("press bell\nchoose Bo"), Table(data=tmp_path / "companion")).close()
    for command in commands:
        program, *arguments = shlex.split(
            re.sub(r"--matches \d+", "--matches 6", command), comments=True
        )
        assert (program, companion(*arguments)[0]) == ("companion", 0), command
