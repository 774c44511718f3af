"""What each light does, from the view alone."""

from dataclasses import replace
from itertools import groupby

import pytest

from companion.core.clock import MILLISECOND
from companion.core.corrections import SetHelp
from companion.games.monkeyland.rules.actions import Carry
from companion.games.monkeyland.rules.adventure import LEVELS, Twist
from companion.lights import palette as look
from companion.lights.palette import WAITING, Light
from companion.lights.scene import lights_for
from companion.sensing.signals import LIANAS, READERS, SLOT
from companion.session.commands import Enrol, Examine, Remember, WalkRound
from companion.session.view import REDUCED_MOTION, RobotPlan
from companion.simulator.simulation import tag_of
from companion.testing import Table
from tests.support.tables import SEATED, durian, monkeyland, played

HIT, MISS = Light(look.GREEN, look.QUICK), Light(look.RED, look.SLOW)
BANANA = "tap token-banana\n"
A_HIT = BANANA + "put monkey-banana on liana-7\n"
A_MISS = BANANA + "put monkey-grape on liana-7\n"
A_REPAIR = BANANA + "put monkey-grape on liana-9\nwait 1\n"


def lights(table):
    session = table.simulation.session
    return lights_for(session.view, session.clock.now)


def send(table, command):
    table.simulation.session.send(command)
    table.wait(0.01)


def in_grey(table):
    """What somebody who sees no colours gets, over three seconds of this view."""
    return {
        reader: [light.level(beat * look.BEAT) for beat in range(12)]
        for reader, light in lights(table).items()
    }


def test_the_empty_lianas_wait_for_their_monkeys():
    table = played("game monkeyland\nplayers Ana\nput monkey-banana on liana-2")
    assert lights(table) == dict.fromkeys({*LIANAS[:7]} - {"liana-2"}, WAITING)


def test_the_slot_waits_for_a_token_and_then_the_free_liana_glows():
    assert lights(played(monkeyland())) == {SLOT: WAITING}
    assert lights(played(monkeyland(BANANA))) == {"liana-7": WAITING}


def test_a_landing_shows_before_it_is_judged():
    table = played(monkeyland(BANANA + "lift monkey-grape"))
    table.pace(0.08)
    table.put("monkey-grape", "liana-7")
    assert lights(table) == {"liana-7": Light(look.WHITE)}


def test_a_hit_and_a_miss_flash_where_the_monkey_landed_for_as_long_as_its_fruit_shows():
    assert lights(played(monkeyland(A_HIT))) == {"liana-7": HIT, SLOT: HIT}
    table = played(monkeyland(A_MISS))
    assert lights(table) == {"liana-7": MISS, "liana-3": WAITING}
    table.wait(2.2)
    assert lights(table) == {"liana-3": WAITING}


def test_with_one_reader_the_slot_gives_the_verdict():
    seated = SEATED.replace("put", "tap").replace(" on liana", " # ")
    table = played(f"game monkeyland\nplayers Ana\nreaders single\n{seated}press ok\n{BANANA}")
    assert lights(table) == {SLOT: WAITING}
    table.tap("monkey-grape")
    assert lights(table) == {SLOT: MISS}


def test_a_repair_runs_from_where_the_monkey_is_to_where_it_belongs():
    grey = in_grey(played(monkeyland(A_REPAIR)))
    assert grey.keys() == {"liana-9", "liana-3"}
    assert (grey["liana-9"].index(1), grey["liana-3"].index(1)) == (0, 2)


def test_a_robots_wish_is_shown_like_a_repair():
    view = played(monkeyland(BANANA)).simulation.session.view
    shown = lights_for(replace(view, robot_plan=RobotPlan("", Carry(2, 7))), 0)
    assert (shown["liana-2"].rhythm, shown["liana-7"].rhythm) == (look.FROM, look.TO)


def test_help_lights_its_choices():
    table = played(monkeyland(BANANA))
    send(table, SetHelp(0, True))
    choices = table.simulation.session.view.match.board.game.lianas_to_try
    lit = {reader for reader, light in lights(table).items() if light == Light(look.YELLOW)}
    assert lit == {f"liana-{n}" for n in choices} != set()


def test_a_storm_goes_to_and_fro_and_the_end_is_a_rainbow():
    level = next(n for n, each in LEVELS.items() if Twist.STORM in each.twists)
    table, storms = Table(), 0
    table.start("monkeyland", ["Ana"], adventure=level, clock="off")
    session = table.simulation.session
    count = session.referee.state.terms.monkeys[0]
    for fruit, liana in zip(session.referee.state.fruits[:count], LIANAS, strict=False):
        table.put(f"monkey-{fruit}", liana)
    table.press("ok")
    while not (state := session.referee.state).over:
        if state.phase == "storm":
            storms, (one, other) = storms + 1, state.storms[-1].lianas
            assert session.view.match.prompt.readers == {f"liana-{one}", f"liana-{other}"}
            assert lights(table)[f"liana-{one}"] == Light(look.BLUE, look.TICK)
            assert lights(table)[f"liana-{other}"] == Light(look.BLUE, look.TOCK)
            table.lift(state.seating[other - 1])
            table.put(state.seating[one - 1], f"liana-{other}")
            table.put(state.seating[other - 1], f"liana-{one}")
        else:
            jumpers = [state.seating[liana - 1] for liana in state.jumpers]
            right = [monkey for monkey in jumpers if state.taste_of(monkey) in state.treats]
            table.put((right or jumpers)[0], f"liana-{state.free_liana}")
    table.wait(3)
    assert storms
    assert lights(table).keys() == {*READERS}
    assert len({light.colour for light in lights(table).values()}) == 6


@pytest.mark.parametrize("still", [False, True])
def test_nothing_is_told_by_colour_alone_and_reduced_motion_holds_every_light_still(still):
    seen = []
    for steps in (BANANA, A_HIT, A_MISS, A_REPAIR):
        table = played(monkeyland(steps))
        send(table, Remember(REDUCED_MOTION, still))
        seen.append(in_grey(table))
    waiting, hit, miss, repair = seen
    assert waiting["liana-7"] != hit["liana-7"] != miss["liana-7"] != waiting["liana-7"]
    assert repair["liana-9"] != repair["liana-3"]
    assert all(len({*levels}) == 1 for grey in seen for levels in grey.values()) == still


def test_the_pads_are_lit_only_when_orders_go_there():
    assert lights(played(durian())) == {SLOT: WAITING}
    table = played("game durian\nplayers Ana, Bo, Cy\norders pads")
    assert lights(table) == {SLOT: WAITING}
    assert lights(played(durian(headings="orders pads"))).keys() == {"liana-7", "liana-9"}


def test_the_pads_are_dark_while_no_order_can_go_there():
    drawn = "tap grape1-banana2\n"
    assert lights(played(durian(drawn, "orders pads"))).keys() == {"liana-7", "liana-9"}
    assert lights(played(durian(drawn + "press left\ntap no-triples", "orders pads"))) == {}
    for_a_robot = played(durian("hand-over Ana\npace 0.1\n" + drawn, "orders pads"))
    assert for_a_robot.simulation.session.view.match.phase == "side"
    assert lights(for_a_robot) == {}


@pytest.mark.parametrize("orders", ["buttons", "pads"])
def test_no_light_invites_a_tap_while_a_new_card_waits_for_its_name(orders):
    table = played(durian(headings=f"orders {orders}"))
    inviting = lights(table)
    del table.simulation._spare_tags[tag_of("grape1-banana2")]
    table.tap("grape1-banana2")
    assert table.simulation.session.view.match.unknown_tag.expected
    assert lights(table) == {}
    table.press("undo")
    assert lights(table) == inviting != {}


def test_no_light_invites_a_tap_while_a_card_may_be_somebodys_inventory():
    dealt = "tap banana1-strawberry2\ntap strawberry1-grape2\nenter unreadable\n"
    table = played(f"game durian\nplayers Ana, Bo, Cy\n{dealt}")
    assert lights(table) == {SLOT: WAITING}
    table.tap("grape1-banana2")
    assert lights(table) == {}


def test_no_light_invites_a_tap_that_would_come_with_the_bell():
    dealt = "tap banana1-strawberry2\ntap strawberry1-grape2\nenter unreadable\n"
    order = "enter grape1-banana2\npress left\npace 0.1\npress bell"
    table = played(f"game durian\nplayers Ana, Bo, Cy\n{dealt}{order}")
    assert table.simulation.session.view.match.phase == "inventory"
    assert lights(table) == {}
    table.wait(0.5)
    assert lights(table) == {SLOT: WAITING}


@pytest.mark.parametrize(
    ("side", "colour", "shape"),
    [("right", look.RED, (1, 3, 5, 7, 9)), ("left", look.GREEN, (1, 2, 3, 4, 6, 7, 8, 9))],
)
def test_the_check_builds_up_and_tells_its_verdict_no_sooner_than_the_screen(side, colour, shape):
    table = played(durian(f"tap strawberry1-durian3\npress {side}\npace 0.1\npress bell"))
    view, now = table.simulation.session.view, table.simulation.clock.now
    during = [lights_for(view, at) for at in range(now, view.match.reveal_at, 100 * MILLISECOND)]
    assert [count for count, _ in groupby(len(each) - 1 for each in during)] == [*range(1, 10)]
    assert [rhythm for rhythm, _ in groupby(each[SLOT].rhythm for each in during)] == [
        *(look.SOFT, look.QUICK, look.SOFT)
    ]
    verdict = lights_for(view, view.match.reveal_at)
    assert verdict.keys() == {SLOT, *(f"liana-{n}" for n in shape)}
    assert {light.colour for light in verdict.values()} == {colour}
    send(table, Remember(REDUCED_MOTION, True))
    assert lights(table).keys() == verdict.keys()


def test_a_pause_is_dark_and_enrolment_lights_the_slot():
    table = played(monkeyland(BANANA + "pause"))
    assert lights(table) == {}
    send(table, Enrol(("monkey-banana",)))
    assert lights(table) == {SLOT: WAITING}


def test_the_slot_is_dark_while_enrolment_waits_for_an_answer():
    table = played(monkeyland("pause"))
    send(table, Enrol(("monkey-banana",)))
    table.tap("uid:08A1B2C3")  # a phone
    assert lights(table) == {}
    table.press("ok")
    assert lights(table) == {SLOT: WAITING}


def test_the_doctor_lights_every_reader_and_then_the_one_that_it_asks_for():
    table = played("game durian\nplayers Ana, Bo")
    send(table, Examine())
    colours = [lights(table)[reader].colour for reader in READERS]
    assert colours == [look.WHITE, *[look.RED] * 3, *[look.GREEN] * 3, *[look.BLUE] * 3]
    table.wait(1)
    send(table, WalkRound())
    assert lights(table).keys() == {SLOT}
    table.put("no-triples", SLOT)
    assert lights(table).keys() == {"liana-1"}
