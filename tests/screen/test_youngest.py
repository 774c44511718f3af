"""The short round, help, the team game, the first match's tips, and the voice's calls."""

from dataclasses import replace

import pytest

from companion.core.corrections import EndMatch
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.core.words import LANGUAGES
from companion.games.durian.rules.actions import TurnOrder
from companion.journal.journal import Journal
from companion.screen.app import Opening
from companion.sensing.signals import LIANA_PADS
from companion.session.commands import Remember, Start
from companion.session.view import REDUCED_MOTION
from companion.simulator.simulation import Simulation
from tests.screen.test_whole_matches import Buttons, Mouse

TWO_BANANAS = {
    "en": "two bananas",
    "de": "zwei Bananen",
    "es": "dos plátanos",
    "fr": "deux bananes",
    "ru": "два банана",
}
INVENTORY = ("banana1-grape2", "banana1-strawberry2")


def said(people):
    return " ".join(people.ears.news())


def jump(people, hit=True):
    state = people.simulation.session.referee.state
    lianas = [offer.source for offer in state.offers()]
    right = state.liana_of(f"monkey-{state.treat}")
    people.click(f"liana-{right if hit else min({*lianas} - {right})}")


def play_round(people, misses=0):
    people.click("ok")
    for hit in [False] * misses + [True] * 6:
        jump(people, hit)


def short_team_game(people):
    people.link.send(Remember(REDUCED_MOTION, True))
    people.link.send(Remember("options-monkeyland", {"tokens-per-fruit": "1"}))
    people.wait()
    people.click("monkeyland", "play")
    header = people.simulation.session.referee.match.header
    people.link.send(Start(replace(header, options={**header.options, "team": "on"})))
    people.wait()
    return people


@pytest.mark.parametrize("kind", [Mouse, Buttons])
def test_help_is_chosen_a_touch_away_and_follows_its_player(sit, kind):
    hands = kind(people := sit())
    for name in ("monkeyland", "options", "tokens-per-fruit", "help-1", "done"):
        hands.use(name)
    people.click("player-0", "remove", "join-frog", "play", "pause", "home", "monkeyland", "play")
    assert [(p.name, p.helped) for p in people.match.players] == [("Tiger", True), ("Frog", False)]
    hands.use("ok")
    assert people.game.face_down == 11
    assert len(people.game.lianas_to_try) == 6
    assert said(people).endswith("Who likes the orange? Nobody has seen it yet.")
    while people.game.trying_the_unseen:
        jump(people)
        people.wait(2)
    one, *others = people.game.lianas_to_try
    assert len(others) == 4, "A child who is far ahead is spared only one monkey."
    assert people.lines[-1] == "Try a lit one."
    people.ears.news()
    assert people.app.focus.control.name == f"liana-{one}"
    jump(people, hit=False)
    people.wait(2)
    assert "Try" not in said(people)


def test_a_team_beats_its_best_and_an_undo_takes_the_record_back(sit, tmp_path):
    with Journal(tmp_path) as journal:
        people = short_team_game(sit(simulation=Simulation(journal)))
        play_round(people, misses=2)
        assert (people.match.winners, people.link.view.moves_to_beat) == ((0, 1), None)
        assert "Together, in 8 moves!" in people.ears.news()
    with Journal(tmp_path) as journal:
        people = short_team_game(sit(simulation=Simulation(journal)))
        play_round(people)
        assert "Together, in 6 moves! That is a new best!" in people.ears.news()
        people.click("undo")
        people.wait(2)
        jump(people, hit=False)
        jump(people)
        people.click("ok", "ok")
        assert people.link.view.moves_to_beat == 7


def test_a_best_counts_only_for_a_whole_round_of_the_same_kind(sit):
    people = short_team_game(sit())
    play_round(people)
    header = people.simulation.session.referee.match.header

    def to_beat(**changes):
        people.link.send(Start(replace(header, **changes)))
        people.wait()
        return people.link.view.moves_to_beat

    for option in ({"monkeys": "7"}, {"tokens-per-fruit": "2"}, {"forgive": "off"}):
        assert to_beat(options={**header.options, **option}) is None
    for player in (Player("Bo", helped=True), Player("Robo", robot="perfect")):
        assert to_beat(players=(Player("Ana"), player)) is None
    assert to_beat(players=(Player("Ana"),)) == 6
    people.click("ok")
    jump(people)
    people.link.send(EndMatch())
    assert to_beat() == 6


def test_the_first_round_teaches_each_rule_once_and_the_second_none(sit):
    rules = ("hides its", "Pick a monkey", "Another fruit?", "The same fruit?", "Feed all the")
    people = short_team_game(sit())
    people.link.send(EndMatch())  # A false start is not having played.
    people.wait(3)
    people.ears.news()
    for times in (1, 0):
        people.click("ok")
        play_round(people, misses=2)
        heard = said(people)
        assert [heard.count(rule) for rule in rules] == [times] * len(rules)
    people.click("home", "durian", "play")
    assert people.link.view.coached


def test_a_first_match_of_durian_teaches_the_turn_and_then_the_tokens(sit):
    people = sit()
    people.link.send(Remember(REDUCED_MOTION, True))
    people.click("durian", "play")
    people.wait(4)
    while len(people.game.turns) < 2 or not people.game.orders:
        people.click("pile")
        if people.game.held:
            people.press("ok" if people.game.held.is_gorilla else "left")
    people.click("bell")
    if people.match.phase == "ringer":
        people.click("seat-0")
    people.click("ok")
    people.wait(4)
    people.click("pile")
    heard = said(people)
    rules = ("shop's stock", "Choose one half", "Ring for the manager", "one point more")
    assert [heard.count(rule) for rule in rules] == [1] * len(rules)


def test_a_helped_player_is_asked_once_when_the_other_monkey_lands(sit):
    people = sit()
    people.click("monkeyland", "options", "help-1", "done", "play", "ok")
    people.ears.news()
    jump(people, hit=False)
    for _ in range(8):
        people.wait(0.15)
    heard = said(people)
    assert (heard.count("Tiger"), heard.count("Nobody has seen it yet.")) == (1, 1)


def durian(sit, inventory=INVENTORY, dummy="grape1-durian2", language="en", **options):
    """A first match at a real table, with the cards dealt."""
    simulation = Simulation()
    players = [Player("Bo"), Player("Ana")]
    header = make_header(GAMES["durian"], players, options, turn_seconds=None)
    for command in (Remember("language", language), Remember(REDUCED_MOTION, True)):
        simulation.session.send(command)
    simulation.session.send(Start(replace(header, coached=True)))
    simulation.wait(0)
    people = sit(simulation=simulation, real=True, opening=Opening("match"))
    for card in (*inventory, dummy):
        people.tap(card)
    return people


def test_each_order_flip_and_correction_is_called_once(sit):
    people = durian(sit)
    people.tap("grape1-banana2")
    assert "banana" not in said(people)
    people.press("right")
    assert said(people).startswith("banana Two bananas. Ana")
    people.link.send(TurnOrder(0))
    people.wait()
    assert "One grape." in said(people)
    people.tap("do-nothing")
    assert "Then the gorilla joins the stock." in said(people)
    people.press("ok")
    assert "Before: one grape. Now: two bananas." in said(people)
    people.press("bell")
    assert "Before" not in said(people)


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_order_on_a_pad_is_called(sit, language):
    people = durian(sit, language=language, orders="pads")
    people.put("grape1-banana2", LIANA_PADS[1])
    assert f"{TWO_BANANAS[language]}.".lower() in said(people).lower()


def test_nothing_shown_or_spoken_depends_on_the_hidden_cards(sit):
    def evening(inventory):
        people, noticed = durian(sit, inventory), []
        for card, button in (("grape1-banana2", "right"), ("do-nothing", "ok")):
            for act, thing in ((people.tap, card), (people.press, button)):
                act(thing)
                noticed.append((said(people), people.pixels))
        return noticed

    assert evening(INVENTORY) == evening(("no-bananas", "no-triples"))


def test_nothing_shown_or_spoken_depends_on_the_unseen_monkeys(sit):
    def evening(unseen):
        players = [Player("Bo", helped=True)]
        header = make_header(GAMES["monkeyland"], players, {"team": "on"})
        people, noticed = sit(real=True, opening=Opening("match")), []
        people.link.send(Start(replace(header, coached=True)))
        for liana, fruit in enumerate(("banana", "coconut", *unseen), start=1):
            people.put(f"monkey-{fruit}", f"liana-{liana}")
        people.press("ok")
        people.tap("token-grape")
        for monkey, liana in (("monkey-banana", "liana-7"), ("monkey-coconut", "liana-1")):
            noticed.append((said(people), people.pixels))
            people.put(monkey, liana)
            people.wait(4)
        assert (people.game.moves, len(people.game.lianas_to_try)) == (2, 4)
        return [*noticed, (said(people), people.pixels)]

    fruits = ["grape", "mango", "orange", "pineapple"]
    first = evening(fruits)
    for shift in (1, 2, 3):
        assert evening(fruits[shift:] + fruits[:shift]) == first
