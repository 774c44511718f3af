"""Tag lists that were made with other tools."""

import pytest

from companion.journal import archive
from companion.journal.journal import Journal
from companion.sensing.miswritten import Form, forms_of
from companion.sensing.signals import SLOT
from companion.simulator.simulation import Simulation

FIRST, SECOND = "0419EEB2757181", "0421A0B2757181"


def backwards(uid):
    return bytes.fromhex(uid)[::-1].hex().upper()


def tap(people, uid):
    for deed in (lambda world: world.put(uid, SLOT), lambda world: world.lift(uid)):
        deed(people.simulation.world)
        people.simulation.disturb()
        people.wait()


def dealing(sit, cards=("no-bananas", "no-triples")):
    journal = Journal()
    journal.assign(dict(zip(cards, map(backwards, (FIRST, SECOND)), strict=True)))
    people = sit("durian", real=True, simulation=Simulation(journal))
    tap(people, FIRST)
    return people, journal


@pytest.mark.parametrize(
    ("uid", "listed", "form"),
    [
        (FIRST, "817175B2EE1904", Form.REVERSED),
        (FIRST, "880419EE", Form.CUT),
        (FIRST, "0419EEB2", Form.CUT),
        ("01B2C3D4", "28492756", Form.DECIMAL),
        ("01B2C3D4", "typed:3569594881", Form.DECIMAL),
        (FIRST, SECOND, None),
    ],
)
def test_each_form_is_known(uid, listed, form):
    assert forms_of(uid).get(listed) is form


@pytest.mark.parametrize(
    "agree",
    [lambda people: people.click("mend-tag"), lambda people: people.press("ok")],
    ids=["touch", "buttons"],
)
def test_one_answer_puts_the_whole_list_right(sit, agree):
    people, journal = dealing(sit)
    agree(people)
    assert journal.tags[FIRST] == "no-bananas" and people.match.paused
    people.press("ok")
    tap(people, FIRST)
    tap(people, SECOND)
    dealt = people.simulation.session.referee.state.inventory
    assert [card.name for card in dealt] == ["no-bananas", "no-triples"]
    assert journal.tags == {FIRST: "no-bananas", SECOND: "no-triples"}


def test_the_offer_can_be_declined_by_buttons(sit):
    people, journal = dealing(sit)
    people.press("left")
    people.press("ok")
    assert "mend-tag" not in people.controls and FIRST not in journal.tags


def test_the_offer_looks_and_sounds_the_same_for_every_card(sit):
    def offer(cards):
        people, _ = dealing(sit, cards)
        assert "mend-tag" in people.controls
        return people.pixels, people.ears.news()

    assert offer(("no-bananas", "no-triples")) == offer(("banana1-grape2", "do-nothing"))


@pytest.mark.parametrize(
    ("listed", "stored", "warning"),
    [
        ((FIRST, "A1B2C3D4"), FIRST, None),
        ((backwards(FIRST), SECOND), backwards(FIRST), "no-bananas look reversed"),
        (("88:04:19:EE:7B", SECOND), "880419EE", "no-bananas look cut short"),
        ((str(0x880419EE7B), SECOND), "880419EE", "no-bananas look cut short"),
        ((str(0xA1B2C3D404), SECOND), "A1B2C3D4", None),
        (("28492756", "19283746"), "28492756", "no-bananas, no-triples look decimal"),
    ],
)
def test_an_import_warns_of_what_it_can_see(companion, tmp_path, listed, stored, warning):
    (tmp_path / "tags.csv").write_text("no-bananas,{}\nno-triples,{}".format(*listed))
    status, _, said = companion("tags", "import", tmp_path / "tags.csv", "--data", tmp_path)
    assert (status, archive.tags(tmp_path)["no-bananas"]) == (0, stored)
    assert warning in said if warning else not said
