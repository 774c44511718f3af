"""Brings the catalogues up to date with the source: python -m tests.support.catalogue [--add]

It names what is missing or wrong. With --add it first takes translations from standard input, in
paragraphs of five lines: English, as it was named, then German, Spanish, French and Russian.
"""

import ast
import re
import sys
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[2] / "companion"
PLURALS = {
    "de": (2, "(n != 1)"),
    "es": (2, "(n != 1)"),
    "fr": (2, "(n > 1)"),
    "ru": (3, "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2)"),
}
HEADER = r"""# Model-translated. No native speaker has checked it.
msgid ""
msgstr ""
"Language: {}\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals={}; plural={};\n"

"""
BETWEEN_FORMS = " | "


class Message(NamedTuple):
    context: str
    singular: str
    plural: str = ""

    def __str__(self):
        context = f"[{self.context}] " if self.context else ""
        return context + BETWEEN_FORMS.join(filter(None, self[1:]))


def marked_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            words = [arg.value if isinstance(arg, ast.Constant) else None for arg in node.args]
            match node.func.id, words:
                case "_" | "N_", [str(text)]:
                    yield Message("", text)
                case "ngettext", [str(singular), str(plural), _]:
                    yield Message("", singular, plural)
                case "pgettext", [str(context), str(text)]:
                    yield Message(context, text)


def extract():
    sources = (file.read_bytes() for file in PACKAGE.rglob("*.py"))
    found = {m for source in sources if b"core.words" in source for m in marked_in(source)}
    # Sorted, a plural comes last, and its entry serves the same singular on its own.
    return [*{message[:2]: message for message in sorted(found)}.values()]


def path_of(code):
    return PACKAGE / "locale" / f"{code}.po"


def read(code):
    """Each message's forms in that language."""
    found = {}
    for entry in read_po(BytesIO(path_of(code).read_bytes()), abort_invalid=True):
        if entry.pluralizable:
            found[Message(entry.context or "", *entry.id)] = tuple(entry.string)
        elif entry.id:
            found[Message(entry.context or "", entry.id)] = (entry.string,)
    return found


def written(code, messages, translations):
    """Sorted, with no locations and no dead entries, so that two changes seldom clash."""
    header, file = HEADER.format(code, *PLURALS[code]), BytesIO()
    entries = read_po(BytesIO(header.encode()))
    for message in filter(translations.get, messages):
        forms = translations[message]
        key, value = (message[1:], forms) if message.plural else (message.singular, forms[0])
        entries.add(key, value, context=message.context or None).flags.clear()
    write_po(file, entries, width=0, omit_header=True)
    return header + file.getvalue().decode().rstrip() + "\n"


def blanks(text):
    """The placeholders, and the kit's tags."""
    fields = {"{" + field + "}" for _, field, _, _ in Formatter().parse(text) if field is not None}
    return sorted([*fields, *re.findall(r"</?\w+>", text)])


def fault(code, message, forms):
    count = PLURALS[code][0] if message.plural else 1
    if not any(forms):
        return "missing"
    if len(forms) != count or not all(forms):
        return f"needs {count} forms"
    allowed = [blanks(english) for english in message[1:] if english]
    try:
        right = all(blanks(form) in allowed for form in forms)
    except ValueError:
        right = False
    return None if right else f"needs just the placeholders {' '.join(allowed[-1])}"


def faults(messages, catalogues):
    for message in messages:
        wrong = {}
        for code, translations in catalogues.items():
            if what := fault(code, message, translations.get(message, ())):
                wrong.setdefault(what, []).append(code)
        if wrong:
            notes = (f"{what} in {', '.join(codes)}" for what, codes in wrong.items())
            yield f"# {'; '.join(notes)}\n{message}\n"


def add(text, messages, catalogues):
    """Yields a complaint about each paragraph that cannot be used."""
    by_name = {str(message).strip(): message for message in messages}
    text = re.sub(r"(?m)^# .*\n", "", text)
    for paragraph in filter(None, re.split(r"\n\s*\n", text.strip())):
        english, *lines = map(str.strip, paragraph.splitlines())
        if (message := by_name.get(english)) is None:
            yield f"# not in the source\n{english}\n"
        elif len(lines) != len(catalogues):
            yield f"# needs a line for each of {', '.join(catalogues)}\n{english}\n"
        else:
            for code, line in zip(catalogues, lines, strict=True):
                forms = line.split(BETWEEN_FORMS) if message.plural else [line]
                catalogues[code][message] = tuple(map(_french, forms) if code == "fr" else forms)


def _french(text):
    """Its spaces before signs and inside quotation marks must not end a line."""
    return re.sub(r" (?=[?!:;»])|(?<=«) ", "\N{NO-BREAK SPACE}", text)


def main(arguments):
    messages, catalogues = extract(), {code: read(code) for code in PLURALS}
    complaints = [*add(sys.stdin.read(), messages, catalogues)] if "--add" in arguments else []
    complaints += faults(messages, catalogues)
    for code, translations in catalogues.items():
        text = written(code, messages, translations)
        path_of(code).write_text(text, encoding="utf-8", newline="\n")
    if complaints:
        sys.exit("\n".join([*complaints, "# To mend these, see Translating in CONTRIBUTING.md."]))


if __name__ == "__main__":
    main(sys.argv[1:])
