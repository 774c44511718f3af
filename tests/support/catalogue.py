"""Brings the catalogues up to date, and names their faults: python -m tests.support.catalogue

It is also a pytest plugin, which compiles them before any test runs.
"""

import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from string import Formatter
from tempfile import TemporaryDirectory
from typing import NamedTuple

from babel.messages.extract import extract
from babel.messages.pofile import read_po

from companion.locale.build_hook import compile_catalogues

PACKAGE = Path(__file__).parents[2] / "companion"
FOLDER = PACKAGE / "locale"
# Sorted, with no line numbers, dates or dead entries, so that two changes seldom clash.
EXTRACT = ("extract", "--sort-output", "--no-location")
UPDATE = (
    "update",
    "--no-wrap",
    "--no-fuzzy-matching",
    "--ignore-obsolete",
    "--ignore-pot-creation-date",
)
BREAKING_FRENCH_SPACE = re.compile(" [?!:;»]|« ")


class Marked(NamedTuple):
    singular: str
    plural: str = ""


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # The workers start after their controller.
        compile_catalogues(FOLDER)


def forms(text):
    """Babel gives a tuple where there is a plural, and otherwise a string."""
    return (text,) if isinstance(text, str) else text


def marked_in(source):
    return [Marked(*forms(text)) for _, text, _, _ in extract("python", BytesIO(source))]


def pybabel(*arguments):
    subprocess.run([sys.executable, "-m", "babel.messages.frontend", "-q", *arguments], check=True)


def update(folder):
    with TemporaryDirectory() as scratch:
        template = Path(scratch, "messages.pot")
        pybabel(*EXTRACT, "--output-file", template, PACKAGE)
        for file in folder.glob("*.po"):
            pybabel(*UPDATE, "--locale", file.stem, "--input-file", template, "--output-file", file)


def read(file):
    return read_po(BytesIO(file.read_bytes()), abort_invalid=True)


def blanks(text):
    """The placeholders, and the kit's tags."""
    fields = {"{" + field + "}" for _, field, _, _ in Formatter().parse(text) if field is not None}
    return sorted([*fields, *re.findall(r"</?\w+>", text)])


def fault(catalogue, message):
    translated = forms(message.string)
    count = catalogue.num_plurals if message.pluralizable else 1
    if not any(translated) or message.fuzzy:
        return "missing"
    if len(translated) != count or not all(translated):
        return f"needs {count} forms"
    if str(catalogue.locale) == "fr" and any(map(BREAKING_FRENCH_SPACE.search, translated)):
        return "needs a no-break space before ? ! : ; » and after «"
    allowed = [blanks(english) for english in forms(message.id)]
    try:
        right = all(blanks(form) in allowed for form in translated)
    except ValueError:
        right = False
    return None if right else f"needs just the placeholders {' '.join(allowed[-1])}"


def faults(folder):
    for file in sorted(folder.glob("*.po")):
        catalogue = read(file)
        for message in catalogue:
            if message.id and (what := fault(catalogue, message)):
                yield f"{file.name}:{message.lineno}: {what}: {forms(message.id)[0]}"


if __name__ == "__main__":
    update(FOLDER)
    compile_catalogues(FOLDER)
    if found := [*faults(FOLDER)]:
        sys.exit("\n".join([*found, "To mend these, see Translating in CONTRIBUTING.md."]))
