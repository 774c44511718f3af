"""Tables that differ only in their secrets sound the same, and at the same moments.

The diary has every effect, line, hush and change of the background. It also has each list of lines
to record ahead, since those decide how soon a line is ready.
"""

import pytest

from companion.games.monkeyland.rules.pieces import FRUITS, all_monkeys
from companion.simulator.simulation import tag_of
from tests.screen.test_put_right import durian

FRAME = 0.05
ORDERS = ("grape1-banana2", "strawberry1-banana2", "durian1-grape2", "banana1-grape2")
# Enough for those orders, far too little, and two gorillas that change the verdict.
INVENTORIES = (
    ("strawberry1-banana3", "durian1-banana2", "strawberry1-grape3"),
    ("banana1-strawberry2", "durian1-strawberry2", "do-nothing"),
    ("no-bananas", "no-triples", "strawberry1-grape2"),
)


def watch(people, seconds):
    for _ in range(round(seconds / FRAME)):
        people.wait(FRAME)


def calls(diary):
    return {entry.call for entry in diary}


def up_to_the_bell(sit, inventory):
    people = durian(sit, inventory, orders=())
    for card in ORDERS:
        people.tap(card)
        people.press("right")
        watch(people, 1)
    return people


@pytest.mark.slow
def test_the_inventory_cannot_be_heard_before_the_bell(sit):
    first, *others = (up_to_the_bell(sit, inventory).ears.diary for inventory in INVENTORIES)
    assert calls(first) == {"play", "say", "hush", "expect", "tension"}
    assert others == [first, first]


def test_the_background_tightens_with_each_order_and_each_fruit_is_heard(sit):
    diary = up_to_the_bell(sit, INVENTORIES[0]).ears.diary
    tensions = [entry.value for entry in diary if entry.call == "tension"]
    assert len(tensions) > len(ORDERS)
    assert tensions == sorted(tensions)
    effects = [entry.value for entry in diary if entry.call == "play" and entry.value != "tap"]
    assert effects == ["banana", "banana", "grape", "grape"]


def first_jump(sit, monkeys, jumper, seconds):
    """The treat is a banana. That monkey goes from liana 1 to the free one."""
    people = sit("monkeyland", options={"tokens": "tagged"}, real=True)
    for liana, monkey in enumerate((jumper, *monkeys), start=1):
        people.put(monkey, f"liana-{liana}")
    people.press("ok")
    people.tap("token-banana")
    people.simulation.world.lift(tag_of(jumper))
    people.simulation.disturb()
    watch(people, 1)
    people.simulation.world.put(tag_of(jumper), "liana-7")
    people.simulation.disturb()
    watch(people, seconds)
    assert people.game.moves == 1
    return people.ears.diary


@pytest.mark.slow
def test_where_the_unseen_monkeys_sit_cannot_be_heard(sit):
    *unseen, jumper = all_monkeys(FRUITS[:6])
    diary = first_jump(sit, unseen, jumper, 5)
    assert calls(diary) == {"play", "say", "hush", "expect", "tension"}
    assert first_jump(sit, unseen[::-1], jumper, 5) == diary


def test_a_hit_and_a_miss_sound_alike_while_the_monkey_is_in_the_air(sit):
    right, wrong, *others = all_monkeys(FRUITS[:6])
    hit = first_jump(sit, [wrong, *others], right, 0.5)
    miss = first_jump(sit, [right, *others], wrong, 0.5)
    assert "chatter" in [entry.value for entry in hit]
    assert [each for each in hit if each.call != "expect"] == [
        each for each in miss if each.call != "expect"
    ]
