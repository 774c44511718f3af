import csv
import io
import json

import pytest

from companion.core.errors import CompanionError
from companion.files.text import writing
from companion.journal.journal import Journal
from companion.testing import Table
from tests.support.tables import DEALT, played


@pytest.fixture
def history(companion, tmp_path):
    for players in ("=1+1;@x, Σοφία, Cy", "Cy, Bo, Di"):
        script = f"game durian\nplayers {players}\n{DEALT}"
        script += "press bell\nchoose Cy" * ("Σ" in players)
        played(script, Table(data=tmp_path)).close()
    return lambda *arguments: companion("history", "--data", tmp_path, *arguments)


def test_json_lists_matches_oldest_first(history):
    first, second = json.loads(history("--json")[1])
    assert first["scores"] == {"=1+1;@x": 0, "Σοφία": 0, "Cy": 1}
    assert (second["players"], second["over"], second["winners"]) == (["Cy", "Bo", "Di"], False, [])


def test_three_winners_are_listed_with_one_and(companion, tmp_path):
    script = f"game durian\nplayers Ana, Bo, Cy, Di\n{DEALT}tap no-triples\n"
    script += "press bell\nchoose Di\nend-match"
    played(script, Table(data=tmp_path)).close()
    assert "Won by Ana, Bo and Cy." in companion("history", "--data", tmp_path)[1]


def test_names_stay_text_in_csv(history):
    text = history("--csv")[1]
    assert [row["player"] for row in csv.DictReader(io.StringIO(text))][:2] == ["'=1+1;@x", "Σοφία"]


def test_an_inventory_that_was_never_checked_stays_hidden(history):
    assert "1 banana | 2 strawberries" in history(1)[1]
    assert "Di is dealt a card." in history(2)[1]
    assert "banana" not in history(2)[1] + history(2, "--json")[1]


def test_a_forgotten_name_is_gone_from_the_file(history, tmp_path):
    assert any("Σοφία".encode() in file.read_bytes() for file in tmp_path.iterdir())
    assert history("--forget", "ΣΟΦΊΑ")[0] == 0
    assert json.loads(history("--json")[1])[0]["players"] == ["=1+1;@x", "Someone 1", "Cy"]
    assert "Cy rang." in history(1)[1]
    assert not any("Σοφία".encode() in file.read_bytes() for file in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["--forget", "Zed"], "No player is called 'Zed'"), ([7], "There is no match 7")],
)
def test_bad_requests(history, arguments, complaint):
    status, _, error = history(*arguments)
    assert (status, complaint in error) == (2, True)


def test_no_history_is_an_empty_list_and_makes_no_folder(companion, tmp_path):
    assert companion("history", "--json", "--data", tmp_path / "none")[:2] == (0, "[]\n")
    assert not (tmp_path / "none").exists()


def test_no_export_overwrites_the_database(companion, tmp_path):
    database = tmp_path / "companion.sqlite3"
    Journal(tmp_path).close()
    before = database.read_bytes()
    status, _, error = companion("history", "--out", database, "--data", tmp_path)
    assert (status, database.read_bytes()) == (2, before)
    assert "is a database" in error


def test_a_failed_export_keeps_the_earlier_file(tmp_path):
    (tmp_path / "old.csv").write_text("earlier")
    with pytest.raises(CompanionError, match="No space"), writing(tmp_path / "old.csv") as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.csv": "earlier"}
