"""The readers fit their boxes, within reach of their leads."""

from itertools import combinations
from math import dist

import pytest

from companion.kit import sizes as kit_sizes
from hardware.generator import layout
from hardware.generator.layout import PLACES, SIZES, around


def test_every_run_from_host_to_reader_is_under_the_limit():
    longest = layout.TRUNK + max(place.lead for place in PLACES.values())
    assert max(longest, layout.LONE_LEAD) < layout.LEAD_LIMIT


def test_the_lianas_are_90_mm_apart_in_reading_order():
    grid = [(x, y) for y in (-90, 0, 90) for x in (-90, 0, 90)]
    assert [PLACES[f"liana-{number}"].antenna for number in range(1, 10)] == grid


def test_the_parts_fit_the_print_kit():
    assert layout.PITCH == kit_sizes.LIANA_PITCH
    assert (SIZES["card_width"], SIZES["card_height"]) == (
        kit_sizes.CARD_WIDTH,
        kit_sizes.CARD_HEIGHT,
    )
    assert (SIZES["base_diameter"], SIZES["monkey_width"]) == (
        kit_sizes.BASE,
        kit_sizes.MONKEY_WIDTH,
    )
    assert (SIZES["sticker_diameter"], SIZES["fruit_disc_diameter"]) == (
        kit_sizes.STICKER,
        kit_sizes.TOKEN,
    )


@pytest.mark.parametrize("lid", [layout.FULL_LID, layout.STARTER_LID], ids=["full", "starter"])
def test_trays_and_buttons_fit_under_the_lid_and_no_button_is_near_the_host(lid):
    buttons = [around(centre, 36, 36) for centre in lid.buttons.values()]
    assert min(button.gap_to(lid.host) for button in buttons) >= 50
    areas = [place.outline(SIZES["tray_wall"]) for place in lid.places.values()] + buttons
    assert min(one.gap_to(other) for one, other in combinations(areas, 2)) >= 5
    box = lid.box
    for area in areas:
        assert box.left < area.left < box.left + box.width - area.width
        assert box.top < area.top < box.top + box.height - area.height


def test_the_bell_and_loose_tags_are_8_cm_from_every_antenna():
    antennas = [around(place.antenna, 40, 40) for place in PLACES.values()]
    assert min(a.gap_to(kept) for a in antennas for kept in layout.KEPT_AWAY.values()) >= 80


def test_each_light_is_clear_of_every_reader_and_nearest_to_its_own():
    for reader, light in layout.LIGHTS.items():
        piece_of_strip = around(light, 10, 10)
        assert all(piece_of_strip.gap_to(place.outline()) >= 5 for place in PLACES.values())
        assert min(PLACES, key=lambda other: dist(PLACES[other].antenna, light)) == reader
