import gc
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from weakref import WeakSet

import pytest

from companion.core.errors import CompanionError
from companion.core.registry import GAMES
from companion.journal import archive, database, listing, people
from companion.journal.journal import Journal
from companion.testing import Table
from tests.support.kills import kill_during_match
from tests.support.matches import store_matches
from tests.support.tables import DEALT, durian, monkeyland, played

ORDER = "tap grape1-banana2\npress left\n"


def stored_records(folder):
    return archive.load(folder, archive.outcomes(folder)[-1].id).match.records


def test_a_view_is_published_only_once_its_action_is_on_disk(tmp_path):
    with played(durian(), Table(data=tmp_path)) as table:
        seen = []
        table.simulation.session.on_view(
            lambda view: seen.append((view.match.records, len(stored_records(tmp_path))))
        )
        table.tap("grape1-banana2")
        table.press("left")
        table.press("undo")
    assert sorted(set(seen)) == [(4, 4), (5, 5), (6, 6)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_nothing_that_was_shown(tmp_path, seed):
    shown, stored = kill_during_match(tmp_path, Random(seed))
    assert stored[: len(shown)] == shown


@pytest.mark.parametrize(
    "script",
    [
        durian(f"{ORDER}tap do-nothing", "clock off"),
        durian("press bell"),
        monkeyland("put monkey-grape on liana-7", "tokens screen"),
    ],
)
def test_a_power_cut_changes_nothing_but_the_pause(tmp_path, script):
    with played(script, Table(data=tmp_path)) as table:
        before = table.summary
        table.power_cut()
        assert table.summary == before | {"waiting_for": "resume"}
        table.press("ok")
        assert table.summary == before


def test_play_goes_on_with_a_full_disk_and_catches_up_afterwards(tmp_path):
    with played(durian(), Table(data=tmp_path)) as table:
        journal = table.simulation.session.journal
        journal._storage._db.execute("PRAGMA max_page_count = 1")
        journal.remember("ballast", "x" * 100_000)
        table.tap("grape1-banana2")
        assert table.summary["held"] == "grape1-banana2"
        assert "disk is full" in table.summary["warnings"][0]
        assert len(stored_records(tmp_path)) == 3
        journal._storage._db.execute("PRAGMA max_page_count = 100000")
        table.wait(11)
        assert table.summary["warnings"] == []
    assert len(stored_records(tmp_path)) == 4


def test_a_read_only_database_still_gives_its_tags(tmp_path, monkeypatch):
    with Journal(tmp_path) as journal:
        journal.assign({"no-bananas": "04A1B2C3"})
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **how: connect(f"file:{path}?mode=ro", uri=True, **how)
    )
    with played(durian(ORDER), Table(data=tmp_path)) as table:
        assert table.simulation.session.journal.tags == {"04A1B2C3": "no-bananas"}
        assert "readonly" in table.summary["warnings"][0]
        assert table.summary["orders"] == [["grape", 1]]


def test_play_goes_on_where_the_folder_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with played(durian(ORDER), Table(data=tmp_path / "file" / "data")) as table:
        assert "Not saving" in table.summary["warnings"][0]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data[:-4096] + b"\xff" * 4096,
        lambda data: data[:68] + b"else" + data[72:],
    ],
)
def test_a_damaged_database_is_set_aside_and_never_overwritten(tmp_path, spoil):
    path, spoilt = tmp_path / database.FILE_NAME, []
    played(durian(), Table(data=tmp_path)).close()
    for _ in range(2):
        spoilt.append(spoil(path.read_bytes()))
        path.write_bytes(spoilt[-1])
        with played(durian(ORDER), Table(data=tmp_path)) as table:
            assert "set aside" in table.summary["warnings"][0]
        assert len(stored_records(tmp_path)) == 5
    aside = sorted(tmp_path.glob("companion-damaged-*"))
    assert [file.stat().st_size for file in aside] == [len(data) for data in spoilt]


def test_a_match_of_a_game_that_is_not_installed_waits_for_it(tmp_path, monkeypatch, companion):
    for script in (monkeyland(), durian()):
        played(script, Table(data=tmp_path)).close()
    with monkeypatch.context() as without:
        without.delitem(GAMES, "durian")
        with Journal(tmp_path) as journal:
            assert (journal.latest(simulated=True), journal.warnings) == (None, ())
            assert [found.id for found in journal.unfinished()] == [1]
        status, listed, complaint = companion("history", "--data", tmp_path)
        assert (status, len(listed.splitlines())) == (0, 1)
        assert complaint == "Match 2 is of the game 'durian', which is not installed.\n"
        assert archive.forget(tmp_path, "Ana") == 2
    assert archive.load(tmp_path, 2).match.header.names == ("Someone 1", "Bo", "Cy")


def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / database.FILE_NAME
    with closing(database.connect(tmp_path)) as db:
        db.executescript("PRAGMA user_version = 3; CREATE TABLE stickers (name)")
    before = path.read_bytes()
    for use in (Journal, archive.outcomes):
        with pytest.raises(CompanionError, match="newer"):
            use(tmp_path)
    assert path.read_bytes() == before


def test_a_second_copy_says_so_but_may_read(tmp_path):
    with played(durian(), Table(data=tmp_path)):
        with pytest.raises(CompanionError, match="Another copy"):
            Journal(tmp_path)
        assert len(archive.outcomes(tmp_path)) == 1
    Journal(tmp_path).close()


def test_a_real_table_is_not_offered_a_simulated_match(tmp_path):
    played(durian(), Table(data=tmp_path)).close()
    with Journal(tmp_path) as journal:
        assert journal.latest(simulated=False) is None


def test_a_commit_waits_for_the_disk_and_a_deletion_is_overwritten(tmp_path):
    """No test can cut the power, so this one asks SQLite what it will do."""
    extra = 3
    with Journal(tmp_path) as journal:
        assert journal._storage._db.execute("PRAGMA synchronous").fetchone() == (extra,)
        assert journal._storage._db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        assert journal._storage._db.execute("PRAGMA secure_delete").fetchone() == (1,)


def test_tags_and_settings_that_could_not_be_saved_are_saved_later(tmp_path):
    with Journal(tmp_path) as journal:
        journal.assign({"no-bananas": "04A1B2C3", "do-nothing": "04000001"})
        journal._storage._db.execute("PRAGMA query_only = ON")
        journal.assign({"no-triples": "04A1B2C3", "do-nothing": None})
        journal.remember("volume", 3)
        assert "readonly" in journal.failure
        journal._storage._db.execute("PRAGMA query_only = OFF")
        journal.retry()
        assert journal.failure is None
    assert archive.tags(tmp_path) == {"no-triples": "04A1B2C3"}
    with Journal(tmp_path) as journal:
        assert journal.settings == {"volume": 3}


def test_damage_during_play_loses_no_tag_no_setting_and_none_of_the_match(tmp_path):
    with Journal(tmp_path) as journal:
        journal.assign({"no-bananas": "04A1B2C3"})
        journal.remember("volume", 3)
    with played(durian(), Table(data=tmp_path)) as table:
        (tmp_path / database.FILE_NAME).write_bytes(b"not a database" * 100)
        table.tap("grape1-banana2")
        assert "companion-damaged-1.sqlite3" in table.summary["warnings"][0]
    assert len(stored_records(tmp_path)) == 4
    with Journal(tmp_path) as journal:
        assert (journal.tags, journal.settings) == ({"04A1B2C3": "no-bananas"}, {"volume": 3})


@pytest.mark.parametrize("read_only", ["OFF", "ON"])
def test_a_rematch_that_is_undone_is_not_kept(tmp_path, read_only):
    alarm = "press bell\nchoose Ana\npress ok\n"
    script = durian(f"{alarm}{DEALT}" * 3 + f"{alarm}tap no-bananas\npress undo")
    with played(script, Table(data=tmp_path)) as table:
        db = table.simulation.session.journal._storage._db
        assert len(archive.outcomes(tmp_path)) == 2
        db.execute(f"PRAGMA query_only = {read_only}")
        table.press("undo")
        db.execute("PRAGMA query_only = OFF")
        table.wait(11)
        assert [found.scores for found in archive.outcomes(tmp_path)] == [[6, 0, 0]]
        assert db.execute("SELECT DISTINCT match FROM records").fetchall() == [(1,)]


def test_a_rollback_file_is_set_aside_with_its_database(tmp_path):
    for ending in ("", "-journal"):
        (tmp_path / f"{database.FILE_NAME}{ending}").touch()
    aside = database.set_aside(tmp_path / database.FILE_NAME, "damaged")
    assert sorted(tmp_path.iterdir()) == [aside, Path(f"{aside}-journal")]


def test_a_name_is_forgotten_only_while_nobody_plays(tmp_path):
    with played(durian(), Table(data=tmp_path)), pytest.raises(CompanionError, match="Another"):
        archive.forget(tmp_path, "Bo")
    assert archive.forget(tmp_path, "Bo") == 1
    (outcome,) = archive.outcomes(tmp_path)
    assert outcome.header.names == ("Ana", "Someone 1", "Cy")
    assert archive.load(tmp_path, outcome.id).started == outcome.started


def test_a_new_tag_leaves_the_others_alone():
    with Journal() as journal:
        journal.assign({"no-bananas": "04000001"})
        journal.assign({"no-triples": "04000002"})
        assert journal.tags == {"04000001": "no-bananas", "04000002": "no-triples"}


def test_searching_again_and_again_keeps_only_the_last_reading_of_the_people(monkeypatch):
    readings, read = WeakSet(), people.read

    def noted(db):
        readings.add(found := read(db))
        return found

    with Journal() as journal:
        store_matches(journal, 2)
        monkeypatch.setattr(people, "read", noted)
        assert [len(journal.look(listing.every_match)) for _ in range(5)] == [2] * 5
    gc.collect()
    assert len(readings) == 1
