"""Damage costs what it touches, and no more."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from companion.journal import archive, database
from companion.journal.journal import Journal
from companion.journal.pages import PAGE_SIZE
from companion.testing import Table
from tests.support.bit_flips import contents, family_database, loss_from_flip
from tests.support.tables import durian, played


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    folder = tmp_path_factory.mktemp("family")
    return family_database(folder, 2), contents(folder)


@pytest.fixture
def path(family, tmp_path):
    (tmp_path / database.FILE_NAME).write_bytes(family[0])
    return tmp_path / database.FILE_NAME


def edit(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize("seed", range(8))
def test_a_flipped_bit_costs_one_match_or_tag_at_most(family, tmp_path, seed):
    data, before = family
    byte = Random(seed).choice([at for at, value in enumerate(data) if value])
    loss = loss_from_flip(data, 8 * byte + seed, tmp_path / "data", before)
    assert loss.matches + loss.tags <= 1


@pytest.mark.parametrize(
    ("byte", "bit"),
    [(0, 0), (18, 1), (63, 1), (PAGE_SIZE, 3), (PAGE_SIZE + 4, 5)],
    ids=["magic", "may not write", "format 3", "kind of the tags' page", "count of tags"],
)
def test_a_flipped_bit_in_a_header_costs_nothing(family, tmp_path, byte, bit):
    assert loss_from_flip(family[0], 8 * byte + bit, tmp_path / "data", family[1]) == (0, 0, True)


def test_rows_longer_than_a_page_are_rescued(path):
    with Journal(path.parent) as journal:
        journal.remember("long", [*range(5000)])
    path.write_bytes(b"?" + path.read_bytes()[1:])
    with Journal(path.parent) as journal:
        assert journal.settings["long"] == [*range(5000)]


def test_a_bad_setting_or_tag_costs_that_row_and_is_named_once(path):
    edit(path, "UPDATE settings SET value = '{' WHERE key = 'volume'")
    edit(path, "UPDATE tags SET uid = 'O4' WHERE piece = 'no-bananas'")
    with Journal(path.parent) as journal:
        assert ([*journal.settings], len(journal.tags)) == (
            ["players"],
            len(archive.tags(path.parent)),
        )
        assert "no-bananas" in journal.warnings[0] and "volume" in journal.warnings[1]
    with Journal(path.parent) as journal:
        assert journal.warnings == () and "no-triples" in journal.tags.values()
    assert not any(path.parent.glob("companion-damaged-*"))


def test_a_bad_header_costs_that_match_and_its_names_can_be_forgotten(path, companion):
    edit(path, "UPDATE matches SET header = replace(header, 'durian', 'durion') WHERE id = 2")
    status, listed, complaint = companion("history", "--data", path.parent)
    assert (status, [line[0] for line in listed.splitlines()]) == (0, ["1", "3"])
    assert complaint == "Match 2 is damaged and cannot be read.\n"
    assert archive.forget(path.parent, "Ana") == 3
    assert b'"Ana"' not in path.read_bytes()


def test_the_live_match_survives_damage_that_a_setting_meets_first(tmp_path):
    with played(durian(), Table(data=tmp_path)) as table:
        (tmp_path / database.FILE_NAME).write_bytes(b"not a database" * 100)
        table.simulation.session.journal.remember("volume", 3)
        assert len(archive.load(tmp_path, 1).match.records) == 3
        table.tap("grape1-banana2")
    assert len(archive.load(tmp_path, 1).match.records) == 4


@pytest.mark.parametrize("delete", [lambda path: path.unlink(), lambda p: shutil.rmtree(p.parent)])
def test_a_database_deleted_in_mid_match_is_made_again_whole(family, path, delete):
    with played(durian(), Table(data=path.parent)) as table:
        delete(path)
        table.tap("grape1-banana2")
        assert table.summary["warnings"] == []
    matches, tags = contents(path.parent)
    assert (matches > family[1][0], tags) == (True, family[1][1])
    assert len(archive.load(path.parent, 4).match.records) == 4


def test_a_backup_put_back_in_mid_match_keeps_its_matches_and_gains_ours(family, tmp_path):
    with played(durian(), Table(data=tmp_path)) as table:
        (tmp_path / "backup").write_bytes(family[0])
        (tmp_path / "backup").replace(tmp_path / database.FILE_NAME)
        table.tap("grape1-banana2")
    assert contents(tmp_path)[0] > family[1][0]
    assert len(archive.load(tmp_path, 4).match.records) == 4


def test_a_locked_database_is_waited_for_only_once(path):
    with Journal(path.parent) as journal, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        waits = []
        for volume in (1, 2, 4):
            journal.remember("volume", volume)
            waits += journal._db.execute("PRAGMA busy_timeout").fetchone()
        assert (waits, journal.failure) == ([250, 0, 0], "database is locked")
        other.rollback()
        journal.retry()
        assert other.execute("SELECT value FROM settings WHERE key = 'volume'").fetchone() == ("4",)


def test_a_listing_that_is_half_read_does_not_hold_up_play(path):
    with archive.Archive(path.parent) as stored, Journal(path.parent) as journal:
        listing = stored.outcomes(newest_first=True)
        assert next(listing).id == 3
        journal.remember("volume", 1)
        assert journal.failure is None


def test_any_match_can_be_loaded_by_its_id(path):
    with Journal(path.parent) as journal:
        assert (journal.load(2).id, journal.load(9)) == (2, None)
