"""The pictures load, fit their frames, and use only what every renderer draws alike."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pygame
import pytest

from companion.art import BADGE_COLOURS, BADGES, art_file, art_files
from companion.core.errors import CompanionError

SIZE = 200
NAMES = list(art_files())
FRUITS = (
    *("banana", "coconut", "durian", "grape", "mango"),
    *("orange", "pineapple", "strawberry", "watermelon"),
)
PAINT = {"fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "opacity"}
GEOMETRY = {
    "svg": {"viewBox"},
    "g": set(),
    "path": {"d"},
    "circle": {"cx", "cy", "r"},
    "ellipse": {"cx", "cy", "rx", "ry"},
    "rect": {"x", "y", "width", "height", "rx", "ry"},
    "polygon": {"points"},
}


def render(name, width=SIZE, height=SIZE):
    return pygame.image.load_sized_svg(str(art_files()[name]), (width, height))


def silhouette(name):
    return pygame.mask.from_surface(render(name))


def test_no_picture_hides_another_of_the_same_name():
    package = art_files()["star"].parents[2]
    assert sorted(file.stem for file in package.rglob("*.svg")) == sorted(NAMES)


def test_an_unknown_picture_is_named_in_the_error():
    with pytest.raises(CompanionError, match=r"no picture 'kiwi'. Put kiwi.svg in the game's art/"):
        art_file("kiwi")


@pytest.mark.parametrize("name", NAMES)
def test_a_picture_is_not_blank(name):
    assert silhouette(name).count() > 0.08 * SIZE * SIZE


@pytest.mark.parametrize("name", [name for name in NAMES if name != "card-back"])
def test_a_picture_is_not_clipped(name):
    inside = pygame.Rect(1, 1, SIZE - 2, SIZE - 2)
    assert inside.contains(render(name).get_bounding_rect())


@pytest.mark.parametrize("name", NAMES)
def test_a_picture_uses_only_flat_shapes(name):
    root = ElementTree.parse(art_files()[name]).getroot()
    assert root.get("viewBox") == ("0 0 140 100" if name == "card-back" else "0 0 100 100")
    for element in root.iter():
        tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        assert tag in GEOMETRY
        assert set(element.attrib) <= GEOMETRY[tag] | PAINT | {"transform"}
        for paint in ("fill", "stroke"):
            assert re.fullmatch("none|#[0-9A-F]{6}", element.get(paint, "none"))


@pytest.mark.parametrize(("one", "other"), list(combinations(FRUITS, 2)))
def test_fruits_differ_by_silhouette(one, other):
    first, second = silhouette(one), silhouette(other)
    shared = first.overlap_area(second, (0, 0))
    assert shared / (first.count() + second.count() - shared) < 0.85


@pytest.mark.parametrize("badge", BADGES)
def test_a_badge_has_a_disc_of_its_own_colour(badge):
    colour = BADGE_COLOURS[badge]
    assert list(BADGE_COLOURS.values()).count(colour) == 1
    assert render(f"badge-{badge}").get_at((SIZE // 2, 12)) == pygame.Color(colour)


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("icon-")])
def test_an_icon_is_plain_cream(name):
    assert set(re.findall("#[0-9A-F]{6}", art_files()[name].read_text())) == {"#FFF4DC"}


def test_the_card_back_is_opaque_and_has_no_right_way_up():
    card = render("card-back", 560, 400)
    area = 560 * 400
    assert pygame.mask.from_surface(card, 254).count() > 0.98 * area
    turned = pygame.transform.rotate(card, 180)
    alike = pygame.mask.from_threshold(card, "black", (48, 48, 48, 255), turned)
    assert alike.count() > 0.995 * area
