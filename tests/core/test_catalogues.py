import gettext
import io
import shutil
import zipfile
from itertools import combinations
from pathlib import Path

import pytest
from babel.messages import Catalog, Message
from hatchling.builders.wheel import WheelBuilder

from companion.core.words import ENGLISH, LANGUAGES, _, ngettext, speaking
from companion.kit.pen import can_print
from companion.locale.build_hook import compile_catalogues
from tests.support.catalogue import FOLDER, PACKAGE, fault, faults, forms, read, update

BANANAS = ("{count} banana", "{count} bananas")
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]


def test_every_text_is_translated_tidily(tmp_path):
    copies = [shutil.copy(FOLDER / f"{code}.po", tmp_path) for code in TRANSLATED]
    update(tmp_path)
    assert [*faults(tmp_path)] == []
    for copy in map(Path, copies):
        tidy = copy.read_text(encoding="utf-8") == (FOLDER / copy.name).read_text(encoding="utf-8")
        assert tidy, "Run python -m tests.support.catalogue"


def test_no_sentence_is_in_another_catalogue_s_language():
    sentences = [
        {each.string for each in read(FOLDER / f"{code}.po") if len(each.string) > 25}
        for code in TRANSLATED
    ]
    assert [text for one, other in combinations(sentences, 2) for text in one & other] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_uses_only_letters_that_the_font_has(code):
    messages = [message for message in read(FOLDER / f"{code}.po") if message.id]
    assert len(messages) > 500
    letters = {letter for message in messages for letter in "".join(forms(message.string))}
    english = {letter for message in messages for letter in "".join(forms(message.id))}
    assert [letter for letter in letters - english if not can_print(letter)] == []


@pytest.mark.parametrize(
    ("translated", "complaint"),
    [
        ((), "missing"),
        (("{count} a", "{count} b"), "needs 3 forms"),
        (("{count} a", "{count} b", "c"), "needs just the placeholders {count}"),
        (("{count} a", "{count} b", "{cuont} c"), "needs just the placeholders {count}"),
        (("{count} a", "{count} b", "{count c"), "needs just the placeholders {count}"),
        (("{count} a", "{count} b", "<b>{count} c"), "needs just the placeholders {count}"),
    ],
)
def test_a_wrong_translation_is_named(translated, complaint):
    assert fault(Catalog("ru"), Message(BANANAS, translated)) == complaint


def test_a_french_line_never_starts_with_a_question_mark():
    assert "no-break space" in fault(Catalog("fr"), Message("Who?", "Qui ?"))
    assert fault(Catalog("fr"), Message("Who?", "Qui\N{NO-BREAK SPACE}?")) is None


def test_russian_has_three_plural_forms_and_english_comes_back():
    with speaking("ru"):
        said = [ngettext(*BANANAS, n).format(count=n) for n in (1, 3, 11, 21)]
        assert _("") == ""
    assert said == ["1 банан", "3 банана", "11 бананов", "21 банан"]
    assert _("Who rang?") == "Who rang?"


def test_a_stale_or_half_written_catalogue_is_compiled_again(tmp_path):
    compiled = tmp_path / "de.mo"

    def compiled_word():
        compile_catalogues(tmp_path)
        return gettext.GNUTranslations(io.BytesIO(compiled.read_bytes())).gettext("Yes")

    for word in ("Ja", "Jo"):
        (tmp_path / "de.po").write_text(f'msgid "Yes"\nmsgstr "{word}"\n')
        assert compiled_word() == word
    compiled.write_bytes(compiled.read_bytes()[:30])
    assert compiled_word() == "Jo"


def test_the_wheel_has_the_catalogues_compiled(tmp_path):
    (wheel,) = WheelBuilder(str(PACKAGE.parent)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if name.endswith((".po", ".mo"))}
        assert shipped == {f"companion/locale/{code}.mo" for code in TRANSLATED}
        german = gettext.GNUTranslations(io.BytesIO(archive.read("companion/locale/de.mo")))
    assert german.gettext("Who rang?") == "Wer hat geläutet?"
