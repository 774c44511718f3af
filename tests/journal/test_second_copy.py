"""The second copy is renewed in the background, and is always a good one."""

import errno
import os
import threading

import pytest

from companion.core.corrections import EndMatch
from companion.journal import archive, second_copy
from companion.journal.database import COPY_NAME, FILE_NAME
from companion.journal.journal import Journal
from tests.support.bit_flips import contents, put_files
from tests.support.kills import kill_at_each_disk_step
from tests.support.matches import random_match, store_matches

TAG = {"no-bananas": "04A1B2C3"}


def in_copy(journal):
    """What the copy alone holds, once any renewal is over."""
    journal._storage._copy.wait()
    alone = {FILE_NAME: (journal.folder / COPY_NAME).read_bytes()}
    return contents(put_files(alone, journal.folder / "alone"))


def test_it_is_renewed_when_tags_or_people_change_a_match_ends_or_the_journal_closes(tmp_path):
    with Journal(tmp_path) as journal:
        journal.assign(TAG)
        assert in_copy(journal) == ({}, TAG, {})
        for _with_new_people in (True, False):
            entry = journal.begin(random_match("durian", 0, 0).header, simulated=True)
            assert [*in_copy(journal)[0]] == [1]
        entry.match.apply(EndMatch())
        journal.save(entry)
        assert in_copy(journal)[0][2][-1] == entry.match.records
        journal.remember("volume", 3)
    assert in_copy(journal)[2] == {"volume": 3}


def test_a_copy_that_is_behind_or_ruined_is_renewed_at_the_start(tmp_path):
    with Journal(tmp_path) as journal:
        journal.assign(TAG)
    (tmp_path / COPY_NAME).write_bytes(b"not a database" * 100)
    with Journal(tmp_path) as journal:
        assert in_copy(journal)[1] == TAG


def test_play_goes_on_in_mid_copy_and_the_copy_has_that_too(tmp_path, monkeypatch):
    in_mid_copy, go_on = threading.Event(), threading.Event()

    def slow_disk(file):
        in_mid_copy.set()
        assert go_on.wait(60)

    monkeypatch.setattr(second_copy, "_PAGES_A_STEP", 4)
    monkeypatch.setattr(os, "fsync", slow_disk)
    with Journal(tmp_path) as journal:
        journal.assign(TAG)
        assert in_mid_copy.wait(60)
        journal.remember("volume", 3)
        assert (journal.failure, journal.unfinished()) == (None, [])
        go_on.set()
        assert in_copy(journal) == ({}, TAG, {"volume": 3})


@pytest.fixture
def fill_the_disk(monkeypatch):
    def refuse(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", refuse)


def test_a_full_disk_leaves_the_earlier_copy_and_gives_a_warning(
    tmp_path, fill_the_disk, monkeypatch
):
    with Journal(tmp_path) as journal:
        journal.assign(TAG)
        earlier = in_copy(journal)
        fill_the_disk()
        store_matches(journal, 1)
        assert in_copy(journal) == earlier
        assert journal.warnings == ("The saved data has no fresh copy (No space left on device).",)
        assert not any(tmp_path.glob("*.part"))
        monkeypatch.undo()
    assert (len(in_copy(journal)[0]), journal.warnings) == (1, ())


def test_a_copy_that_cannot_be_renewed_does_not_keep_a_forgotten_name(tmp_path, fill_the_disk):
    with Journal(tmp_path) as journal:
        store_matches(journal, 1)
    fill_the_disk()
    assert archive.forget(tmp_path, "Ana") == 1
    assert [file for file in tmp_path.iterdir() if b"Ana" in file.read_bytes()] == []


@pytest.mark.slow
def test_a_kill_in_mid_copy_leaves_a_good_one(tmp_path):
    start = tmp_path / "start"
    with Journal(start) as journal:
        store_matches(journal, 2)
    matches, tags_found = contents(start)[0], []
    for folder in kill_at_each_disk_step(start, f"journal.assign({TAG})"):
        (folder / FILE_NAME).unlink()
        in_it, tags, _settings = contents(folder)
        assert in_it == matches
        tags_found.append(tags)
    assert (tags_found[0], tags_found[-1]) == ({}, TAG)
