"""The doctor says what the assembly steps promise, with each Pi build's own table file."""

import os
import re

import pytest

from companion.devices.table_file import load_table_file
from hardware.generator.builds import HARDWARE, load_builds
from tests.devices.pretend_pi import become_a_pi

STEPS = ("starter/README.md", "full/README.md", "hub/README.md", "ten-readers.md", "lights.md")


def page(name):
    return (HARDWARE / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", STEPS)
def test_each_step_ends_with_the_doctor(name):
    steps = re.findall(r"^## \d.*?(?=^## |\Z)", page(name), re.M | re.S)
    assert steps
    assert all("`companion doctor" in step.partition("**Check:**")[2] for step in steps)


def test_the_hub_without_its_liana_lines_is_the_one_reader_build(tmp_path):
    (tmp_path / "table.toml").write_text(re.sub(r"(?m)^liana.*", "", page("hub/table.toml")))
    assert load_table_file(tmp_path / "table.toml") == load_builds(HARDWARE)[-1].table


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the Pi back end needs POSIX")
@pytest.mark.parametrize(
    ("build", "wired", "steps", "promise"),
    [
        ("starter", False, "starter/README.md", "The main reader does not answer."),
        ("starter", True, "starter/README.md", "Every reader answers."),
        ("full", False, "full/README.md", "No reader on the SPI bus answers."),
        ("full", True, "ten-readers.md", "Every reader answers."),
    ],
)
def test_on_the_chip_model(companion, tmp_path, monkeypatch, build, wired, steps, promise):
    table = HARDWARE / build / "table.toml"
    become_a_pi(tmp_path, monkeypatch, load_table_file(table).select_pins if wired else {}, {})
    assert promise in companion("doctor", "--table", table)[1]
    assert promise in page(steps)


@pytest.mark.skipif(os.name != "posix", reason="the Pi back end needs POSIX")
def test_the_starters_second_reader_makes_order_pads(companion, tmp_path, monkeypatch):
    [line] = re.findall(r"`(pad-right = .*?)`", page("starter/wiring.md"))
    table = tmp_path / "table.toml"
    table.write_text(page("starter/table.toml").replace("slot = 8", f"slot = 8\n{line}"))
    become_a_pi(tmp_path, monkeypatch, load_table_file(table).select_pins, {})
    said = companion("doctor", "--table", table)[1]
    assert "Every reader answers." in said
    assert "slot is the left, and pad-right is the right" in said
