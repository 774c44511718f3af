"""Recording ahead, and keeping the results."""

import os

import pytest

from companion.core.roster import Player
from companion.files import recordings
from companion.files.recordings import Recordings
from companion.journal.journal import Journal
from companion.sound.studio import Expected, Studio, sentences
from tests.support.matches import store_matches


class Parrot:
    def __init__(self):
        self.voice, self.recorded = "parrot", []

    def name(self, language):
        return f"{self.voice}-{language}"

    def record(self, language, words):
        self.recorded.append(words)
        return f"{self.name(language)}\n{words}".encode()


def english(*texts):
    return tuple(sentences("en", texts))


def expected(*lines):
    return Expected("en", [line.split(" | ") for line in lines])


def record_all(studio):
    while studio.record_next():
        pass


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Well done! Bo, your turn.", ["Well done!", "Bo, your turn."]),
        ("Hmm… Ana: 2.5 grapes", ["Hmm…", "Ana: 2.5 grapes"]),
        ("Bravo\xa0! À toi\xa0?", ["Bravo\xa0!", "À toi\xa0?"]),
        ("One\ntwo. … !", ["One", "two."]),
    ],
)
def test_a_line_is_cut_into_sentences(text, parts):
    assert [sentence.words for sentence in english(text)] == parts


def test_what_is_due_is_recorded_first_and_nothing_twice_even_on_another_day(tmp_path):
    parrot = Parrot()
    for _day in range(2):
        studio = Studio(parrot, Recordings(tmp_path))
        studio.expected = expected("Yes! Ana.", "Yes! Bo.", "No.")
        studio.record_next()
        studio.due = english("No. Cy.")
        record_all(studio)
        assert studio.recording(*english("Bo.")) == b"parrot-en\nBo."
    assert parrot.recorded == ["Yes!", "No.", "Cy.", "Ana.", "Bo."]


def test_one_way_to_say_each_line_is_recorded_before_any_variety(tmp_path):
    studio = Studio(parrot := Parrot(), Recordings(tmp_path))
    studio.due = english("Hop!")
    studio.record_next()
    studio.expected = expected("Skip! | Hop!", "Yes! | Good! | Fine!", "No!")
    record_all(studio)
    assert parrot.recorded == ["Hop!", "Yes!", "No!", "Skip!", "Good!"]
    assert studio.has("en", "Yes! Hop!")
    assert not studio.has("en", "Yes! Fine!")


def test_another_voice_or_language_records_anew(tmp_path):
    studio = Studio(parrot := Parrot(), Recordings(tmp_path))
    studio.expected = expected("Ana.")
    record_all(studio)
    assert studio.recording(*sentences("de", ["Ana."])) is None
    parrot.voice = "toucan"
    record_all(studio)
    assert studio.recording(*english("Ana.")) == b"toucan-en\nAna."


def test_a_disk_that_keeps_nothing_does_not_silence_the_voice(tmp_path):
    (tmp_path / "speech").write_text("in the way")
    studio = Studio(parrot := Parrot(), Recordings(tmp_path))
    studio.due = english("Ana.")
    record_all(studio)
    assert (studio.recording(*studio.due), parrot.recorded) == (b"parrot-en\nAna.", ["Ana."])


@pytest.mark.parametrize(
    "spoil", [lambda old: b"", lambda old: old[:-1], lambda old: old[:-1] + b"\0"]
)
def test_a_recording_that_a_power_cut_spoiled_is_made_again(tmp_path, spoil):
    studio = Studio(Parrot(), Recordings(tmp_path))
    studio.due = english("Ana.")
    record_all(studio)
    (file,) = (tmp_path / "speech").iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    assert studio.recording(*studio.due) is None
    record_all(studio)
    assert studio.recording(*studio.due) == b"parrot-en\nAna."


def test_past_the_limit_those_heard_longest_ago_make_way(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "MOST_BYTES", 10_000)
    kept = Recordings(tmp_path)
    for number in range(30):
        kept.keep("parrot", str(number), bytes(1000))
        files = [*(tmp_path / "speech").iterdir()]
        assert sum(file.stat().st_size for file in files) <= 10_000
        for file in files:
            os.utime(file, (0, file.stat().st_mtime - 60))
        assert kept.get("parrot", "0")
    assert [kept.has("parrot", number) for number in ("1", "20", "24", "29")] == [0, 0, 1, 1]


def test_forgetting_a_person_erases_their_lines_even_under_an_earlier_name(tmp_path, companion):
    with Journal(tmp_path) as journal:
        store_matches(journal, 1, [Player("Zed"), Player("Ana")])
    studio = Studio(Parrot(), Recordings(tmp_path))
    studio.expected = expected("Well done, Zed!", "Your turn, Zedekiah.")
    record_all(studio)

    def files_with_the_name():
        return [file for file in tmp_path.glob("speech/*") if b"Zed" in file.read_bytes()]

    assert len(files_with_the_name()) == 2
    assert companion("history", "--forget", "Zed", "--data", tmp_path)[0] == 0
    assert files_with_the_name() == []
