"""Tag lists and custom sets."""

import json

import pytest
from PIL import Image

from companion.core.errors import CompanionError
from companion.files.spreadsheets import read_rows
from companion.games.durian.own_set import load_deck
from companion.games.monkeyland.own_set import load_fruits
from companion.games.monkeyland.rules.pieces import monogram
from companion.journal import archive
from companion.journal.tag_list import read_tag_list
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT

TAGS = {"monkey-banana": "0419EEB2757181", "no-triples": "04123456"}
FRUITS = ["Apple", "Dragon Fruit", "fig", "kiwi", "lime", "pêche", "pear", "plum"]


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "list.csv").write_bytes(text.encode(encoding))
        return tmp_path / "list.csv"

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "piece,uid\nmonkey-banana,0419EEB2757181\nno-triples,04123456\n",
        "Étiquettes;\r\n\r\nUID ; Piece\r\n04:19:ee:b2:75:71:81;Monkey-Banana\r\n;\r\n"
        '"04 12 34 56"; NO-TRIPLES ',
        "monkey-banana\t0419EEB2757181\nno-triples\t04123456",
    ],
)
def test_tags_are_imported_however_they_were_saved(companion, tmp_path, file, text, encoding):
    assert companion("tags", "import", file(text, encoding), "--data", tmp_path)[0] == 0
    assert archive.tags(tmp_path) == TAGS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Ä", "pêche", "œ€½", "Tom’s"])
def test_one_word_is_enough_to_tell_the_encoding(file, name, encoding):
    [row] = read_rows(file(name, encoding), ("fruit", "picture"))
    assert row.cells == (name, "")


@pytest.mark.parametrize(
    "text",
    [
        "Fruit\nfruit;picture\nfig\nkiwi;k.png",
        "Ours, for Sunday\n\nfruit|picture\nfig|\nkiwi|k.png",
        "fruit;picture;Notes, if any\nfig;;soft, sweet\nkiwi;k.png",
        "fruit,\tpicture\nfig\nkiwi,\tk.png",
        "fig\nkiwi\tk.png",
    ],
)
def test_titles_notes_and_short_rows_do_not_hide_the_separator(file, text):
    rows = read_rows(file(text), ("fruit", "picture"))
    assert [row.cells for row in rows] == [("fig", ""), ("kiwi", "k.png")]


def test_a_comma_in_a_heading_does_not_outweigh_one_tab(file):
    rows = read_rows(file("fruit\tNotes, if any\nfig\tsoft, sweet"), ("fruit",))
    assert [row.cells for row in rows] == [("fig",)]


def test_a_picture_is_not_taken_for_a_list(tmp_path):
    Image.new("RGB", (2, 2)).save(path := tmp_path / "apple.png")
    with pytest.raises(CompanionError, match="Save it as UTF-8"):
        load_fruits(path)


def test_tags_travel_to_a_new_card(companion, tmp_path, file):
    listed = file("\n".join(map(",".join, TAGS.items())))
    companion("tags", "import", listed, "--data", tmp_path / "old")
    companion("tags", "export", listed, "--data", tmp_path / "old")
    assert companion("tags", "export", listed, "--data", tmp_path / "new")[0] == 2
    companion("tags", "import", listed, "--data", tmp_path / "new")
    assert archive.tags(tmp_path / "new") == TAGS


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("monkey-grap,A1B2C3D4", ":3: There is no piece 'monkey-grap'. Did you mean"),
        ("monkey-grape,4.19E+12", ":3: A spreadsheet has made '4.19E+12' of this ID"),
        ("monkey-grape,typed:3.14E+09", "its digits are lost"),
        ("monkey-grape,4:a1:b", "has 3 bytes, and a UID has 4, 7, 8 or 10"),
        ("monkey-grape,4826193", "Write typed:0004826193 for a reader that types ten digits, or"),
        ("monkey-grape,4123456789012", "Write 04:12:34:56:78:90:12."),
        ("monkey-grape,11223344", ":3: The tag 11223344 is listed for both"),
        ("monkey-grape,04123456", "disagrees with the enrolled tags of no-triples"),
    ],
)
def test_a_faulty_list_changes_nothing(companion, tmp_path, file, row, complaint):
    companion("tags", "import", file("no-triples,04123456"), "--data", tmp_path)
    faulty = file(f"piece,uid\nmonkey-mango,11223344\n{row}")
    status, _, error = companion("tags", "import", faulty, "--data", tmp_path)
    assert (status, complaint in error) == (2, True)
    assert archive.tags(tmp_path) == {"no-triples": "04123456"}


def test_own_fruits_are_played_with(companion, tmp_path, file):
    monkeys = ["apple", "dragon-fruit", "fig", "kiwi", "lime", "pêche"]
    script = tmp_path / "a.table"
    script.write_text(
        "game monkeyland\nplayers Ana\nreaders single\n"
        + "".join(f"tap monkey-{fruit}\n" for fruit in monkeys)
        + "press ok\ntap token-pêche-b",
        encoding="utf-8",
    )
    fruits = file("Fruit\n" + "\n".join(FRUITS), "cp1252")
    assert json.loads(companion("run", script, "--fruits", fruits, "--json")[1])["treat"] == "pêche"


def test_a_picture_is_found_beside_the_list_in_any_case(tmp_path, file):
    Image.new("RGB", (2, 2)).save(tmp_path / "apple.png")
    _, pictures = load_fruits(file("fruit;picture\nApple;APPLE.PNG\n" + "\n".join(FRUITS[1:])))
    assert pictures["apple"].samefile(tmp_path / "apple.png")


def test_an_own_deck(file):
    deck, _ = load_deck(
        file("My deck\ncopies;card\n9;Banana1-Grape2\n2,0;no bananas\n0;do-nothing")
    )
    assert (len(deck), deck[1], deck[-1]) == (11, "banana1-grape2-b", "no-bananas-b")


@pytest.mark.parametrize(
    ("load", "text", "complaint"),
    [
        (load_fruits, "\n".join(FRUITS[:7]), "exactly 8 fruits, not 7"),
        (load_fruits, "fig\nFIG", ":2: 'FIG' has the same name"),
        (load_fruits, "fig,fig.png", ":1: The picture .* cannot be read"),
        (load_deck, "banana1-grape2,9", "10 to 60 cards, not 9"),
        (load_deck, "banana1-grape2,1.5", ":1: The column 'copies' needs a whole number"),
        (load_deck, "banana1-grap2,1", "Did you mean 'banana1-grape2'"),
    ],
)
def test_a_faulty_set(file, load, text, complaint):
    with pytest.raises(CompanionError, match=complaint):
        load(file(text))


def test_a_missing_column_is_named(file):
    with pytest.raises(CompanionError, match="the column 'card' is missing"):
        load_deck(file("copies\n3\n"))
    with pytest.raises(CompanionError, match=r"'uid' is missing\. It has: piece, tag"):
        read_tag_list(file("piece,tag\nno-bananas,A1B2C3D4"), ["no-bananas"])


@pytest.mark.parametrize("name", ["apple.png", "APPLE"])
@pytest.mark.parametrize("header", ["fruit,notes,picture", "fruit,notes,Obrázek", "fruit"])
def test_pictures_are_found_under_any_heading_and_with_no_ending(tmp_path, file, header, name):
    Image.new("RGB", (2, 2)).save(tmp_path / "apple.png")
    rows = "\n".join([header, f"Apple,green,{name}", *FRUITS[1:]])
    assert load_fruits(file(rows))[1] == {"apple": tmp_path / "apple.png"}


@pytest.mark.parametrize(
    ("header", "saved_as", "complaint"),
    [
        ("fruit,image", "other.png", ":2: The picture 'p0' cannot be read: it was not found in"),
        ("fruit,mine", "p0.gif", ":2: The picture 'p0.gif' must be a PNG"),
        ("fruit,mine", "p0", ":2: The picture 'p0' must be a PNG"),
    ],
)
def test_no_picture_is_dropped_in_silence(tmp_path, file, header, saved_as, complaint):
    (tmp_path / saved_as).touch()
    with pytest.raises(CompanionError, match=complaint):
        load_fruits(file("\n".join([header, "Apple,p0", *FRUITS[1:]])))


def test_names_and_notes_are_not_taken_for_pictures(tmp_path, file):
    (tmp_path / "apple.png").touch()
    rows = "\n".join(["fruit,notes", "Apple,green/red", f"Date,{'long' * 99}", *FRUITS[2:]])
    assert load_fruits(file(rows))[1] == {}


@pytest.mark.parametrize(
    ("cell", "uid"),
    [
        ("4:a1:b:c3:d4:e5:80", "04A10BC3D4E580"),
        ('"0x4, 0xA1, 0xB, 0x0"', "04A10B00"),
        ("'04123456", "04123456"),
        ("'typed:0012345678", "typed:0012345678"),
        ('="04E12345"', "04E12345"),
        ("12345678.0", "12345678"),
        ('"12,468,024"', "12468024"),
        ('"12.468.024,00"', "12468024"),
        ("12'468'000", "12468000"),
        ("12\u202f468\u202f024", "12468024"),
        (f'"{0xA1B2C3D404:,}"', "A1B2C3D4"),
    ],
)
def test_a_uid_is_read_as_other_tools_leave_it(file, cell, uid):
    assert read_tag_list(file(f"no-bananas,{cell}"), ["no-bananas"]) == {"no-bananas": uid}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("4A1B2C3D4E5F6", "lost the zeros in front, as numbers do. Write 04:A1:B2:C3:D4:E5:F6."),
        ("0x4a1b2c3d4e5f6", "Write 04:A1:B2:C3:D4:E5:F6."),
        ("4A1B2C3", "Write 04:A1:B2:C3."),
        ("04A1B2C3D4E5F", "has 13 digits"),
        ("hex:010203040", "has 9 digits"),
        ("O4A1B2C3", "has 'O' in it"),
        ("#VALUE!", "has '#' in it"),
        ("", "has 0 digits"),
        ("12,468,024", "A comma in an ID cuts it short"),
        ("13038312345678900", "its digits are lost"),
    ],
)
def test_a_spoilt_uid_gets_its_cause_and_is_never_called_typed(file, cell, cause):
    with pytest.raises(CompanionError) as refusal:
        read_tag_list(file(f"piece,uid\nno-bananas,{cell}"), ["no-bananas"])
    assert cause in str(refusal.value)
    assert "typed:" not in str(refusal.value)


@pytest.mark.parametrize(
    ("cell", "typed"),
    [
        ("3,141,592,653", "typed:3141592653"),
        ("124.680.245", "typed:0124680245"),
        ("0a00b1c2d3", "typed:0A00B1C2D3"),
    ],
)
def test_a_typed_id_is_advised_as_the_reader_types_it(file, cell, typed):
    with pytest.raises(CompanionError, match=rf"rite {typed}\b"):
        read_tag_list(file(f"no-bananas;{cell}"), ["no-bananas"])


def test_a_typed_id_is_known_though_its_list_lost_two_zeros(file):
    listed = read_tag_list(file("no-bananas,12468024"), ["no-bananas"])
    sensor = Sensor((SLOT,), {uid: piece for piece, uid in listed.items()})
    assert sensor.piece_with("typed:0012468024") == "no-bananas"
    assert sensor.piece_with("typed:1012468024") is None


def test_fruits_with_no_picture_never_look_alike():
    fruits = ("pear", "fig", "peach")
    assert [monogram(fruit, fruits) for fruit in fruits] == ["1", "Fi", "3"]


@pytest.mark.parametrize("listed", ["A1:B2:C3:D4:04", str(0xA1B2C3D404)])
def test_the_check_byte_of_the_mfrc522_package_is_dropped(companion, tmp_path, file, listed):
    companion("tags", "import", file(f"no-bananas,{listed}"), "--data", tmp_path)
    assert archive.tags(tmp_path) == {"no-bananas": "A1B2C3D4"}
