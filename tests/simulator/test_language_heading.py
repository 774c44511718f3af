"""The `language` heading."""

import pytest

from companion.core.errors import CompanionError
from companion.core.sets import Sets
from companion.core.words import _
from companion.journal.journal import Journal
from companion.simulator.scripts.script import parse_script, play
from companion.testing import Table

SCRIPT = "game durian\nplayers Ana, Bo\nlanguage {}\npress undo\npower-cut\npress ok\npress bell\n"


def summary_in(language, **where):
    with Table(**where) as table:
        play(parse_script(SCRIPT.format(language), "script", Sets()), table)
        return table.summary


def test_it_changes_the_notice_and_nothing_else_even_after_a_power_cut():
    english, german = summary_in("en"), summary_in("DE")
    assert english["notice"] == "Finish the deal first."
    assert german == english | {"notice": "Teile erst fertig aus."}


def test_it_leaks_into_no_other_table_and_no_later_match():
    with Table() as french, Table() as plain:
        french.start("durian", "Ana, Bo", language="fr")
        plain.start("durian", "Ana, Bo")
        for table in (french, plain):
            table.press("undo")
        assert french.summary["notice"] == "Il n’y a rien à annuler."
        assert plain.summary["notice"] == _("There is nothing to undo.")
        french.start("durian", "Ana, Bo")
        french.press("undo")
        assert french.summary["notice"] == "There is nothing to undo."


def test_a_script_neither_follows_nor_changes_the_stored_language(tmp_path):
    with Journal(tmp_path) as journal:
        journal.remember("language", "ru")
    assert summary_in("en", data=tmp_path)["notice"] == "Finish the deal first."
    with Journal(tmp_path) as journal:
        assert journal.settings["language"] == "ru"


def test_an_unknown_language_is_refused_with_its_line():
    with pytest.raises(CompanionError, match=r"script:3: .*de or es.*'klingon'"):
        summary_in("klingon")
