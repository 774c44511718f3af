"""The kit in the players' language."""

from itertools import combinations

import pytest

from companion.journal.journal import Journal

COVERS = {
    "de": "Hier geht es los",
    "es": "Empieza aquí",
    "fr": "Commence ici",
    "ru": "Начни отсюда",
}


def overlap(one, other):
    across = abs(one.x - other.x) < (one.width + other.width) / 2 - 0.3
    return across and abs(one.y - other.y) < (one.height + other.height) / 2 - 0.3


@pytest.mark.slow
@pytest.mark.parametrize("language", COVERS)
def test_no_words_leave_the_page_or_run_into_others(make_kit, language):
    kit = make_kit("--language", language.upper())
    assert kit.titled(COVERS[language]) == kit.pages[:1]
    for page in kit.pages:
        assert " the " not in page.text
        words = [mark for mark in page.marks if mark.kind == "text"]
        assert all(abs(m.x) + m.width / 2 < 131 and abs(m.y) + m.height / 2 < 99 for m in words)
        assert not any(overlap(*pair) for pair in combinations(words, 2)), page.text


@pytest.mark.slow
def test_the_kit_is_in_the_screens_language_unless_told_otherwise(make_kit, tmp_path):
    with Journal(tmp_path) as journal:
        journal.remember("language", "ru")
    assert make_kit("--game", "durian", "--data", tmp_path).titled(COVERS["ru"])
    assert make_kit("--game", "durian", "--data", tmp_path, "--language", "en").titled("Start here")
