import pygame

from companion.classroom import printout
from companion.core.registry import GAMES
from companion.games.durian.rules.cards import DECK, GORILLAS, card_named
from companion.games.durian.screen import pieces
from companion.screen.app import Opening
from companion.screen.paint import lettering
from companion.session.commands import Start
from companion.simulator.autoplay import demo_header


def cards_on_show(people, monkeypatch):
    drawn, card = [], pieces.card
    monkeypatch.setattr(pieces, "card", lambda *args: (drawn.append(args[1]), card(*args)))
    people.app._draw()
    return [*filter(None, drawn)]


def test_a_class_sees_its_own_view_and_its_odds_and_then_a_review(sit, monkeypatch, tmp_path):
    people = sit(opening=Opening("menu", GAMES["durian"], lesson=True))
    people.click("play")
    people.wait(4)
    state = people.simulation.session.referee.state
    assert people.match.turn_limit is None
    assert cards_on_show(people, monkeypatch) == [*state.inventory[1:]]
    assert not any(name.startswith("peek") for name in people.controls)
    people.click("odds")
    shown = [card.face for card in cards_on_show(people, monkeypatch)]
    assert shown[:2] == [card.face for card in state.inventory[1:]]
    assert sorted(shown) == sorted(card_named(name).face for name in state.deck)
    people.click("next", "next", "pile", "left")
    assert {"pile", "odds"}.isdisjoint(people.controls)  # It is a robot's turn.

    people.key(pygame.K_b)
    people.wait(10)
    monkeypatch.setattr(printout, "user_documents_path", lambda: tmp_path)
    people.click("review", "figures", "save", "save")
    assert len(list(tmp_path.glob("jungle-review-*.html"))) == 2
    assert "players" not in people.link.view.settings


def test_those_who_watch_robots_see_every_card_until_a_person_joins(sit, monkeypatch):
    people = sit(opening=Opening("match"))
    people.link.send(Start(demo_header(GAMES["durian"], 1, ["odds"] * 3)))
    people.wait()
    while len((state := people.simulation.session.referee.state).inventory) < 3:
        people.wait(0.5)
    assert cards_on_show(people, monkeypatch)[-3:] == [*state.inventory]
    assert not any(name.startswith("peek") for name in people.controls)
    people.click("pause", "players", "join", "done", "after-1")
    assert people.match.board.game.inventory == (None, None, None)


def test_odds_that_are_opened_from_the_pause_menu_keep_the_three_buttons(sit):
    people = sit(opening=Opening("menu", GAMES["durian"], lesson=True))
    people.click("play")
    people.wait(4)
    people.click("pile", "pause", "odds")
    for button in ("left", "right", "ok", "ok", "ok"):
        people.press(button)
    assert (people.match.phase, people.match.paused) == ("side", False)
    assert not people.match.board.game.orders


def test_an_ordinary_match_offers_no_odds(sit):
    people = sit("durian")
    assert {"odds", "review"}.isdisjoint(people.controls)
    assert "pile" in people.controls


def test_a_robot_joins_is_made_stronger_and_comes_back_for_the_other_game(sit):
    people = sit()
    people.click("durian", "join-robot", "player-2", "sharp", "play")
    assert [player.robot for player in people.match.players] == ["", "", "sharp"]
    people.wait(4)
    assert [name for name in people.controls if "peek" in name] == ["peek-0", "peek-1"]
    people.click("pause", "home", "monkeyland", "play")
    assert [player.robot for player in people.match.players] == ["", "", "perfect"]


def test_class_mode_in_monkeyland_seats_teams(sit):
    people = sit()
    people.click("monkeyland", "options", "class", "done", "join-parrot", "play")
    assert [player.name.split()[0] for player in people.match.players] == ["Team"] * 5


def test_a_long_games_review_cuts_no_number_short(sit, monkeypatch):
    people = sit("durian", real=True)
    for card in (*GORILLAS, *DECK[:27]):
        people.tap(card)
        people.press("left")
    people.press("bell")
    people.watch_the_show()
    lines, fit = [], lettering.fit
    monkeypatch.setattr(lettering, "fit", lambda *args: lines.extend(fit(*args)[1]) or fit(*args))
    people.click("review", "figures")
    assert "100" in lines
    assert [line for line in lines if "…" in line] == []
