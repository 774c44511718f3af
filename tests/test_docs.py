"""What the manual shows must work."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/**/*.md")])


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
