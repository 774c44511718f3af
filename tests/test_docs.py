"""What the manual shows must work."""

import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion import __version__
from companion.cli import main

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/**/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_readme_test_passes_in_a_strangers_suite(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (tmp_path / "test_it.py").write_text(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1])
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "1 passed" in done.stdout


@pytest.mark.parametrize("script", sorted(ROOT.glob("docs/**/*.table")), ids=lambda path: path.name)
def test_example_scripts_pass(companion, script):
    assert companion("run", script)[0] == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]
    broken = [(t, a) for t, a in targets if not t.exists() or (a and a not in anchors(t))]
    assert broken == []


def test_the_files_and_classes_that_pages_name_exist():
    sources = [
        path
        for top in ("companion", "firmware", "hardware", "tests")
        for path in (ROOT / top).rglob("*.py")
    ]
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    files = set(re.findall(r"`([\w/]+\.py)`", text))
    classes = set(re.findall(r"`((?:[A-Z][a-z]+)+)[`.(]", text))
    assert files and classes
    assert {f for f in files if not any(path.match(f) for path in sources)} == set()
    assert classes - set(re.findall(r"^(?:class )?(\w+)", code, re.MULTILINE)) == set()


def test_the_version_is_printed(capsys):
    main(["--version"])
    assert capsys.readouterr().out == f"Jungle Companion {__version__}\n"


def test_the_wheel_has_its_types_and_the_files_that_hints_name(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    cures = (ROOT / "companion/devices/obstacles.py").read_text(encoding="utf-8")
    named = re.findall(r'shipped\("(.+?)"\)', cures)
    assert named and {f"companion/{name}" for name in ["py.typed", *named]} <= {*names}


def requirements_in(name):
    lines = (ROOT / ".ci" / name).read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("lock", ["lock.txt", "rigs-lock.txt"])
def test_the_lock_files_pin_every_dependency(lock):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [
        Requirement(line) for extra in project["optional-dependencies"].values() for line in extra
    ]
    wanted = [*map(Requirement, project["dependencies"])]
    wanted += extras if lock == "lock.txt" else requirements_in("rigs.txt")
    pins = {pin.name: str(pin.specifier).removeprefix("==") for pin in requirements_in(lock)}
    for each in wanted:
        pin = pins.get(canonicalize_name(each.name))
        assert pin and pin in each.specifier, f"{each} is not locked. Run ./setup.sh lock."
