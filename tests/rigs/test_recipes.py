"""The manual's recipes and templates, as a stranger runs them: installed, outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def shell(tmp_path):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(command, typed=""):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            input=typed,
            cwd=tmp_path,
            env={**os.environ, "PATH": path, "PYTHONPATH": ""},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def test_the_package_comes_from_a_wheel(shell):
    assert "site-packages" in shell("python -c 'import companion; print(companion.__file__)'")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_python_block_is_part_of_an_example_or_runs_by_itself(shell, tmp_path, page):
    examples = [file.read_text(encoding="utf-8") for file in ROOT.glob("docs/examples/**/*.py")]
    for block in blocks(page, "python"):
        if not any(block in example for example in examples):
            (tmp_path / "test_it.py").write_text(block)
            shell(f"{'pytest' if 'def test_' in block else 'python'} test_it.py")


def test_the_doors_tests_pass(shell):
    assert "4 passed" in shell("cd docs/examples/reader && pytest")


def test_the_door_opens_from_the_keyboard(shell):
    assert "[GPIO 17 is on]" in shell("companion mock docs/examples/reader/door.py", "friend\n/1\n")


def test_the_context_manager_needs_no_pytest(shell, tmp_path):
    (tmp_path / "it.py").write_text(
        "import sys; sys.modules['pytest'] = None\n"
        + blocks("docs/makers/your-own-reader.md", "python")[-1]
        + "print('pirc522' in sys.modules)"
    )
    assert shell("python it.py") == "False\n"


def test_a_verdict_lights_the_led(shell):
    (command,) = blocks("docs/makers/events.md", "sh")
    assert "[GPIO 18 is on]" in shell(command)


@pytest.mark.parametrize(
    "robot", sorted(ROOT.glob("docs/examples/robots/*/*.py")), ids=lambda p: p.stem
)
def test_a_template_plays_with_no_fault(shell, robot):
    game, copy = robot.parent.name, robot.relative_to(ROOT)
    told = shell(f"companion experiment {game} --robots {copy},{copy} --matches 20")
    assert f"1 {robot.name}" in told and f"{robot.name}:" not in told


def test_the_robot_pages_commands_run(shell):
    shell("cp -r docs/examples/robots/durian class && cp class/always_left.py mine.py")
    commands = "".join(blocks("docs/teachers/your-own-robot.md", "sh")).splitlines()
    short = [re.sub(r"--matches \d+", "--matches 10", command) for command in commands]
    told = "".join(shell(command) for command in short if " play " not in command)
    assert "Won by" in told and "league.html" in told and ".py:" not in told


@pytest.mark.parametrize("lesson", ["rfid", "memory", "probability", "robots"])
def test_a_lessons_pack_is_made(shell, tmp_path, lesson):
    shell(f"companion lesson {lesson} --out pack --language de")
    assert "Hands up" in (tmp_path / "pack/plan.html").read_text(encoding="utf-8")
    for name in ("worksheet.pdf", "answers.pdf"):
        assert b"/Image" in (tmp_path / "pack" / name).read_bytes()


def test_the_robot_lessons_starter_loses_to_the_beginner(shell):
    shell("companion lesson robots --out .")
    told = shell("companion experiment durian --robots mine.py,beginner --matches 200")
    assert float(re.search(r"^1 mine\.py +([\d.]+)%", told, re.MULTILINE)[1]) < 50
