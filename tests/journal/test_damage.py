"""Damage is noticed, and made good from the second copy."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from companion.journal import archive, database
from companion.journal.database import COPY_NAME, FILE_NAME
from companion.journal.journal import Journal
from companion.testing import Table
from tests.support.bit_flips import (
    Harm,
    contents,
    family_files,
    flipped,
    harm_from_flip,
    put_files,
    use,
)
from tests.support.matches import store_matches
from tests.support.tables import durian, played

MENDED = Harm(lasting=False, to_the_last_match=False, silent=False, noticed=True)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return family_files(tmp_path_factory.mktemp("family"), power_cut=False)


@pytest.fixture(scope="module")
def sound(files, tmp_path_factory):
    return use(put_files(files, tmp_path_factory.mktemp("sound")))


@pytest.fixture(scope="module")
def before(files, tmp_path_factory):
    return contents(put_files(files, tmp_path_factory.mktemp("before")))


@pytest.fixture
def path(files, tmp_path):
    return put_files(files, tmp_path) / FILE_NAME


def edit(path, statements):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statements)


def start_of(path, name):
    """The place of a table's or an index's first page."""
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
        return (page - 1) * database.pragma(db, "page_size")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_flipped_bit_costs_nothing(files, sound, tmp_path, seed):
    byte = Random(seed).choice([at for at, value in enumerate(files[FILE_NAME]) if value])
    harm = harm_from_flip(files, FILE_NAME, 8 * byte + seed, tmp_path, sound)
    assert harm._replace(noticed=True) == MENDED


@pytest.mark.parametrize(
    ("byte", "bit"), [(0, 0), (18, 1), (63, 0)], ids=["magic", "may not write", "format 3"]
)
def test_a_flipped_bit_in_the_files_header_is_mended(files, sound, tmp_path, byte, bit):
    assert harm_from_flip(files, FILE_NAME, 8 * byte + bit, tmp_path, sound) == MENDED


@pytest.mark.parametrize("number", [0, 1, 7])
def test_another_formats_number_on_our_own_tables_is_damage(path, before, number):
    edit(path, f"PRAGMA user_version = {number}")
    assert contents(path.parent) == before
    with Journal(path.parent) as journal:
        assert journal.warnings[1:] == ("Nothing is lost.",)


def test_the_commands_that_write_tell_of_damage_that_is_found_while_closing(path, companion):
    tags, script = path.with_name("tags.csv"), path.with_name("empty.table")
    tags.write_text("piece,uid\nno-triples,0A0B0C0D\n")
    script.write_text("game durian\nplayers Ana, Bo\n")
    for command in (["tags", "import", tags, "--replace"], ["run", script, "--json"]):
        Journal(path.parent).close()  # It tells what is left to tell.
        edit(path, "UPDATE records SET lines = '' WHERE match = 1")
        assert "set aside" in "".join(companion(*command, "--data", path.parent)[1:])


@pytest.mark.parametrize("name", ["tags", "matches", "matches_index", "records", "totals"])
def test_a_row_that_drops_out_of_its_page_is_brought_back(files, sound, path, name):
    count = start_of(path, name) + 4
    lowest_set_bit = next(bit for bit in range(8) if files[FILE_NAME][count] >> bit & 1)
    assert (
        harm_from_flip(files, FILE_NAME, 8 * count + lowest_set_bit, path.parent, sound) == MENDED
    )


@pytest.mark.parametrize("text", [b'"winners":[', b"04A1B2C3D4E", b"Draw ", b"starter INT"])
def test_another_winner_tag_move_or_column_is_mended(files, sound, tmp_path, text):
    byte = files[FILE_NAME].rindex(text) + len(text)
    assert harm_from_flip(files, FILE_NAME, 8 * byte, tmp_path, sound) == MENDED


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM tags WHERE piece = 'no-bananas'",
        "DELETE FROM settings WHERE key = 'volume'",
        "DELETE FROM matches WHERE id = 5; DELETE FROM records WHERE match = 5",
        "DELETE FROM records WHERE match = 2",
        "UPDATE records SET lines = substr(lines, 1, instr(lines, char(10))) WHERE match = 5",
        "UPDATE matches SET simulated = 0 WHERE id = 2",
        "DROP INDEX matches_index",
    ],
)
def test_what_is_gone_never_spoils_the_copy_and_comes_back(path, before, change):
    edit(path, change)
    damaged = path.read_bytes()
    assert (contents(path.parent), path.read_bytes()) == (before, damaged)
    with Journal(path.parent) as journal:
        journal.assign({"no-bananas": before[1]["no-bananas"]})
    assert journal.warnings[1] == "Nothing is lost."
    Journal(path.parent).close()
    path.unlink()
    assert contents(path.parent) == before


def test_damage_that_is_found_while_closing_is_told_at_the_next_start(path, before):
    edit(path, "UPDATE records SET lines = '' WHERE match = 1")
    with Journal(path.parent) as journal:
        journal.remember("volume", 2)
        assert journal.warnings == ()
    with Journal(path.parent) as journal:
        assert "set aside" in journal.warnings[0]
    with Journal(path.parent) as journal:
        assert journal.warnings == ()
    assert contents(path.parent) == (*before[:2], before[2] | {"volume": 2})


def test_the_commands_that_only_read_say_that_they_used_the_copy(path, companion):
    listed = companion("history", "--data", path.parent)[1]
    edit(path, "UPDATE matches SET result = replace(result, '[', '[1') WHERE id = 2")
    complaint = f"{path} is damaged. Nothing is lost.\n"
    assert companion("history", "--data", path.parent) == (0, listed, complaint)


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_missing_or_empty_file_is_restored(path, before, spoil):
    spoil(path)
    assert contents(path.parent) == before
    with Journal(path.parent) as journal:
        assert "restored from its copy" in journal.warnings[-1]
    (path.parent / COPY_NAME).unlink()
    assert contents(path.parent) == before


def test_what_is_newer_than_the_copy_is_kept(files, path, before):
    with Journal(path.parent) as journal:
        journal.assign({"no-triples": before[1]["no-bananas"]})
        store_matches(journal, 1)
    newer = contents(path.parent)
    put_files({COPY_NAME: files[COPY_NAME]}, path.parent)
    edit(path, "UPDATE tags SET uid = '00' WHERE piece = 'do-nothing'")
    edit(path, "UPDATE matches SET seed = 1 WHERE id = 2")
    assert contents(path.parent) == newer


def test_a_match_that_the_copy_lacks_is_named_when_it_is_lost(tmp_path):
    family_files(tmp_path, power_cut=True)
    edit(tmp_path / FILE_NAME, "UPDATE records SET lines = '' WHERE match = 5")
    with Journal(tmp_path) as journal:
        assert journal.latest(simulated=True) is None
        assert journal.warnings[-1] == "Match 5 is damaged and cannot be continued."
    assert [*contents(tmp_path)[0]] == [1, 2, 3, 4]


def test_two_damaged_files_make_one_sound_one(path, before):
    edit(path, "UPDATE records SET lines = '' WHERE match = 1")
    edit(path.parent / COPY_NAME, "UPDATE records SET lines = '' WHERE match = 2")
    assert contents(path.parent) == before


def test_with_no_copy_damage_costs_only_its_own_row(path, before):
    (path.parent / COPY_NAME).unlink()
    edit(path, "UPDATE tags SET uid = '04' WHERE piece = 'no-bananas'")
    with Journal(path.parent) as journal:
        assert "could not be restored" in journal.warnings[1]
        assert "no-bananas" in journal.warnings[2]
    matches, tags, _settings = contents(path.parent)
    assert (matches, before[1].keys() - tags.keys()) == (before[0], {"no-bananas"})


def test_a_name_is_forgotten_in_every_file_though_one_is_damaged(files, path, companion):
    for _ in range(2):
        Journal(path.parent).close()
        path.write_bytes(flipped(path.read_bytes(), 0))
    (path.parent / f"{COPY_NAME}.part").write_bytes(files[COPY_NAME])
    assert companion("history", "--forget", "Anna", "--data", path.parent)[0] == 2
    assert len([*path.parent.glob("companion-damaged-*")]) == 2
    assert archive.forget(path.parent, "Ana") == 5
    assert [file for file in path.parent.iterdir() if b"Ana" in file.read_bytes()] == []
    path.unlink()
    assert archive.load(path.parent, 1).match.header.names[0] == "Someone 1"


def test_a_name_that_only_a_damaged_file_holds_can_be_forgotten(files, tmp_path):
    put_files({FILE_NAME: flipped(files[FILE_NAME], 0)}, tmp_path)
    assert archive.forget(tmp_path, "Ana") == 0
    assert [file for file in tmp_path.iterdir() if b"Ana" in file.read_bytes()] == []


def test_the_live_match_survives_damage_that_a_setting_meets_first(tmp_path):
    with played(durian(), Table(data=tmp_path)) as table:
        (tmp_path / database.FILE_NAME).write_bytes(b"not a database" * 100)
        table.simulation.session.journal.remember("volume", 3)
        assert len(archive.load(tmp_path, 1).match.records) == 3
        table.tap("grape1-banana2")
    assert len(archive.load(tmp_path, 1).match.records) == 4


@pytest.mark.parametrize("delete", [lambda path: path.unlink(), lambda p: shutil.rmtree(p.parent)])
def test_a_database_deleted_in_mid_match_is_made_again_whole(before, path, delete):
    with played(durian(), Table(data=path.parent)) as table:
        delete(path)
        table.tap("grape1-banana2")
        assert table.summary["warnings"] == []
    matches, *others = contents(path.parent)
    assert len(matches.pop(6)[-1]) == 4
    assert (matches, *others) == before


def test_a_backup_put_back_in_mid_match_keeps_its_matches_and_gains_ours(files, before, tmp_path):
    with played(durian(), Table(data=tmp_path)) as table:
        (tmp_path / "backup").write_bytes(files[FILE_NAME])
        (tmp_path / "backup").replace(tmp_path / FILE_NAME)
        table.tap("grape1-banana2")
    matches = contents(tmp_path)[0]
    assert len(matches.pop(6)[-1]) == 4
    assert matches == before[0]


def test_a_locked_database_is_waited_for_only_once(path):
    with Journal(path.parent) as journal, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        waits = []
        for volume in (1, 2, 4):
            journal.remember("volume", volume)
            waits += journal._storage._db.execute("PRAGMA busy_timeout").fetchone()
        assert (waits, journal.failure) == ([250, 0, 0], "database is locked")
        other.rollback()
        journal.retry()
        assert other.execute("SELECT value FROM settings WHERE key = 'volume'").fetchone() == ("4",)


def test_a_listing_that_is_half_read_does_not_hold_up_play(path):
    with archive.Archive(path.parent) as stored, Journal(path.parent) as journal:
        listing = stored.outcomes(newest_first=True)
        assert next(listing).id == 5
        journal.remember("volume", 1)
        assert journal.failure is None


def test_any_match_can_be_loaded_by_its_id(path):
    with Journal(path.parent) as journal:
        assert (journal.load(2).id, journal.load(9)) == (2, None)
