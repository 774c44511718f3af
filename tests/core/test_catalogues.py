import gettext
import io
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from companion import locale
from companion.core.words import ENGLISH, LANGUAGES, _, ngettext, speaking
from companion.kit.pen import can_print
from tests.support.catalogue import (
    PACKAGE,
    PLURALS,
    Message,
    add,
    extract,
    fault,
    faults,
    path_of,
    read,
    written,
)

BANANAS = Message("", "{count} banana", "{count} bananas")


def test_every_text_is_translated_tidily_and_in_letters_that_the_font_has():
    messages, catalogues = extract(), {code: read(code) for code in LANGUAGES if code != ENGLISH}
    assert len(messages) > 500
    assert "".join(faults(messages, catalogues)) == ""
    for code, translations in catalogues.items():
        assert path_of(code).read_text(encoding="utf-8") == written(code, messages, translations)
        letters = {letter for forms in translations.values() for letter in "".join(forms)}
        english = {letter for message in messages for letter in str(message)}
        assert [letter for letter in letters - english if not can_print(letter)] == []


@pytest.mark.parametrize(
    ("forms", "complaint"),
    [
        ((), "missing"),
        (("{count} a", "{count} b"), "needs 3 forms"),
        (("{count} a", "{count} b", "c"), "needs just the placeholders {count}"),
        (("{count} a", "{count} b", "{cuont} c"), "needs just the placeholders {count}"),
        (("{count} a", "{count} b", "{count c"), "needs just the placeholders {count}"),
        (("{count} a", "{count} b", "<b>{count} c"), "needs just the placeholders {count}"),
    ],
)
def test_a_wrong_translation_is_named(forms, complaint):
    assert fault("ru", BANANAS, forms) == complaint


def test_translations_are_added_by_the_paragraph():
    catalogues = {code: {} for code in PLURALS}
    text = f"# missing\n{BANANAS}\na | b\nc | d\ne ? | f\ng | h | i\n\nNo such text\nx\n"
    assert [*add(text, [BANANAS], catalogues)] == ["# not in the source\nNo such text\n"]
    assert catalogues["fr"] == {BANANAS: ("e\N{NO-BREAK SPACE}?", "f")}


def test_russian_has_three_plural_forms_and_english_comes_back():
    with speaking("ru"):
        said = [ngettext(*BANANAS[1:], n).format(count=n) for n in (1, 3, 11, 21)]
        assert _("") == ""
    assert said == ["1 банан", "3 банана", "11 бананов", "21 банан"]
    assert _("Who rang?") == "Who rang?"


def test_a_checkout_never_uses_a_stale_or_half_written_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    yes = Message("", "Yes")
    for word in ("Ja", "Jo", "Jo"):
        (tmp_path / "de.po").write_text(written("de", [yes], {yes: (word,)}))
        assert locale.catalogue.__wrapped__("de").gettext("Yes") == word
        for kept in tmp_path.glob("*/*.mo") if word == "Jo" else ():
            kept.write_bytes(kept.read_bytes()[:30])


def test_the_wheel_has_the_catalogues_compiled(tmp_path):
    (wheel,) = WheelBuilder(str(PACKAGE.parent)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if name.endswith((".po", ".mo"))}
        assert shipped == {f"companion/locale/{code}.mo" for code in PLURALS}
        german = gettext.GNUTranslations(io.BytesIO(archive.read("companion/locale/de.mo")))
    assert german.gettext("Who rang?") == "Wer hat geläutet?"
