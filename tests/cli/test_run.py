import json

import pytest

from tests.support.tables import SEATED, durian, monkeyland

HEAD = "game durian\nplayers Ana, Bo\n"


@pytest.fixture
def run(companion, tmp_path):
    def run(text, *options, encoding="utf-8"):
        (tmp_path / "a.table").write_bytes(text.encode(encoding))
        status, out, error = companion("run", tmp_path / "a.table", *options)
        return status, out, error.removeprefix(str(tmp_path / "a.table"))

    return run


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", ":1: The 'game' heading is missing"),
        ("game durian\n\ntap no-bananas", ":3: The 'players' heading is missing"),
        ("game durien\nplayers A, B", ":1: There is no game 'durien'. Did you mean 'durian'?"),
        ("game durian\nplayers Ana", ":2: Durian is for 2 to 7 players, not 1."),
        ("game durian\nplayers Ana, Ana", ":2: Two players are called Ana."),
        ("game durian\nplayers Zoë, Zoe\u0308", ":2: Two players are called Zoë."),
        ("game durian\nplayers Ana,,Bo", ":2: A player's name is empty."),
        ("game durian\nplayers Ana, \x1b[2J", ":2: The name '\\x1b[2J' has a control character."),
        (f"game durian\nplayers Ana, {'o' * 61}", ":2: The name 'oooooooooooooooooooo…' is longer"),
        (HEAD + "game durian", ":3: 'game' is given twice."),
        (HEAD + "monkeys 7", ":3: Durian has no option 'monkeys'."),
        (HEAD + "rules house", ":3: 'rules' can be standard or boxed, not 'house'."),
        (HEAD + "seed x", ":3: The seed must be a whole number"),
        (HEAD + "pause\nclock 5", ":4: 'clock' is a heading"),
        (HEAD + "tpa no-bananas", ":3: There is no instruction 'tpa'. Did you mean 'tap'?"),
        (HEAD + "tap no-banana", ":3: There is no piece 'no-banana'. Did you mean 'no-bananas'?"),
        (HEAD + "tap uid:04A1", ":3: '04A1' is not a UID."),
        (HEAD + "put no-bananas", ":3: Write it as: put PIECE on READER"),
        (HEAD + "unplug liana-10", ":3: There is no reader 'liana-10'."),
        (HEAD + "choose Anna", ":3: No player is called 'Anna'."),
        (HEAD + "wait 86401", ":3: '86401' is not a number of seconds from 0 to 86400."),
        (HEAD + "wait nan", ":3: 'nan' is not a number of seconds"),
        (HEAD + "miss all 101", ":3: '101' is not a percentage"),
        (HEAD + "expect turn", ":3: Write it as: expect PATH VALUE"),
        pytest.param(HEAD + "#" * 1_000_000, ":1: the file is larger than the limit", id="huge"),
    ],
)
def test_a_faulty_script_gets_one_line_and_changes_nothing(run, tmp_path, text, complaint):
    status, out, error = run(text, "--data", tmp_path / "data")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert error.startswith(complaint)
    assert not (tmp_path / "data").exists()


def test_the_first_failed_expect_ends_the_run(run):
    status, out, error = run(HEAD + "expect turn Bo\npause", "--json")
    assert (status, error) == (1, ':3: expected turn to be Bo, but it is "Ana"\n')
    assert json.loads(out)["waiting_for"] == "deal"


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("scores.Dr. Ana María 0", True),
        ('scores {"7": 0, "Dr. Ana María": 0}', True),
        ("turn 7", True),
        ("Waiting_For DEAL", True),
        ("checks.3.token null", True),
        ("over FALSE", True),
        ("over 0", False),
        ("scores.7 false", False),
        ("notice *", False),
        ("scores.dr. ana maría 0", False),
        (f"turn {'[' * 100_000}", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_expect(run, line, holds):
    assert run(f"game durian\nplayers 7, Dr. Ana María\nexpect {line}")[0] == (0 if holds else 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_as_windows_saves_it(run, encoding):
    text = "GAME\u00a0Durian \r\n\r\n Players\u3000Ана ,美咲\r\nTAP UID:04:a1 b2:C3 # eh?\r\n"
    summary = json.loads(run(text, "--json", encoding=encoding)[1])
    assert summary["scores"] == {"Ана": 0, "美咲": 0}
    assert "not enrolled" in summary["notice"]


def test_a_day_of_waiting_is_skipped(run):
    assert run(durian("wait 86400\nexpect seconds_left 0"), "--via", "spi")[0] == 0


def test_the_account_keeps_the_secrets(run):
    _, out, _ = run(durian("tap durian1-banana2\ntap grape1-strawberry3\npress left"))
    assert "Ana orders 1 grape." in out
    assert "banana" not in out


@pytest.mark.parametrize(
    ("script", "secret", "another"),
    [
        (durian("tap grape1-banana2"), "durian1-banana2", "no-triples"),
        (
            monkeyland("tap token-mango\nput monkey-orange on liana-7\nwait 3"),
            SEATED,
            SEATED.replace("liana-1", "x").replace("liana-2", "liana-1").replace("x", "liana-2"),
        ),
    ],
    ids=["durian", "monkeyland"],
)
def test_no_screenshot_depends_on_a_secret(run, tmp_path, script, secret, another):
    def pixels(text, *options):
        assert run(text, "--screenshot", tmp_path / "shot.png", *options)[0] == 0
        return (tmp_path / "shot.png").read_bytes()

    assert pixels(script) == pixels("seed 9\n" + script.replace(secret, another), "--via", "spi")
    assert pixels(script) != pixels(script + "\npress undo")


@pytest.mark.parametrize("game", ["monkeyland", "durian"])
def test_the_demo_plays_to_a_winner(companion, tmp_path, game):
    status, out, _ = companion("demo", game, "--text", "--picture", tmp_path / "demo.png")
    assert (status, out.count("Won by")) == (0, 1)
    assert (tmp_path / "demo.png").read_bytes().startswith(b"\x89PNG")


def test_wiring_that_cannot_start_never_becomes_a_simulation(companion, tmp_path):
    (tmp_path / "table.toml").write_text('wiring = "spi"\n[select_pins]\nslot = 5\n')
    status, _, error = companion("--table", tmp_path / "table.toml")
    assert status == 2
    assert "Traceback" not in error
    assert "not a Raspberry Pi" in error


def test_a_demo_told_as_text_leaves_no_file(companion, tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    assert companion("demo", "monkeyland", "--text")[0] == 0
    assert not [*folder.iterdir()]


def test_speech_is_written_whatever_the_pace_and_the_secrets(run, tmp_path):
    def speech(pace, *inventory, ending=""):
        deal = "".join(f"tap {card}\n" for card in inventory)
        script = f"{HEAD}pace {pace}\n{deal}tap grape1-banana2\npress right\n{ending}"
        assert run(script, "--speech", tmp_path / "said.txt")[0] == 0
        return (tmp_path / "said.txt").read_text(encoding="utf-8").splitlines()

    gorillas = "no-bananas", "no-triples", "do-nothing"
    fruits = "banana1-grape2", "banana1-durian2", "grape1-durian2"
    assert speech(1, *gorillas) == speech(5, *fruits)
    said = speech(1, *gorillas, ending="press bell\nchoose Bo\npower-cut\npress ok\npress ok")
    assert said.count("Two bananas.") == said.count("The gorilla crosses out every banana!") == 1
    assert said.count("That is one angry point for Bo.") == 1


def test_speech_that_cannot_be_written_is_an_error(run, tmp_path):
    status, _out, error = run(HEAD, "--speech", tmp_path / "nowhere" / "said.txt")
    assert status != 0
    assert "said.txt: cannot be written" in error
