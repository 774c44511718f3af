"""The album: tonight, the past matches, the players, and forgetting one."""

from contextlib import closing

import pytest

from companion.core.corrections import EndMatch, Join
from companion.core.people import Person
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.core.words import LANGUAGES
from companion.journal import archive, database
from companion.journal.journal import Journal
from companion.session.album.pages import Browse, Forget, LookBack, Section
from companion.session.commands import Remember, Start
from companion.session.happenings import Happenings
from companion.simulator.simulation import Simulation
from tests.screen.test_players import by_buttons, by_touch
from tests.support.matches import random_match, store_matches

HOUR = 60 * 60


@pytest.fixture
def simulation(tmp_path):
    with closing(Simulation(Journal(tmp_path))) as simulation:
        yield simulation


def album(people):
    return people.link.view.album


def tally(people):
    return {each.player.name: (each.wins, each.played) for each in album(people).standings}


def play_one_game(people):
    """Bo's bell is a false alarm, and there the match ends."""
    people.link.send(Start(make_header(GAMES["durian"], [Player("Ana"), Player("Bo")], seed=7)))
    people.wait(4)
    referee = people.simulation.session.referee
    people.simulation.press("bell")
    people.wait(10)
    people.link.send(referee.state.offers()[1])
    people.wait(10)
    people.link.send(EndMatch())
    people.wait(1)
    assert referee.state.winners == (0,)


def test_tonight_is_what_was_played_since_the_start_whatever_the_dates_say(sit, simulation):
    store_matches(simulation.session.journal, 2)  # They are dated now.
    people = sit(simulation=simulation)
    people.click("album")
    assert album(people).section is Section.MATCHES
    people.click("tonight")
    assert tally(people) == {}
    play_one_game(people)
    play_one_game(people)
    people.click("back", "album")
    assert tally(people) == {"Ana": (2, 2), "Bo": (0, 0)}
    people.wait(7 * HOUR)
    play_one_game(people)
    people.click("tonight")
    assert tally(people) == {"Ana": (1, 1), "Bo": (0, 0)}


@pytest.mark.parametrize("use", [by_touch, by_buttons])
def test_an_old_match_has_its_pictures_and_the_figures_behind_them(sit, simulation, use):
    oldest, *_others = store_matches(simulation.session.journal, 4)
    people = sit(simulation=simulation)
    use(people, "album", "older")
    assert [match.scores for match in album(people).matches] == [oldest.state.scores]
    assert "older" not in people.controls
    people.ears.news()
    use(people, "review-1")
    assert any("Most treats in a row" in str(heard) for heard in people.ears.news())
    use(people, "figures")
    assert "save" in people.controls
    use(people, "done", "done", "newer", "back")
    assert album(people) is None


@pytest.mark.parametrize("use", [by_touch, by_buttons])
def test_a_player_is_forgotten_everywhere_but_only_after_a_yes(sit, simulation, tmp_path, use):
    store_matches(simulation.session.journal, 2)
    people = sit("durian", players=["Ana", "Zed"], simulation=simulation)
    people.click("pile", "right", "pause", "home")
    use(people, "album", "players", "player-0", "forget", "stay", "done")
    assert "Ana" in tally(people)
    use(people, "player-0", "forget", "confirm")
    assert "Ana" not in repr(people.link.view)
    assert not any("Someone" in name for name in tally(people))
    people.click("back", "carry-on", "resume", "pile")
    assert [player.name for player in people.match.players] == ["Someone 1", "Zed"]
    assert (len(people.game.orders), people.match.paused) == (1, False)
    assert b"Ana" not in (tmp_path / database.FILE_NAME).read_bytes()
    assert archive.load(tmp_path, 3).match.records == simulation.session.referee.match.records


def test_a_late_joiner_is_forgotten_and_stays_so_when_a_lost_file_is_rewritten(
    sit, simulation, tmp_path
):
    people = sit("monkeyland", simulation=simulation)
    for command in (Join("Latecomer"), Forget("Latecomer")):
        people.link.send(command)
        people.wait()
    assert archive.load(tmp_path, 1).match.state.roster.names == ("A", "B", "Someone 1")
    (tmp_path / database.FILE_NAME).unlink()
    people.link.send(Remember("volume", 2))
    people.wait()
    assert b"Latecomer" not in (tmp_path / database.FILE_NAME).read_bytes()


@pytest.mark.parametrize("name", ["Ana", "Latecomer"])
@pytest.mark.parametrize("over", [False, True])
def test_the_events_neither_repeat_the_match_nor_keep_a_forgotten_name(sit, name, over):
    people, happenings = sit("monkeyland", players=["Ana", "Bo"]), Happenings()

    def news(*commands):
        for command in commands:
            people.link.send(command)
        people.wait()
        return [*happenings.news(people.simulation.session)]

    assert name in str(news(Join("Latecomer"), *[EndMatch()] * over))
    afterwards = news(Forget(name))
    assert {event["event"] for event in afterwards} <= {"start", "turn"}
    assert "Someone 1" in str(afterwards)
    assert name not in str(afterwards)


def test_a_name_that_cannot_be_erased_is_not_said_to_be(sit, simulation, tmp_path):
    people = sit("durian", simulation=simulation)
    with closing(database.connect(tmp_path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        people.link.send(Forget("A"))
        people.wait()
    assert "could not be erased" in album(people).notice
    assert "A" in tally(people)
    assert people.match.players[0].name == "A"


@pytest.mark.parametrize("game", GAMES)
def test_an_unfinished_match_gives_nothing_away(game):
    """Whatever was dealt or seen, the album is the same."""
    players, albums = [Person.new(name).player() for name in ("Ana", "Bo")], set()
    for seed in range(3):
        match = random_match(game, seed, most_actions=12, players=players)
        assert not match.state.winners
        with closing(Simulation()) as simulation:
            session = simulation.session
            entry = session.journal.begin(match.header, simulated=True)
            entry.match = match
            session.journal.save(entry)
            seen = []
            for command in (*map(Browse, Section), LookBack(entry.id)):
                session.send(command)
                simulation.wait(0)
                seen.append(session.view.album)
            assert seen[-1].review is None
            albums.add(tuple(seen))
    assert len(albums) == 1


def test_a_damaged_match_is_shown_from_the_second_copy(sit, simulation, tmp_path):
    store_matches(simulation.session.journal, 3)
    simulation.power_cut()
    with closing(database.connect(tmp_path)) as db, db:
        db.execute("UPDATE matches SET header = '{\"game' WHERE id = 1")
        db.execute("UPDATE records SET lines = '' WHERE match = 2")
    people = sit(simulation=simulation)
    people.click("album", "review-2")
    assert [match.id for match in album(people).matches] == [3, 2, 1]
    assert album(people).review.chapters
    assert "Nothing is lost." in people.link.view.warnings


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_forgotten_are_someone_in_the_tables_language(sit, simulation, tmp_path, language):
    people = sit("monkeyland", simulation=simulation)
    for command in (Remember("language", language), Join("Oma", "sloth"), Forget("Oma")):
        people.link.send(command)
        people.wait()
    assert (people.match.players[-1].name == "Someone 1") == (language == "en")
    people.link.send(Remember("language", "en"))
    people.link.send(Browse(Section.PLAYERS))
    people.wait()
    assert archive.outcomes(tmp_path)[0].names[-1] == "Someone 1"
    assert [*tally(people)] == ["A", "B"]
