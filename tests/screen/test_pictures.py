from itertools import combinations

import pygame
import pytest

from companion.core.errors import CompanionError
from companion.core.sets import Sets
from companion.games.durian.rules.cards import DECK, GORILLAS
from companion.screen.paint.box import Box
from companion.screen.paint.cache import SurfaceCache
from companion.screen.paint.lettering import fit, lettering
from companion.screen.screenshot import draw_screenshot, save_screenshot
from companion.testing import Table

LONG_NAMES = [f"{n}" + "W" * 59 for n in range(8)]
SIZES = [(800, 480), (1024, 768), (1920, 1080)]


def still(table, size=(800, 480), later=0):
    simulation = table.simulation
    return draw_screenshot(
        simulation.session.view, simulation.clock.now + later, simulation.sets, size
    )


def pixels(table, later=0):
    return pygame.image.tobytes(still(table, later=later).canvas.surface, "RGB")


def durian(inventory, seed=0):
    table = Table()
    table.start("durian", "Ana, Bo, Cy", seed=seed)
    for card in inventory:
        table.tap(card)
    table.wait(0.3)
    return table


def monkeyland(fruits, players="Ana, Bo", sets=None):
    table = Table(sets=sets)
    table.start("monkeyland", players, monkeys=len(fruits))
    for liana, fruit in enumerate(fruits, start=1):
        table.put(f"monkey-{fruit}", f"liana-{liana}")
    table.press("ok")
    table.tap(f"token-{min(fruits)}")
    return table


def test_the_picture_depends_on_no_inventory_card_seed_or_millisecond():
    assert pixels(durian(DECK[:3])) == pixels(durian(GORILLAS, seed=5), later=4_000)
    assert pixels(durian(DECK[:3])) != pixels(durian(DECK[:2]))


def test_a_monkeys_fruit_shows_only_just_after_its_jump():
    fruits = ["grape", "mango", "banana", "coconut", "orange", "pineapple"]
    tables = monkeyland(fruits), monkeyland([fruits[1], fruits[0], *fruits[2:]])
    assert pixels(tables[0]) == pixels(tables[1])
    for table, fruit in zip(tables, fruits, strict=False):
        table.put(f"monkey-{fruit}", "liana-7")
    assert pixels(tables[0]) != pixels(tables[1])
    for table in tables:
        table.wait(3)
    assert pixels(tables[0]) == pixels(tables[1])


@pytest.mark.parametrize("size", SIZES)
def test_the_fullest_order_board_can_be_touched_order_by_order(size):
    table = Table()
    table.start("durian", LONG_NAMES[:7])
    for card in (*GORILLAS[:2], *DECK[:5]):
        table.tap(card)
    for card in DECK[5:28]:
        table.tap(card)
        table.press("left" if card.startswith("strawberry") else "right")
    table.tap(GORILLAS[2])

    frame = still(table, size)
    rects = [frame.canvas.rect(control.box) for control in frame.controls]
    assert sum(control.name.startswith("order") for control in frame.controls) == 23
    assert all(frame.canvas.surface.get_rect().contains(rect) for rect in rects)
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))
    assert min(min(rect.size) for rect in rects) >= 24


@pytest.mark.parametrize("count", [1, 2, 7, 28, 60])
def test_tiles_stay_inside_their_box_and_apart(count):
    tiles = [pygame.FRect(tile) for tile in Box(10, 20, 500, 90).tiles(count, 1.4, gap=2)]
    assert len(tiles) == count
    assert all(pygame.FRect(9.9, 19.9, 500.2, 90.2).contains(tile) for tile in tiles)
    assert not any(one.colliderect(other) for one, other in combinations(tiles, 2))


@pytest.mark.parametrize(
    "text", [LONG_NAMES[0], "Ана " * 15, "李" * 60, "ليلى", "😀", "\u200d", ""]
)
def test_text_stays_inside_its_width(text):
    assert lettering(text, 30, "black", 120, 50, 0).width <= 120


def test_text_shrinks_before_it_is_cut():
    size, lines = fit("Maximiliane", 30, 130, 36)
    assert (size < 30, lines) == (True, ["Maximiliane"])
    assert fit(LONG_NAMES[0], 30, 130, 36)[1][-1].endswith("…")


def test_a_lone_word_that_is_too_long_is_cut_short_and_not_broken():
    (line,) = fit("Wolfeschlegelsteinhausen", 28, 100, 52)[1]
    assert line.startswith("Wolfe") and line.endswith("…")


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".svg"])
def test_an_owners_picture_is_shown_and_a_broken_one_gives_a_lettered_disc(tmp_path, suffix):
    fruits = ("ackee", "kiwi", "lime", "fig", "plum", "pear", "ähre", "雪梨")
    good, broken = tmp_path / f"good{suffix}", tmp_path / f"broken{suffix}"
    broken.write_text("not a picture")
    if suffix == ".svg":
        good.write_text('<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="blue"/></svg>')
    else:
        pygame.image.save(pygame.Surface((40, 30)), good)
    shown, lettered, plain = (
        pixels(monkeyland(fruits, LONG_NAMES, Sets({"monkeyland": fruits}, pictures)))
        for pictures in ({"ackee": good}, {"ackee": broken}, {})
    )
    assert shown != lettered == plain


def test_a_screenshot_is_saved_or_says_why_not(tmp_path):
    view = durian(DECK[:3]).simulation.session.view
    save_screenshot(view, 0, Sets(), tmp_path / "table.png")
    assert pygame.image.load(tmp_path / "table.png").size == (1280, 720)
    with pytest.raises(CompanionError, match="cannot be written"):
        save_screenshot(view, 0, Sets(), tmp_path / "missing" / "table.png")


def test_the_cache_keeps_what_is_in_use_within_its_budget():
    cache = SurfaceCache(max_pixels=300)
    square = cache(lambda name: pygame.Surface((10, 10)))
    favourite = square("favourite")
    for name in range(10):
        square(name)
        assert square("favourite") is favourite
    assert cache.pixels == 300


def test_reusing_parts_of_the_last_frame_changes_no_pixel_of_the_check(sit):
    people = sit("durian")
    people.click("pile", "right", "bell")
    seen = set()
    while people.app.frame.skippable:
        people.wait(0.13)
        reused = people.pixels
        pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        people.app.step()
        assert people.pixels == reused
        seen.add(reused)
    assert len(seen) > 10
