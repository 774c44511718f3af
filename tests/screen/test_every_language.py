"""Every scene, in every language, with no text cut off or overlapping."""

import re
from collections import defaultdict
from itertools import product

import pygame
import pytest

from companion.core.words import LANGUAGES, _, speaking
from companion.screen import app
from companion.screen.start_failure import draw_start_failure
from tests.screen.proof import Proof, typeset
from tests.screen.tour import redrawn, take_tour
from tests.support.catalogue import PACKAGE, marked_in

SURFACES = [pygame.Surface(size) for size in ((800, 480), (1280, 720))]
# What the program calls pieces and readers. Players get words.
INNER_NAME = re.compile(
    r"[a-z]\d-[a-z]+\d|\b(monkey|token|liana|pad)-\w|no-bananas|no-triples|do-noth"
)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_is_cut_off_or_overlaps(sit, monkeypatch, language):
    seen, faults = set(), set()

    def look(frame, scene):
        if (texts := (*frame.canvas.texts,)) not in seen:
            seen.add(texts)
            spoken = (words for line in frame.speech.lines for words in line.wordings)
            said = (*(text for text, *_place in texts), *frame.lines, *spoken)
            faults.update(f"inner name: {text}" for text in said if INNER_NAME.search(text))
            for surface in SURFACES:
                proof = Proof(surface, panels=frame.view.panels)
                redrawn(frame, scene, proof)
                faults.update(f"{type(scene).__name__}: {fault}" for fault in proof.faults())

    missed = take_tour(sit, monkeypatch, look, language=language)
    for proof in map(Proof, SURFACES):
        with speaking(language):
            draw_start_failure(proof, "The cause")
        faults.update(proof.faults())
    assert not faults, "\n".join(sorted(faults))
    assert not missed, "Add a way to these scenes in tests/screen/tour.py."
    assert any(text == LANGUAGES[language] for texts in seen for text, *_rest in texts)


def test_the_proof_finds_both_faults():
    proof = Proof(SURFACES[0])
    box = proof.safe_area.cut_top(40)[0].cut_left(150)[0]
    proof.text("Geschwindigkeitsbegrenzung", box, 40)
    proof.text("Hop!", box, 40)
    assert [fault[:7] for fault in proof.faults()] == ["cut off", "overlap"]


def test_whatever_a_referee_may_say_fits_the_bar(sit, monkeypatch):
    """The tour meets only a few of the notices."""
    monkeypatch.setattr(app, "Canvas", Proof)
    people = sit("durian", real=True)
    people.press("undo")
    proof = people.app.frame.canvas
    ((box, size),) = (place[:2] for text, *place in proof.texts if text == people.match.notice)
    files = [*PACKAGE.glob("games/*/referee.py"), *PACKAGE.glob("games/*/rules/*.py")]
    said = {message.singular for file in files for message in marked_in(file.read_bytes())}
    assert len(said) > 50
    for language, message in product(LANGUAGES, said):
        with speaking(language):
            text = _(message).format_map(defaultdict(lambda: "Maximiliane"))
        assert typeset(text, proof.pixels(size), *proof.size(box))[2], text
