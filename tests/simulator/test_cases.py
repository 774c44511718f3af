from pathlib import Path

import pytest

from companion.simulator.simulation import VIAS
from tests.support.matches import random_match, script_for
from tests.support.soak import soak
from tests.support.tables import actions, played

CASES = sorted((Path(__file__).parents[1] / "cases").rglob("*.table"))
# Short matches, as every register is simulated.
HUB_SOAKS = [(52, "hub"), (53, "hub"), (54, "hub")]


@pytest.mark.parametrize("via", VIAS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(companion, case, via):
    status, _, complaint = companion("run", case, "--via", via)
    assert (status, complaint) == (0, "")


@pytest.mark.parametrize("game", ["monkeyland", "durian"])
@pytest.mark.parametrize("seed", range(8))
def test_a_whole_match_at_the_table_is_the_match_that_was_meant(game, seed):
    match = random_match(game, seed)
    table = played(script_for(match))
    assert actions(table) == [record.action for record in match.records]
    assert table.summary["over"]


@pytest.mark.parametrize(("seed", "via"), [*((seed, "mock") for seed in range(12)), *HUB_SOAKS])
def test_noise_changes_no_action_and_no_verdict(seed, via):
    meant, clean, noisy = soak(seed, via)
    assert noisy == clean
    assert noisy[0] == meant
