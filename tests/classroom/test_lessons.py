"""The lessons' packs and plans."""

import io
import re
import shlex
import shutil
from itertools import combinations
from pathlib import Path

import pytest

from companion.core.words import LANGUAGES, _, speaking
from companion.journal.journal import Journal
from companion.lessons.pack import all_lessons, pages_of
from companion.lessons.questions import Lines
from companion.screen.app import App
from companion.session.inside.moments import StepThrough
from tests.kit.conftest import Kit
from tests.kit.test_languages import overlap
from tests.session.inside_classroom import Classroom
from tests.support import catalogue

LESSONS = all_lessons()
ON_A_FREE_PORT = "--phones --listen 127.0.0.1:0"
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def plan_of(lesson):
    return " ".join(lesson.plan.read_text(encoding="utf-8").split())


def words_in(pdf):
    return " ".join(" ".join(page.text for page in Kit(pdf).pages).split())


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@each_lesson
def test_a_plan_has_every_pupil_answer_at_least_ten_times(lesson):
    """That the screen asks for so many votes is tested in tests/screen/test_lessons.py."""
    plan = plan_of(lesson)
    lists = re.findall(r"[Ee]verybody answers questions? (\d+(?:(?:,| and) \d+)*)", plan)
    written = sorted(int(number) for each in lists for number in re.findall(r"\d+", each))
    assert written == [*range(1, len(lesson.questions()) + 1)]
    votes = sum(map(int, re.findall(r"until the class has voted (\d+) times", plan)))
    assert len(written) + plan.count("Hands up:") + votes >= 10


@each_lesson
def test_a_plan_fills_its_minutes_and_holds_no_statistics(lesson):
    plan = plan_of(lesson)
    assert f"{sum(map(int, re.findall(r'([0-9]+) min[)]', plan)))} minutes, from age" in plan
    assert not re.search("interval|median|percentile|benchmark", plan)


def test_the_rfid_plans_presses_show_the_readers_taking_turns():
    room = Classroom()
    room.send(StepThrough())
    assert f"Press **Step** {len(room.steps())} times" in plan_of(LESSONS["rfid"])


@pytest.mark.slow
def test_the_buttons_that_plans_name_are_on_the_screen():
    named = {
        name for each in LESSONS.values() for name in re.findall(r"\*\*(.+?)\*\*", plan_of(each))
    }
    assert named and named <= {message.id for message in catalogue.read(catalogue.FOLDER / "de.po")}


@pytest.mark.slow
@each_lesson
def test_a_plans_commands_run_in_its_pack(companion, monkeypatch, lesson):
    """Windows close after one frame, and experiments are short."""
    assert companion("lesson", lesson.name, "--out", ".")[0] == 0
    if Path("mine.py").exists():
        Path("class").mkdir()
        shutil.copy("mine.py", "class/Turbo.py")
    monkeypatch.setattr(App, "step", lambda app, wait: setattr(app, "running", False))
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    commands = re.findall(r"```sh companion (.*?) ```", plan_of(lesson))
    assert len(commands) == plan_of(lesson).count("```sh") > 0
    for command in commands:
        short = f"{command} --matches 6" if re.match("experiment|league", command) else command
        status, out, _error = companion(*shlex.split(short.replace("--phones", ON_A_FREE_PORT)))
        assert status == 0 and ".py:" not in out, command


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@each_lesson
def test_a_worksheet_is_one_sheet_of_paper_and_keeps_the_answers_apart(lesson, language):
    with speaking(language):
        # Letter is the shorter paper.
        files, questions = pages_of(lesson, "letter"), lesson.questions()
    for name, contents in files.items():
        Path(name).write_bytes(contents)
    for page in (page for pdf in Path().glob("*.pdf") for page in Kit(pdf).pages):
        words = [mark for mark in page.marks if mark.kind == "text"]
        assert all(abs(m.x) + m.width / 2 < 92 and abs(m.y) + m.height / 2 < 130 for m in words)
        assert not any(overlap(*pair) for pair in combinations(words, 2)), page.text
        assert language == "en" or " the " not in page.text
    assert len(Kit(Path("worksheet.pdf")).pages) == 2
    empty, solved = words_in(Path("worksheet.pdf")), words_in(Path("answers.pdf"))
    for question in questions:
        assert " ".join(question.text.split()) in empty
        for answer in (" ".join(p.answer.split()) for p in question.parts if isinstance(p, Lines)):
            assert answer in solved and answer not in empty


@pytest.mark.slow
def test_a_pack_follows_the_tables_language(companion, tmp_path):
    with Journal(tmp_path / "companion") as journal:
        journal.remember("language", "ru")
    companion("lesson", "Memory")
    with speaking("ru"):
        assert _("How memory fades") in words_in(Path("lesson-memory/worksheet.pdf"))
        button = f"<strong>{_('Count hands')}</strong> (Count hands)"
    assert button in Path("lesson-memory/plan.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_second_pack_keeps_what_was_written_in_the_starter(companion):
    Path("mine.py").write_text("our work")
    status, out, _error = companion("lesson", "robots", "--out", ".")
    assert (status, Path("mine.py").read_text()) == (0, "our work") and "stays as it is" in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("robot", "robots"),
        ("rfid --paper a3", "paper"),
        ("rfid --language it", "language"),
        ("rfid --out taken", "taken: cannot"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(companion, command, cause):
    Path("taken").touch()
    status, _out, error = companion("lesson", *command.split())
    assert status == 2 and cause in error and not [*Path().glob("lesson-*")]


def test_with_no_name_the_lessons_are_listed(companion):
    listed = re.findall(r"companion lesson (\w+)", companion("lesson")[1])
    assert listed == ["rfid", "memory", "probability", "robots"]
