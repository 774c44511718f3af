"""Rewrites the catalogue of on-screen words: python -m tests.support.catalogue"""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[2] / "companion"
TEMPLATE = PACKAGE / "locale" / "companion.pot"
HEADER = (
    'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
)


def extract():
    catalogue = Catalog()
    # Plural forms first: gettext lets a singular on its own share their entry.
    found = sorted(extract_from_dir(PACKAGE), key=lambda entry: isinstance(entry[2], str))
    for file, _, message, *_ in found:
        catalogue.add(message, locations=[(Path(file).as_posix(), 0)])
    return catalogue


def template():
    file = BytesIO()
    write_po(file, extract(), width=100, omit_header=True, sort_output=True, include_lineno=False)
    return HEADER + file.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    TEMPLATE.write_text(template(), encoding="utf-8", newline="\n")
