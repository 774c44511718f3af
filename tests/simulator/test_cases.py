from pathlib import Path

import pytest

from companion.simulator.simulation import VIAS
from tests.support.matches import random_match, script_for
from tests.support.soak import soak
from tests.support.tables import actions, played

FOLDER = Path(__file__).parents[1] / "cases"
CASES = sorted(FOLDER.rglob("*.table"))
# A case is replayed via every back end, unless its folder is named here. Chip models are slow.
FEWER_VIAS = {
    "buttons": ["mock"],
    "by-hand": ["mock"],
    "clock": ["mock"],
    "company": ["mock"],
    "crocodile": ["mock"],
    "early-cards": ["mock"],
    "faulty-lianas": ["mock", "spi"],
    "forgiving": ["mock"],
    "gorillas": ["mock"],
    "landings": ["mock"],
    "lianas": ["mock", "spi"],
    "pads": ["mock"],
    "slot": ["mock"],
    "unread-cards": ["mock"],
    "verdicts": ["mock"],
}
# The cases that need what a reader that types cannot tell.
UNTOLD = {"durian-hurried-table": "that a card laid down too early is still there"}
# Short matches, as every register is simulated.
HUB_SOAKS = [pytest.param(seed, "hub", marks=pytest.mark.slow) for seed in (52, 53, 54)]


def name_of(case):
    return case.relative_to(FOLDER).with_suffix("").as_posix()


def replays():
    for case in CASES:
        for via in FEWER_VIAS.get(case.parent.name, VIAS):
            marks = [pytest.mark.slow] if via in ("spi", "hub") else []
            yield pytest.param(case, via, id=f"{name_of(case)}-{via}", marks=marks)


@pytest.mark.parametrize(("case", "via"), list(replays()))
def test_case(companion, case, via):
    status, _, complaint = companion("run", case, "--via", via)
    assert (status, complaint) == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", [case for case in CASES if case.parent.name not in FEWER_VIAS], ids=name_of
)
def test_a_case_passes_via_keyboard_unless_it_is_named(companion, case):
    status, _, complaint = companion("run", case, "--via", "keyboard")
    assert status == (case.stem in UNTOLD), complaint


@pytest.mark.slow
@pytest.mark.parametrize("game", ["monkeyland", "durian"])
@pytest.mark.parametrize("seed", range(8))
def test_a_whole_match_at_the_table_is_the_match_that_was_meant(game, seed):
    match = random_match(game, seed)
    table = played(script_for(match))
    assert actions(table) == [record.action for record in match.records]
    assert table.summary["over"]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "via"), [*((seed, "mock") for seed in range(12)), *HUB_SOAKS])
def test_noise_changes_no_action_and_no_verdict(seed, via):
    meant, clean, noisy = soak(seed, via)
    assert noisy == clean
    assert noisy[0] == meant
