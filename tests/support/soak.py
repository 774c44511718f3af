"""One random match on a table where everything misbehaves at once."""

from random import Random

from companion.core.clock import SECOND
from companion.core.sets import Sets
from companion.sensing.signals import READERS
from companion.simulator.scripts.script import parse_script
from companion.simulator.scripts.table import Table
from tests.support.matches import random_match, script_for
from tests.support.tables import actions, played

MISS_RATE, GARBLE_RATE = 0.2, 0.02


def make_noisy(simulation, random):
    """Missed and garbled reads everywhere, and about once a second a ghost of a resting tag."""
    spots = simulation.world.spots
    for spot in spots.values():
        spot.miss_rate, spot.garble_rate = MISS_RATE, GARBLE_RATE

    def haunt():
        fitted = simulation.session.view.readers
        if resting := [(reader, uid) for reader in READERS for uid in spots[reader].uids]:
            home, uid = random.choice(resting)
            if others := [reader for reader in fitted if reader != home]:
                spots[random.choice(others)].ghosts.append(uid)
        simulation.after(round(random.uniform(0.7, 1.3) * SECOND), haunt)

    haunt()


def soak(seed, via="mock"):
    """Gives the actions meant, those of a clean run, and those of a noisy run."""
    match, random = random_match(("monkeyland", "durian")[seed % 2], seed), Random(seed)
    text = script_for(match)
    script = parse_script(text, "soak", Sets())
    with played(text) as clean, Table(via=via) as noisy:
        noisy.begin(script.header)
        make_noisy(noisy.simulation, random)
        for method, arguments in script.instructions.values():
            if method == "press":
                noisy.bounce(*arguments, random.randrange(8))
            else:
                getattr(noisy, method)(*arguments)
        meant = [record.action for record in match.records]
        return meant, (actions(clean), clean.summary), (actions(noisy), noisy.summary)
