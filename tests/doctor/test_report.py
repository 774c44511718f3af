"""`companion doctor --report`, with a journalctl that tells what each test wants."""

import os

import pytest

from companion import __version__
from tests.devices.pretend_pi import STICKER, become_a_pi

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the Pi back end needs POSIX")

NAMES = ("Zoë", "Ana", "Ana Maria", "美咲", "C++ (Bo)")
SYSTEM_LOG = """\
[   21.000001] companion[812]: The process that polls the readers has stopped. Trying again.
[   22.000001] companion[812]: ZOË, Ana Maria and 美咲さん wait for C++ (Bo)'s banana
[   23.000001] companion[812]: Phones join at http://192.0.2.7:8765/#SECRET
[   24.000001] companion[812]: Traceback (most recent call last):
[   24.000002] companion[812]:   File "{home}/companion/session.py", line 7, in seat
[   24.000003] companion[812]:     return seats[name]
[   24.000004] companion[812]: KeyError: 'Forgotten Fred'
[   25.000002] companion[813]:   File "poller.py", line 9, in serve
[   25.000004] companion[813]: OSError: [Errno 5] Input/output error
"""


@pytest.fixture
def report(companion, tmp_path, monkeypatch):
    """Gives the command's status and its report."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "fred"))
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (tmp_path / "system.log").write_text(SYSTEM_LOG.format(home=tmp_path / "fred"))
    (tmp_path / "journalctl").write_text(
        '#!/bin/sh\ncase "$*" in *--user*) echo ALSA failed for ana;; *) cat system.log;; esac'
    )
    (tmp_path / "journalctl").chmod(0o755)
    (tmp_path / "match.table").write_text(
        f"game durian\nplayers {', '.join(NAMES)}\ntap no-triples"
    )
    assert companion("run", "match.table", "--data", "data")[0] == 0
    (tmp_path / "table.toml").write_text("wiring = 'spi'\n[select_pins]\nslot = 5\nliana-1 = 6")
    become_a_pi(tmp_path, monkeypatch)

    def run():
        options = ("--table", "table.toml", "--data", "data", "--report", "report.txt")
        return companion("doctor", *options)[0], (tmp_path / "report.txt").read_text()

    return run


def test_it_holds_what_a_bug_report_needs_and_no_name(report):
    status, text = report()
    assert status == 0
    for fact in (
        f"Jungle Companion {__version__}",
        "mfrc522 0.0.7",
        "== Display ==\ndummy",
        "== Audio ==\nDriver: dummy",
        "select_pins.liana-1 = 6",
        STICKER,
        "[   21.000001] companion[812]: The process that polls the readers has stopped.",
        "[player], [player] and [player]さん wait for [player]'s banana",
        'File "~/companion/session.py", line 7',
        "companion[812]: KeyError\n",
        "OSError: [Errno 5] Input/output error",
        "ALSA failed for [player]",
    ):
        assert fact in text
    private = (*NAMES, "Maria", "Fred", "SECRET")
    rest = text.casefold().replace("banana", "").replace("liana", "")
    assert [word for word in private if word.casefold() in rest] == []


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [("spi-off", "", "SPI is turned off"), ("table.toml", "wiring = spi", "table.toml:1")],
)
def test_it_is_saved_when_the_wiring_cannot_start(report, tmp_path, file, content, cause):
    (tmp_path / file).write_text(content)
    status, text = report()
    assert status == 2
    assert f"== Readings ==\n{cause}" in text
    assert "Trying again." in text


def test_the_log_is_left_out_when_the_names_cannot_be_known(report, tmp_path):
    (tmp_path / "table.toml").write_text("wiring = 3")
    (tmp_path / "data/companion.sqlite3").write_text("damaged " * 100)
    _, text = report()
    assert "== Log ==\nLeft out" in text
    assert "Maria" not in text


def test_a_computer_with_no_journal_gets_a_report_too(report, tmp_path, monkeypatch):
    (tmp_path / "table.toml").write_text("wiring = 3")
    monkeypatch.setenv("PATH", str(tmp_path / "data"))
    assert "It cannot be read: [Errno 2]" in report()[1]


def test_a_mistyped_data_folder_is_refused(companion, tmp_path):
    report = tmp_path / "report.txt"
    status, _, error = companion("doctor", "--data", tmp_path / "typo", "--report", report)
    assert (status, report.exists()) == (2, False)
    assert "no folder" in error
