import json
import os
import shutil
import subprocess
import sys

from babel.messages.mofile import write_mo

from tests.support.catalogue import PACKAGE, TEMPLATE, extract, template
from tests.support.tables import monkeyland

PROMPT = """
import json, sys
from tests.support.tables import played
print(json.dumps(played(sys.argv[1]).simulation.session.view.match.prompt.text))
"""


def test_the_catalogue_is_current():
    assert TEMPLATE.read_text(encoding="utf-8") == template(), "python -m tests.support.catalogue"


def test_a_translation_is_picked_up(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "companion", ignore=shutil.ignore_patterns("*.svg"))
    catalogue = extract()
    catalogue["{name}, which monkey likes the {treat}?"].string = "{name}, wer mag die {treat}?"
    catalogue["banana"].string = ("Banane", "Bananen")
    folder = tmp_path / "companion/locale/de/LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "companion.mo").open("wb") as file:
        write_mo(file, catalogue)
    output = subprocess.check_output(
        [sys.executable, "-c", PROMPT, monkeyland("tap token-banana")],
        cwd=tmp_path,
        env=os.environ | {"LANGUAGE": "de", "PYTHONPATH": str(PACKAGE.parent)},
    )
    assert json.loads(output) == "Ana, wer mag die Banane?"
