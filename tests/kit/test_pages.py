"""What comes out of the printer."""

from itertools import pairwise

import pytest
from PIL import ImageOps
from pypdfium2 import PdfImage

from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.games.durian.colours import FRUIT_GROUNDS
from companion.games.durian.rules.cards import card_named

pytestmark = pytest.mark.slow
FRUITS = Sets().contents(GAMES["monkeyland"])


def gaps(places):
    return {round(after - before, 1) for before, after in pairwise(sorted(places))}


def cuts(page):
    """Where the cut marks under the pieces say to cut."""
    return sorted(mark.x for mark in page.sized(0, 2.2) if mark.y < -80)


def cards(kit):
    """The page and the middle of each card's strip, as found from the cut marks."""
    pages = kit.titled("Card")
    return [(page, (left + right) / 2) for page in pages for left, right in pairwise(cuts(page))]


def fold(page):
    return page.sized(0.6, 0.6, within=0.1)[0].y


def halves(page, x):
    """Each half's fruit, told by its ground, and how many pictures lie on it."""
    fruits = {colour: fruit for fruit, colour in FRUIT_GROUNDS.items()}
    for y in (24, 64):
        marks = page.touching(x, fold(page) + y, 50, 20)
        if fruit := fruits.get(marks[0].look):
            yield fruit, sum(mark.kind == "art" for mark in marks)


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("Letter", (279.4, 215.9))])
def test_every_page_has_the_papers_size_its_margins_and_a_true_ruler(make_kit, paper, size):
    kit = make_kit("--paper", paper)
    assert len(kit.pages) == 19
    assert len(kit.data) < 1_000_000
    for page in kit.pages:
        assert page.size == pytest.approx(size, abs=0.01)
        image = page.page.render(scale=4 * 25.4 / 72, grayscale=True).to_pil()
        left, top, right, bottom = ImageOps.invert(image.convert("L")).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) / 4 >= 6.25
        assert len(page.sized(100, 0, within=0.35)) == 1


def test_every_picture_is_fine_enough_to_print(kit):
    for page in kit.pages:
        for thing in page.page.get_objects():
            if isinstance(thing, PdfImage):
                assert thing.get_px_size()[0] / thing.get_matrix().a * 25.4 > 440


def test_cards_are_88_by_63_between_their_marks(kit):
    assert len(cards(kit)) == 31
    for page, _ in cards(kit):
        assert gaps(cuts(page)) == {63}
        assert gaps({fold(page), *(round(mark.y, 2) for mark in page.sized(2.2, 0))}) == {88}


def test_every_card_has_the_same_back_and_nothing_else_on_it(kit):
    [back] = {page.touching(x, fold(page) - 44, 63, 88) for page, x in cards(kit)}
    assert [(mark.kind, mark.x, mark.y) for mark in back] == [("art", 0, 0)]


def test_cards_come_in_the_order_of_enrolment(kit):
    wanted = [card_named(name).halves for name in Sets().pieces(GAMES["durian"])]
    assert [tuple(halves(page, x)) for page, x in cards(kit)] == wanted
    text = cards(kit)[-1][0].text
    assert text.index("No Bananas") < text.index("No Triples") < text.index("Do Nothing")


def test_an_owners_deck_is_printed_in_its_own_order(make_kit, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("card,copies\ndurian1-grape3,9\nno-triples,1\nbanana1-durian2,3\n")
    kit = make_kit("--game", "durian", "--deck", deck)
    assert [list(halves(page, x)) for page, x in cards(kit)] == (
        9 * [[("durian", 1), ("grape", 3)]] + [[]] + 3 * [[("banana", 1), ("durian", 2)]]
    )
    assert "Durian: 13" in kit.pages[0].text
    assert not any("Monkeyland" in page.text for page in kit.pages)


def test_each_of_seven_seats_has_a_stand_whose_slits_fit_under_a_card(kit):
    [page] = kit.titled("Card stands")
    slits = page.sized(8, 0.6, within=0.1)
    assert len(slits) == 2 * 7
    assert gaps({round(slit.y, 2) for slit in slits}) == {60}


def test_eight_monkeys_are_alike_and_36_wide(kit):
    [page] = kit.titled("Monkeys")
    sides = page.sized(42, 36, within=0.05)
    middles = [((a.x + b.x) / 2, a.y) for a, b in zip(sides[::2], sides[1::2], strict=True)]
    assert len(middles) == 8
    assert len({page.touching(x, y, 120, 36) for x, y in middles}) == 1


def test_each_monkey_has_a_base_a_sticker_mark_and_a_fruit_disc(kit):
    [page] = kit.titled("Monkey bases")
    assert len(page.sized(40, 40)) == len(page.sized(25, 25)) == 8
    names = [page.words_near(disc.x, disc.y, 18) for disc in page.sized(36, 36)]
    assert names == [[fruit.title()] for fruit in FRUITS]


def test_tokens_come_in_order_and_fold_onto_identical_backs(kit):
    tokens = [(page, face) for page in kit.titled("Fruit tokens") for face in page.sized(36, 36)]
    names = [page.words_near(face.x, face.y, 18) for page, face in tokens]
    assert names == [[fruit.title()] for fruit in FRUITS for _ in range(3)]
    backs = set()
    for page, face in tokens:
        crease = max(dot.y for dot in page.sized(0.6, 0.6, within=0.1) if dot.y < face.y)
        backs.add(page.touching(face.x, 2 * crease - face.y, 36, 36))
    [back] = backs
    assert (back[0].x, back[0].y, back[0].width) == (0, 0, 40)


def test_nine_numbered_lianas_are_90_apart(kit):
    rings = [(page, ring) for page in kit.titled("Liana") for ring in page.sized(43.5, 43.5)]
    numbers = [page.words_near(ring.x, ring.y + 32, 7) for page, ring in rings]
    assert numbers == [[number] for number in "123456789"]
    assert gaps(cuts(kit.titled("Liana")[0])) == {90}
    assert gaps({round(ring.y, 2) for _, ring in rings[:8]}) == {90}
    assert gaps({round(ring.x, 2) for _, ring in rings[:8]}) == {90}


def test_lianas_7_and_9_are_marked_as_the_order_pads(kit):
    rings = [(page, ring) for page in kit.titled("Liana") for ring in page.sized(43.5, 43.5)]

    def lianas_with(size):
        return [
            number
            for number, (page, ring) in enumerate(rings, start=1)
            for mark in page.sized(size, size, within=0.2)
            if abs(mark.x - ring.x) < 45 and abs(mark.y - ring.y) < 45
        ]

    circle, square = 7.33, 6.67
    assert (lianas_with(circle), lianas_with(square)) == ([7], [9])


def test_the_cover_counts_the_stickers(kit):
    assert "Monkeyland: 32" in kit.pages[0].text
    assert "Durian: 31" in kit.pages[0].text


def test_tokens_are_left_out_unless_they_are_asked_for(make_kit):
    plain = make_kit("--game", "monkeyland")
    assert "Monkeyland: 8" in plain.pages[0].text
    assert (plain.titled("Fruit tokens"), "tokens" in plain.pages[-1].text) == ([], False)
