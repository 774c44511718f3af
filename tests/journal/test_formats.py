"""Every released format opens whole. A sample of each lies beside this file.

Until format 2 is released, its sample is made again after a change to the tables: open a copy of
format-1-latecomers.sqlite3 with `Journal`, and keep the result. A released sample never changes.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.journal import archive, database
from companion.journal.database import FILE_NAME
from companion.journal.journal import Journal
from companion.sensing.uids import typed_uid
from tests.support.bit_flips import contents, flipped, put_files
from tests.support.kills import kill_at_each_disk_step

LATECOMERS = "format-1-latecomers"
OMA, ROBO = Player("Oma", "sloth", person="match-1-2"), Player("Robo", "tiger", "fair")


def sample(name):
    return Path(__file__).with_name(f"{name}.sqlite3").read_bytes()


@pytest.fixture
def folder(tmp_path):
    return put_files({FILE_NAME: sample(LATECOMERS)}, tmp_path / "data")


def edit(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute(statement)


def test_the_first_format_opens_whole(tmp_path):
    put_files({FILE_NAME: sample("format-1")}, tmp_path)
    outcomes = archive.outcomes(tmp_path)
    assert [(found.header.names, found.scores, found.winners) for found in outcomes] == [
        (("Ана", "Bo"), [0, 18], [1]),
        (("Ana", "Bo", "Cy"), [6, 4, 0], []),
        (("Di", "Robo"), [0, 0], []),
    ]
    header = outcomes[-1].header
    assert (header.seed, header.lesson) == (2**100, True)
    assert [player.robot for player in header.players] == ["", "sharp"]
    matches = [archive.load(tmp_path, found.id).match for found in outcomes]
    assert [list(match.state.scores) for match in matches] == [found.scores for found in outcomes]
    kinds = {type(record.action) for match in matches for record in match.records}
    assert {kind.__name__ for kind in kinds} == {
        *("Undo", "Perch", "Begin", "TurnToken", "Jump", "Reseat", "TimeUp", "Deal", "Draw"),
        *("Place", "Flip", "Ring", "Reveal", "NameRinger", "CaughtHolding", "NextGame"),
    }
    assert len(kinds) == 17  # Each game has its own TimeUp.
    with Journal(tmp_path) as journal:
        assert journal.tags == {"0419EEB2757181": "monkey-banana", "04A1B2C3": "no-triples"}
        assert journal.settings == {"players": [{"person": journal.people.called("Ana").id}]}
        assert journal.latest(simulated=True).match.state.phase == "side"


@pytest.mark.parametrize("name", [LATECOMERS, f"format-{database.FORMAT}"])
def test_latecomers_team_games_and_long_ids_are_all_there(tmp_path, name):
    with Journal(put_files({FILE_NAME: sample(name)}, tmp_path)) as journal:
        assert (journal.warnings, journal.settings) == ((), {"volume": 3})
        assert journal.tags == {
            "E00401503C7A91D2": "monkey-banana",
            typed_uid("1234567890ABCDEF"): "monkey-grape",
            typed_uid("0012345678"): "no-triples",
            "04A1B2C3": "no-bananas",
        }
        last = journal.latest(simulated=False)
        assert (last.rematch, last.match.header.seed, last.match.header.first) == (True, 9, 1)
        assert [found.id for found in journal.unfinished()] == [3]
        assert journal.has_played(GAMES["monkeyland"], simulated=False)
        assert journal.fewest_moves("monkeyland, 6 monkeys, 6 tokens", besides=last) == 11
    first = archive.outcomes(tmp_path)[0]
    assert (first.joined, first.gone, first.ended_early) == ([OMA, ROBO], [1], True)


def test_reading_changes_nothing_and_play_keeps_the_old_file_until_a_name_is_forgotten(folder):
    before = contents(folder)
    assert [file.read_bytes() for file in folder.iterdir()] == [sample(LATECOMERS)]
    Journal(folder).close()
    assert (folder / "companion-old-1.sqlite3").read_bytes() == sample(LATECOMERS)
    with closing(database.connect(folder)) as db:
        database.check(db)
    assert contents(folder) == before
    said = []
    assert archive.forget(folder, "Zed", said.append) == 1  # Zed's joining was undone.
    assert "companion-old-1.sqlite3 may have held the name" in said[0]
    assert [file for file in folder.iterdir() if b"Zed" in file.read_bytes()] == []


def test_what_was_stored_before_going_back_to_format_1_is_set_aside(folder, tmp_path):
    with Journal(folder) as journal:
        journal.assign({"no-triples": "0A0B0C0D"})
    newer = contents(folder)
    (folder / "companion-old-1.sqlite3").replace(folder / FILE_NAME)
    with Journal(folder) as journal:
        assert "set aside as companion-newer-1.sqlite3" in journal.warnings[0]
    kept = {FILE_NAME: (folder / "companion-newer-1.sqlite3").read_bytes()}
    assert contents(put_files(kept, tmp_path / "kept")) == newer != contents(folder)


def test_a_latecomers_badge_is_found_where_only_the_records_have_it(folder):
    edit(folder, "UPDATE matches SET result = json_remove(result, '$.joined_as')")
    assert archive.outcomes(folder)[0].joined == [OMA, ROBO]


def test_a_folder_that_takes_no_new_file_is_read_now_and_upgraded_later(folder):
    before = contents(folder)
    obstacle = folder / f"{database.COPY_NAME}.part"
    obstacle.mkdir()  # Permissions would not stop root.
    with Journal(folder) as journal:
        assert (len(journal.tags), journal.latest(simulated=False).id) == (4, 3)
        journal.remember("volume", 1)
        assert "Not saving" in journal.warnings[0]
        assert (folder / FILE_NAME).read_bytes() == sample(LATECOMERS)
        obstacle.rmdir()
        journal.retry()
        assert journal.warnings == ()
    assert contents(folder) == (*before[:2], {"volume": 1})


@pytest.mark.slow
def test_a_kill_in_mid_upgrade_loses_nothing(folder):
    before, kills = contents(folder), 0
    for killed in kill_at_each_disk_step(folder):
        kills += 1
        Journal(killed).close()
        assert contents(killed) == before
    assert kills >= 5


def test_a_damaged_row_of_format_1_costs_only_itself_and_is_named(folder):
    edit(folder, "UPDATE settings SET value = '{'")
    edit(folder, "UPDATE matches SET header = replace(header, 'tagged', 'taggee') WHERE id = 1")
    edit(folder, "UPDATE records SET number = 99 WHERE match = 2 AND number = 3")
    data = (folder / FILE_NAME).read_bytes()
    put_files({FILE_NAME: flipped(data, 8 * (data.index(b"04A1B2C3") + 7))}, folder)
    with Journal(folder) as journal:
        assert journal.load(2) is None
        said = " ".join(journal.warnings)
        for words in ("damaged-1", "'no-bananas'", "'volume'", "Match 1 is", "Match 2 is"):
            assert words in said
        assert len(journal.tags) == 3
    assert [found.id for found in archive.outcomes(folder)] == [2, 3]


@pytest.mark.parametrize(
    "bit", [8 * 63 + 1, 8 * 4096 + 3], ids=["format 3", "kind of the tags' page"]
)
def test_a_flipped_bit_in_the_structure_of_format_1_may_cost_nothing(folder, bit):
    before = contents(folder)
    put_files({FILE_NAME: flipped(sample(LATECOMERS), bit)}, folder)
    Journal(folder).close()
    assert contents(folder) == before


def as_players(*players):
    listed = [{"name": name, "badge": badge} for name, badge in players]
    return f"json_set(header, '$.players', json('{json.dumps(listed)}'))"


@pytest.mark.parametrize(
    ("earlier", "later", "seats"),
    [
        ([("Mia", "frog"), ("Tucán", "toucan")], [("Tukan", "toucan"), ("MIA ", "")], [1, 0]),
        ([("Mia", ""), ("mia", "")], [("mia", ""), ("Mia", "")], [1, 0]),
        ([("Mia", ""), ("Mia\u200b", "")], [("MIA", ""), ("Zed", "")], [0, None]),
        ([("Jemand 1", ""), ("Mia", "")], [("Jemand 1", ""), ("Mia", "")], [None, 1]),
    ],
)
def test_format_1s_players_join_up_by_name(tmp_path, earlier, later, seats):
    folder = put_files({FILE_NAME: sample("format-1")}, tmp_path)
    edit(folder, f"UPDATE matches SET header = {as_players(*earlier)} WHERE id = 1")
    edit(folder, f"UPDATE matches SET header = {as_players(*later)} WHERE id = 3")
    first, last = ([p.person for p in archive.load(folder, n).match.header.players] for n in (1, 3))
    assert [first.index(person) if person in first else None for person in last] == seats


def test_a_format_1_match_that_all_won_at_0_to_0_is_won_by_nobody(folder):
    edit(folder, "DELETE FROM records WHERE match = 3")
    edit(folder, "INSERT INTO records VALUES (3, 0, 0, 'EndMatch', '{}')")
    result = json.dumps({"scores": [0, 0], "winners": [0, 1], "ended_early": True})
    edit(folder, f"UPDATE matches SET result = '{result}' WHERE id = 3")
    found = archive.outcomes(folder)[2]
    assert (found.over, found.winners, archive.load(folder, 3).match.state.over) == (True, [], True)
