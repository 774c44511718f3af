"""What the host says, and when."""

import re
from collections import Counter

import pytest

from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.core.words import LANGUAGES
from companion.games.durian.rules.cards import DECK
from companion.screen import app
from companion.screen.app import Opening
from companion.screen.host import your_turn
from companion.screen.lines import MOST_TIMES, Memory, chat
from companion.screen.preferences import VOICE
from companion.session.commands import Remember, Start
from companion.sound.effects import SCORES
from companion.sound.studio import sentences
from tests.screen.proof import Proof
from tests.screen.test_put_right import INVENTORY, durian
from tests.support import tables
from tests.support.hearing import hear_family, hear_script

ORDER_OR_FRUIT = re.compile(
    r"((One|Two|Three|\d+) (strawberr|banana|grape|durian)\w*[.?]|Before: .*|\d+ for the salad\?"
    r"|(Or )?(banana|coconut|grape|mango|orange|pineapple|strawberry|watermelon)[!?])",
    re.IGNORECASE,
)
# The stock is 2 strawberries, 1 banana and 2 grapes. Nine strawberries are ordered, in threes.
HIDDEN_GORILLA = ("no-triples", "banana1-strawberry2", "do-nothing")
TRIPLES = ("banana1-strawberry3", "grape1-strawberry3", "durian1-strawberry3")


def words(people):
    return [heard for heard in people.ears.news() if heard not in SCORES]


def at_the_bell(sit, talk="host"):
    people = durian(sit, HIDDEN_GORILLA, TRIPLES)
    people.link.send(Remember(VOICE, talk))
    people.wait()
    people.ears.news()
    people.press("bell")
    return people


def test_each_wording_gets_its_turn_until_all_are_worn_out():
    memory, line = Memory(), chat("Hop, {name}! | Skip!", name="A | B")
    said = [memory.use(line) for _ in range(2 * MOST_TIMES + 1)]
    assert said == ["Hop, A | B!", "Skip!"] * MOST_TIMES + [""]


def test_a_slow_voice_repeats_what_it_has_ready_but_never_a_fifth_time():
    memory, line = Memory(), chat("Hop! | Skip!")
    said = [memory.use(line, is_ready="Skip!".__eq__) for _ in range(MOST_TIMES + 1)]
    assert said == ["Skip!"] * MOST_TIMES + ["Hop!"]


def test_players_do_not_hear_the_same_wordings_in_turn():
    ana, bo = ([w.replace(name, "") for w in your_turn(name).in_order] for name in ("Ana", "Bo"))
    assert sum(one == other for one, other in zip(ana, bo, strict=True)) <= 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "minds", "options"),
    [
        ("durian", ["beginner"] * 5, {}),
        ("durian", ["beginner", "odds"], {"rules": "boxed", "mood": "salad"}),
        ("monkeyland", ["fair:0"] * 2, {"monkeys": "8", "tokens": "screen"}),
        ("monkeyland", ["fair"] * 2, {"adventure": "11", "helped": ["Ana"]}),
    ],
)
def test_no_line_is_said_more_than_four_times(game, minds, options):
    heard = hear_family(game, minds, seed=1, **options)
    times = Counter(line for line in heard if not ORDER_OR_FRUIT.fullmatch(line))
    assert len(times) > 30
    assert max(times.values()) <= 4


@pytest.mark.slow
@pytest.mark.parametrize("game", ["durian", "monkeyland"])
def test_each_language_has_its_own_lines_and_a_kind_word_for_everybody(game):
    minds = {"durian": ["beginner"] * 3, "monkeyland": ["perfect", "fair", "forgetful"]}[game]
    english, *others = (hear_family(game, minds, 2, language) for language in LANGUAGES)
    for heard in (english, *others):
        assert not re.search("[{}|]", "".join(heard))
        assert all(name in line for name, line in zip(("Ana", "Bo", "Cy"), heard[-3:], strict=True))
    for heard in others:
        assert {*heard} & {*english} <= {"Ana?", "Bo?", "Cy?", "Mango!", "Orange!"}


def test_the_check_is_told_in_step_with_its_picture(sit, monkeypatch):
    monkeypatch.setattr(app, "Canvas", Proof)
    people, told = at_the_bell(sit), []
    while people.app.frame.skippable:
        shown = [text for text, *_place in people.app.frame.canvas.texts]
        told += [(line, shown) for line in words(people)]
        people.wait(0.2)
    assert [line for line, _shown in told] == [
        "Here comes the manager!",
        "9 strawberries?",
        "Let me see…",
        "We have only 2!",
        "And this gorilla does nothing!",
        "But wait!",
        "No Triples cancels 9 fruits!",
    ]
    assert "?" in told[2][1]
    assert "2" in told[3][1]
    assert "No Triples  \N{MINUS SIGN}9" in told[6][1]
    assert words(people) == ["So there is enough after all!", "Who rang?"]
    people.click("seat-0")
    assert words(people)[:2] == ["That is one angry point for Ana.", "Never mind, Ana."]


def test_a_twist_that_is_skipped_is_still_told(sit):
    people = at_the_bell(sit)
    people.ears.news()
    people.press("left")
    assert words(people)[:2] == ["No Triples cancels 9 fruits!", "So there is enough after all!"]


def test_the_pause_is_on_the_closest_call(sit):
    people = durian(sit, INVENTORY, ("banana1-strawberry3", "grape1-banana2"))
    people.ears.news()
    people.press("bell")
    people.wait(8.5)
    assert words(people)[1:] == [
        "Two bananas?",
        "We have 3 in stock.",
        "Three strawberries?",
        "Let me see…",
        "I can see 3 here.",
    ]


@pytest.mark.parametrize(
    ("stored", "count"), [("quiet", 0), (False, 0), ("prompts", 3), ("host", 9), (True, 9)]
)
def test_the_setting_has_three_levels_and_a_stored_switch_still_counts(sit, stored, count):
    people = at_the_bell(sit, stored)
    for _ in range(20):
        people.wait(1)
    assert len(words(people)) == count


def test_the_setting_steps_through_its_levels(sit):
    people, levels = sit(), []
    people.click("settings")
    for _ in range(3):
        people.click("voice")
        levels.append(people.app.frame.preferences.talk)
    assert levels == ["prompts", "quiet", "host"]


def test_after_a_pause_only_the_prompt_is_said_again(sit):
    people = durian(sit)
    assert words(people)[-2:] == ["Two bananas.", "Cy, draw a card or ring the bell."]
    people.click("pause", "resume")
    assert words(people) == ["Cy, draw a card or ring the bell."]


def test_the_next_move_cuts_off_what_is_being_said(sit):
    people = durian(sit)
    people.ears.entries()
    people.tap("banana1-grape2")
    speech = [entry[1:] for entry in people.ears.entries() if entry.call in ("hush", "say")]
    assert speech == [("hush", None), ("say", "Cy, choose a side.")]


@pytest.mark.parametrize("game", GAMES)
def test_the_opening_lines_are_got_ready_on_the_line_up(sit, game):
    people = sit()
    people.click(game)
    ready = {*sentences("en", people.ears.expected)}
    people.click("play")
    people.wait(4)
    people.click("ok" if game == "monkeyland" else "pile")
    said = sentences("en", words(people))
    assert len(said) > 4
    assert [sentence for sentence in said if sentence not in ready] == []


def test_a_cheer_that_is_not_recorded_yet_gives_way_to_one_that_is(sit):
    people = sit("monkeyland", options={"tokens": "screen"})
    people.ears.missing = {"What a lucky guess, A!", "What a lucky guess, B!", "How did you know?"}
    people.click("ok")
    people.wait(4)
    state = people.simulation.session.referee.state
    people.click(f"liana-{state.seating.index(f'monkey-{state.treat}') + 1}")
    people.wait(2)
    assert "Lucky you!" in words(people)


def test_the_menu_gets_both_games_ready_and_names_go_with_the_line_up(sit):
    people = sit()
    usual = people.ears.expected
    assert {"Banana!", "Three strawberries."} <= {*usual}
    people.click("monkeyland")
    assert any(line.startswith("Your turn, ") for line in people.ears.expected)
    people.click("back")
    assert people.ears.expected == usual
    people.link.send(Remember(VOICE, "quiet"))
    people.wait()
    assert people.ears.expected == []


def test_until_the_bell_no_card_changes_what_is_said_or_got_ready_or_when(sit):
    def evening(inventory):
        people, noticed = durian(sit, inventory, ()), []
        for card in (*TRIPLES, "no-bananas"):
            people.tap(card)
            for _tenth in range(5):
                noticed.append((people.ears.news(), people.ears.expected, people.ears.tension))
                people.wait(0.1)
            people.press("ok" if card == "no-bananas" else "right")
        return noticed

    first = evening(HIDDEN_GORILLA)
    assert first == evening(INVENTORY)
    assert "Three strawberries." in first[0][1]
    assert first[0][2] < first[-1][2]


def test_a_mood_is_told_to_its_end_and_a_salad_is_counted_together(sit):
    people = sit(opening=Opening("match"))
    players, options = [Player("Ana"), Player("Bo")], {"mood": "salad"}
    people.link.send(Start(make_header(GAMES["durian"], players, options, seed=7)))
    for _ in range(10):
        people.wait(0.4)
    speech = [entry.value for entry in people.ears.entries() if entry.call in ("hush", "say")]
    assert speech[0] == "Fruit salad! Strawberries and grapes are counted together."
    assert people.match.phase == "draw"
    assert None not in speech

    script = ["game durian", "players Ana, Bo", "mood salad", *(f"tap {c}" for c in INVENTORY)]
    script += ["tap banana1-strawberry3", "press right", "tap strawberry1-grape3", "press right"]
    heard = hear_script("\n".join([*script, "press bell"]))
    assert heard[heard.index("6 for the salad?") :][1:3] == ["Let me see…", "We have only 5!"]


def false_alarms(players, ringers):
    """What is heard when each of those rings in turn, with nothing ordered."""
    deal = [f"tap {card}" for card in DECK[: max(3, len(players.split(",")))]]
    games = (
        step for name in ringers for step in (*deal, "press bell", f"choose {name}", "press ok")
    )
    return hear_script("\n".join(["game durian", f"players {players}", *games]))


def test_it_notices_a_comeback_a_streak_seven_points_and_the_last_token():
    assert "What a comeback, A!" in false_alarms("A, B", "AB")
    heard = false_alarms("A, B, C, D, E, F, G", "ABCDEFG")
    assert heard[heard.index("That is 3 angry points for C.") :][1:3] == [
        "Careful, C, you are one token from seven!",
        "Three checks in a row, and no token for D!",
    ]
    assert not any("comeback" in line for line in heard)
    assert heard.index("This is the last token, and the biggest!") > heard.index(
        "That is 6 angry points for F."
    )


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_beat_of_the_check_fits_the_screen(sit, monkeypatch, language):
    monkeypatch.setattr(app, "Canvas", Proof)
    people = durian(sit, ("no-bananas", "no-triples", "do-nothing"), (*TRIPLES, "grape1-banana2"))
    people.link.send(Remember("language", language))
    people.press("bell")
    assert people.app.frame.skippable
    while people.app.frame.skippable:
        assert [*people.app.frame.canvas.faults()] == []
        people.wait(1.3)


def test_after_an_undo_it_says_whose_move_it_is_and_what_to_put_back():
    orders = "tap grape1-banana2\npress left\ntap durian1-grape2\npress left\n"
    heard = hear_script(tables.durian(f"{orders}press undo"))
    assert heard[-1] == "Bo, choose a side."
    miss = "tap token-banana\nput monkey-grape on liana-7\n"
    heard = hear_script(tables.monkeyland(f"{miss}press undo\nput monkey-grape on liana-3"))
    assert "liana 7 to liana 3" in heard[-2]
    assert heard[-1].startswith("Ana, ")


def test_a_check_that_is_undone_and_rung_again_is_told_again():
    heard = hear_script(
        tables.durian("tap grape1-banana2\npress left\npress bell\npress undo\npress bell")
    )
    warning = heard.index("Careful: everybody has now seen the inventory cards.")
    assert [line.endswith("a false alarm!") for line in heard[warning:]].count(True) == 1


def test_news_from_before_an_undo_is_not_told_a_second_time():
    hit = "tap token-banana\nput monkey-banana on liana-7\n"
    miss = "tap token-mango\nput monkey-grape on liana-1\n"
    undone = tables.monkeyland(f"{hit}{miss}press undo\n")
    assert hear_script(f"{undone}end-match")[len(hear_script(undone))] == "Ana wins!"


def test_the_manager_roars_at_too_little_stock(sit):
    people = durian(sit, INVENTORY, ("banana1-strawberry3", "grape1-strawberry3"))
    people.press("bell")
    people.watch_the_show()
    assert {"roar", "verdict"} & {*people.ears.news()} == {"roar"}
