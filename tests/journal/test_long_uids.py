"""Whatever UID a reader gives can be stored, played with, exported and imported."""

import pytest

from companion.journal.journal import Journal
from companion.sensing.uids import parse_uid, typed_uid
from companion.testing import Table
from tests.support.tables import durian, played

EIGHT_BYTES = "E00401503C7A91D2"


@pytest.mark.parametrize(
    "uid", [EIGHT_BYTES, "0102030405", "010203", typed_uid("1234567890123456")]
)
def test_a_tag_travels_to_a_new_card(companion, tmp_path, uid):
    old, new, listed = tmp_path / "old", tmp_path / "new", tmp_path / "tags.csv"
    with Journal(old) as journal:
        journal.assign({"no-bananas": uid})
    assert companion("tags", "export", listed, "--data", old)[::2] == (0, "")
    assert companion("tags", "import", listed, "--data", new)[::2] == (0, "")
    for folder in (old, new):
        with Journal(folder) as journal:
            assert (journal.tags, journal.warnings) == ({uid: "no-bananas"}, ())


def test_a_tag_of_eight_bytes_is_played_with(tmp_path):
    with Journal(tmp_path) as journal:
        journal.assign({"grape1-banana2": EIGHT_BYTES})
    with played(durian(f"tap uid:{EIGHT_BYTES}"), Table(data=tmp_path)) as table:
        assert table.summary["held"] == "grape1-banana2"


@pytest.mark.parametrize("listed", [f"typed:{EIGHT_BYTES}", EIGHT_BYTES, "e0:04:01:50:3c:7a:91:d2"])
def test_sixteen_typed_characters_match_however_they_are_listed(listed):
    assert parse_uid(listed) == typed_uid(EIGHT_BYTES)
