"""`companion print` with an owner's own fruits, and with slips of the hand."""

import subprocess
import sys

import pytest
from PIL import Image

pytestmark = pytest.mark.slow
SVG = '<svg width="20" height="10"><rect width="20" height="10" fill="#00F"/></svg>'


@pytest.fixture
def fruits(tmp_path):
    """Writes a list that starts with the rows given."""

    def write(*rows):
        rows = [*rows, *(f"fruit {n}," for n in range(len(rows), 8))]
        (tmp_path / "fruits.csv").write_text("\n".join(["fruit,picture", *rows]), encoding="utf-8")
        return tmp_path / "fruits.csv"

    return write


def test_names_print_in_three_alphabets_and_others_get_a_warning(make_kit, fruits, capsys):
    names = fruits("Dragon fruit,", "Яблоко,", "Ανανάς,", "İncir,", "りんご,")
    [page] = make_kit("--game", "monkeyland", "--fruits", names).titled("Monkey bases")
    printed = [" ".join(page.words_near(disc.x, disc.y, 18)) for disc in page.sized(36, 36)]
    assert printed[:5] == ["Dr Dragon fruit", "Яб Яблоко", "Αν Ανανάς", "İn İncir", "5"]
    assert "lacks letters of りんご." in capsys.readouterr().err


def test_an_owners_pictures_keep_their_shape_and_are_stored_once(make_kit, fruits, tmp_path):
    Image.new("RGB", (1000, 2000), "red").save(tmp_path / "tall.jpg")
    (tmp_path / "wide.svg").write_text(SVG)
    kit = make_kit(
        "--tokens", "--game", "monkeyland", "--fruits", fruits("a,tall.jpg", "b,wide.svg")
    )
    images = [mark for page in kit.pages for mark in page.marks if mark.kind == "image"]
    shapes = [round(image.width / image.height, 1) for image in images]
    assert shapes == [0.5, 2, 0.5, 0.5, 0.5, 2, 2, 2]  # The discs, then the tokens.
    our_pictures = kit.data.count(b"/Subtype /Form")
    assert kit.data.count(b"/SMask") == our_pictures + 2


@pytest.mark.parametrize("picture", ["broken.png", "broken.svg"])
def test_a_broken_picture_is_named_and_the_old_kit_is_kept(companion, fruits, tmp_path, picture):
    (tmp_path / picture).write_text("not a picture")
    (old := tmp_path / "kit.pdf").write_text("last week's kit")
    status, _, error = companion("print", old, "--fruits", fruits(f"apple,{picture}"))
    assert (status, old.read_text()) == (2, "last week's kit")
    assert f"{picture} cannot be read" in error


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("kit.pdf", ["--paper", "leter"], "Did you mean 'letter'?"),
        ("kit.pdf", ["--game", "chess"], "There is no game 'chess'"),
        ("fruits.csv", [], "ends in .pdf"),
        ("nowhere/kit.pdf", ["--game", "durian"], "cannot be written"),
    ],
)
def test_a_slip_is_explained_and_writes_nothing(companion, tmp_path, name, options, message):
    status, _, error = companion("print", tmp_path / name, *options)
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert message in error


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_running_out_of_room_leaves_no_half_kit(tmp_path):
    script = (
        "from resource import *; setrlimit(RLIMIT_FSIZE, (9999, 9999));"
        "from companion.cli import main; main(['print', 'kit.pdf', '--game', 'durian'])"
    )
    done = subprocess.run(
        [sys.executable, "-Bc", script], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "cannot be written" in done.stderr
