import pygame
import pytest

from companion.screen.app import Opening
from companion.screen.preferences import VOICE
from companion.session.commands import Remember
from companion.session.view import REDUCED_MOTION
from companion.sound.outputs import Output
from tests.screen.test_whole_matches import Buttons, Keyboard, Mouse

FALSE_ALARM = "There is enough of everything: a false alarm!"


def quiet(people, **settings):
    for key, value in settings.items():
        people.link.send(Remember(key, value))
    people.wait(3)
    people.ears.news()
    return people


def monkeyland(sit, **settings):
    people = sit("monkeyland", options={"tokens": "screen"})
    people.click("ok")
    return quiet(people, **settings)


def jump(people, hit):
    seating = enumerate(people.simulation.session.referee.state.seating, start=1)
    wanted = f"monkey-{people.game.treat}"
    people.click(
        next(f"liana-{n}" for n, monkey in seating if monkey and (monkey == wanted) == hit)
    )


def test_the_verdict_is_heard_once_and_only_when_the_show_is_over(sit):
    people = quiet(sit("durian"))
    people.click("bell")
    people.wait(1.5)
    assert people.ears.news() == ["bell", "stomp", "Here comes the manager!"]
    people.watch_the_show()
    assert people.ears.news() == ["verdict", FALSE_ALARM, "Who rang?"]
    people.key(pygame.K_TAB)
    people.wait(3)
    assert people.ears.news() == []


def test_with_reduced_motion_the_verdict_comes_with_the_bell(sit):
    people = quiet(sit("durian"), **{REDUCED_MOTION: True})
    people.click("bell")
    assert people.ears.news() == ["bell", "verdict", FALSE_ALARM, "Who rang?"]


def test_an_undo_or_a_reopening_replays_nothing(sit):
    people = sit("durian")
    people.click("pile", "left")
    quiet(people).click("undo")
    people.wait(3)
    assert (people.match.phase, people.ears.news()) == ("side", ["A, choose a side."])

    people.click("bell")
    people.watch_the_show()
    people.click("seat-0")
    people.simulation.session.reopen_latest()
    people = sit(simulation=people.simulation, opening=Opening("match"))
    people.click("resume")
    assert people.ears.news() == ["Ready for the next deal?"]


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize(
    ("hit", "effect", "said"),
    [
        (True, "hit", ["What a lucky guess, A!", "Who likes the {}?"]),
        (False, "miss", ["Now we know!", "Your turn, B.", "Look for the {}!"]),
    ],
)
def test_a_jump_is_heard_as_it_lands_and_then_the_next_prompt(sit, calm, hit, effect, said):
    people = monkeyland(sit, **{REDUCED_MOTION: calm})
    jump(people, hit)
    fruit = people.match.board.shown_fruit
    if not calm:
        assert people.ears.news() == ["chatter"]
    people.wait(2)
    said = [line.format(people.game.treat) for line in said]
    assert people.ears.news() == [effect, fruit, f"{fruit.title()}!", *said]


def test_the_monkey_that_has_just_missed_is_refused_with_nothing_to_repair(sit):
    people = monkeyland(sit)
    jump(people, hit=False)
    quiet(people).click(f"liana-{people.game.barred_liana}")
    people.wait(1)
    assert people.ears.news() == ["refuse", "That monkey has just jumped. Choose another."]
    assert (people.match.phase, people.game.moves) == ("move", 1)


def test_a_win_has_one_fanfare_and_the_voice_can_be_off(sit):
    people = monkeyland(sit, **{REDUCED_MOTION: True, VOICE: False})
    for _ in range(17):
        jump(people, hit=True)
    assert "fanfare" not in people.ears.news()
    jump(people, hit=True)
    people.click("pause", "settings", "back", "resume")
    assert people.ears.news() == ["fanfare"]


def test_the_last_five_seconds_tick(sit):
    people = quiet(sit("durian"))
    people.wait(people.match.seconds_left(people.link.clock.now) - 8)
    for _ in range(28):
        people.wait(0.25)
    assert people.ears.news() == ["tick"] * 5


def test_a_deal_is_heard_and_its_cards_are_not(sit):
    people = quiet(sit("durian", real=True))
    people.tap("banana1-grape2")
    assert people.ears.news() == ["tap", "Tap a card face down for B, then stand it up."]


def test_m_mutes_only_in_a_match_and_the_volume_is_kept(sit):
    people = sit("durian")
    usual = people.ears.volume
    people.click("pause", "settings", "quieter", "back")
    quieter = people.ears.volume
    people.key(pygame.K_m)
    assert usual > quieter > people.ears.volume == 0
    people.click("settings", "sound", "back", "home", "durian")
    people.key(pygame.K_m)
    assert people.ears.volume == sit(simulation=people.simulation).ears.volume == quieter


@pytest.mark.parametrize("kind", [Mouse, Keyboard, Buttons])
def test_a_speaker_that_comes_late_can_be_chosen_and_is_kept(sit, kind):
    hands = kind(people := sit())
    hands.use("settings")
    people.ears.outputs = (Output("vc4hdmi0", "HDMI 0"), Output("Device", "USB Audio Device"))
    people.wait()
    for name in ("vc4hdmi0", "Device", "", "vc4hdmi0"):
        hands.use("output")
        assert (people.ears.output, people.ears.news()) == (name, ["hit"])

    unplugged = sit(simulation=people.simulation)
    assert unplugged.ears.output == "vc4hdmi0"
    unplugged.click("settings", "output")
    assert unplugged.ears.output == ""
