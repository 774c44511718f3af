"""Names in other scripts, with the real fontconfig and only the fonts that the installer brings."""

import re
import subprocess
from pathlib import Path

import pygame
import pygame.sysfont
import pytest

from companion.screen.paint import fonts

INSTALLER = Path(__file__).parents[2] / "hardware/pi/install.sh"
NAMES = ["محمد", "فاطمة", "ہمزہ", "שרה", "דָּוִד", "प्रिया", "さくら", "山田", "민준", "สมชาย"]


def forget_fonts():
    for cache in (fonts._system_fonts, fonts._path_for, fonts._pieces):
        cache.cache_clear()


@pytest.fixture(scope="module", autouse=True)
def fonts_of_a_pi(tmp_path_factory, tool):
    tool("fc-list")
    folder = tmp_path_factory.mktemp("fonts")
    packages = re.findall(r"\bfonts-[\w-]+", INSTALLER.read_text())
    for file in subprocess.check_output(["dpkg", "--listfiles", *packages], text=True).splitlines():
        if file.endswith(".ttf") and not (link := folder / Path(file).name).exists():
            link.symlink_to(file)
    config = f"<fontconfig><dir>{folder}</dir><cachedir>{folder}/cache</cachedir></fontconfig>"
    (folder / "fonts.conf").write_text(config)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FONTCONFIG_FILE", str(folder / "fonts.conf"))
        for name, value in (("Sysfonts", {}), ("Sysalias", {}), ("is_init", False)):
            patch.setattr(pygame.sysfont, name, value)
        forget_fonts()
        yield
    forget_fonts()


def ink(text):
    surface = pygame.Surface((600, 120), pygame.SRCALPHA)
    fonts.write_line(surface, text, 60, "black", 10, 80)
    return pygame.mask.from_surface(surface)


def lies_at(part, whole):
    """How far from the left the ink of one text is found in that of another."""
    part, whole = ink(part), ink(whole)
    place = max(range(500), key=lambda x: whole.overlap_area(part, (x, 0)))
    assert whole.overlap_area(part, (place, 0)) > 0.9 * part.count()
    return place


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_in_one_font_that_has_all_its_letters(name):
    ((path, _, _),) = fonts._pieces(name)
    assert all(fonts._has(path, letter) for letter in name if not fonts._is_combining(letter))
    assert ink(name).count() > 300


@pytest.mark.parametrize("name", [*NAMES, "مُحَمَّد", "علی\u200cرضا"])
def test_the_font_is_given_a_word_in_the_order_of_writing(name):
    assert [letters for _, _, letters in fonts._pieces(name)] == [name]


def test_arabic_letters_join():
    assert len(ink("محمد").connected_components()) == 1


def test_devanagari_letters_fuse():
    assert fonts.line_width("क्ष", 60) < 0.7 * (
        fonts.line_width("क", 60) + fonts.line_width("ष", 60)
    )


@pytest.mark.parametrize(
    ("text", "left", "right"),
    [
        ("שרה", "ה", "ש"),
        ("שרה כהן", "כהן", "שרה"),
        ("בן-ציון", "ציון", "בן"),
        ("عبد الله", "الله", "عبد"),
        ("محمد rang", "محمد", "rang"),
        ("علي ١٢", "١", "٢"),
        ("שרה 2", "2", "שרה"),
        ("שרה: 3", "שרה", "3"),
        ("שרה, דוד", "שרה", "דוד"),
    ],
)
def test_words_and_letters_run_the_way_of_their_script(text, left, right):
    assert lies_at(left, text) < lies_at(right, text)
