"""The real espeak-ng, SDL and ALSA library, on cards that are files. There is no sound server."""

import os
import subprocess
import time
from array import array
from contextlib import closing

import pytest

from companion.sound import mixer, outputs, speaker
from companion.sound.speaker import Speaker

# Bytes a second, as the mixer opens a card.
RATE = 44_100 * 2 * 2
# A card takes one client, as a Pi's HDMI does, and takes its sound no faster than it can play it.
CARD = f"""#!/bin/sh
exec 9>>"$1"
flock --wait 0.5 9 || exit
while [ "$(head -c {RATE // 20} | tee -a "$1" | wc -c)" != 0 ]; do sleep 0.05; done
"""
ALSA = """
pcm.default vc4hdmi0
pcm.sysdefault {
    @args [ CARD ]
    @args.CARD.type string
    type empty
    slave.pcm { @func refer name { @func concat strings [ "pcm." $CARD ] } }
}
"""
HDMI = ("vc4hdmi0", "vc4-hdmi - vc4-hdmi-0")
SECOND_HDMI = ("vc4hdmi1", "vc4-hdmi - vc4-hdmi-1")
USB = ("Device", "USB-Audio - USB Audio Device")
SENTENCE = "Ana, which monkey likes the banana?"


class Cards:
    """What the kernel shows of the sound cards, and what each has played."""

    def __init__(self, folder):
        self.folder, self._cards, self._plugs = folder, {}, 0
        (folder / "card").write_text(CARD)
        (folder / "card").chmod(0o755)

    def plug(self, number, card, works=True, plays=True):
        self._cards[number] = (*card, works)
        if card[1].startswith("USB"):
            self._plugs += 1
            (self.folder / f"card{number}").mkdir(exist_ok=True)
            (self.folder / f"card{number}/usbbus").write_text(f"001/{self._plugs:03}\n")
        (self.folder / f"pcmC{number}D0{'p' if plays else 'c'}").touch()
        self._show()

    def unplug(self, number):
        del self._cards[number]
        self._show()

    def seconds_of_sound(self, card):
        path = self.folder / card[0]
        played = path.read_bytes() if path.exists() else b""
        samples, step = array("h", played[: len(played) // 2 * 2]), RATE // 2 // 100
        return sum(max(samples[n : n + step]) > 500 for n in range(0, len(samples), step)) / 100

    def _show(self):
        config, listing = ALSA, ""
        for number, (name, title, works) in self._cards.items():
            listing += f"{number:2} [{name:15}]: {title}\n{'':22}{title.partition(' - ')[2]}\n"
            pipe = f"|{self.folder}/card {self.folder}/{name}"
            config += works * f'pcm.{name} {{ type file slave.pcm.type null file "{pipe}" }}\n'
        for name, text in (("alsa.conf", config), ("cards", listing)):
            (self.folder / "new").write_text(text)
            (self.folder / "new").replace(self.folder / name)


@pytest.fixture
def cards(tmp_path, monkeypatch, tool):
    tool("espeak-ng")
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setattr(outputs, "CARDS", tmp_path)
    monkeypatch.setattr(outputs, "DEVICES", tmp_path)
    monkeypatch.setattr(speaker, "LOOK_SECONDS", 0.1)
    return Cards(tmp_path)


def soon(condition):
    for _ in range(300):
        if condition():
            return True
        time.sleep(0.1)
    return False


def rings_on(cards, card, sound):
    before = cards.seconds_of_sound(card)
    return soon(lambda: sound.play("tap") or cards.seconds_of_sound(card) > before + 0.5)


def test_the_voice_is_heard_on_a_card_that_takes_one_client(cards):
    cards.plug(0, HDMI)
    with closing(Speaker()) as sound:
        assert soon((cards.folder / HDMI[0]).exists)
        assert cards.seconds_of_sound(HDMI) == 0
        sound.say(SENTENCE)
        assert soon(lambda: cards.seconds_of_sound(HDMI) > 1.5)


def test_the_rig_shuts_out_a_voice_that_opens_the_card_by_itself(cards):
    cards.plug(0, HDMI)
    speak = ["espeak-ng", SENTENCE]
    subprocess.run(speak, capture_output=True, timeout=30)
    alone = cards.seconds_of_sound(HDMI)
    time.sleep(1)
    with closing(Speaker()) as sound:
        assert rings_on(cards, HDMI, sound)
        time.sleep(2)
        before = cards.seconds_of_sound(HDMI)
        subprocess.run(speak, capture_output=True, timeout=30)
        assert cards.seconds_of_sound(HDMI) - before < 0.1 < alone


def test_a_hush_cuts_the_voice_short(cards):
    cards.plug(0, HDMI)
    with closing(Speaker()) as sound:
        sound.say(SENTENCE * 20)
        assert soon(lambda: cards.seconds_of_sound(HDMI))
        sound.hush()
        size = (cards.folder / HDMI[0]).stat().st_size
        assert soon(lambda: (cards.folder / HDMI[0]).stat().st_size > size + 4 * RATE)
        assert not any((cards.folder / HDMI[0]).read_bytes()[-RATE:])


def test_a_usb_speaker_takes_over_when_it_comes_and_gives_way_when_it_goes(cards):
    cards.plug(0, HDMI)
    cards.plug(1, ("Camera", "USB-Audio - Webcam"), plays=False)
    with closing(Speaker()) as sound:
        assert rings_on(cards, HDMI, sound)
        cards.plug(2, USB)
        assert rings_on(cards, USB, sound)
        assert [output.label for output in sound.outputs] == ["HDMI 0", "USB Audio Device"]
        cards.unplug(2)
        assert rings_on(cards, HDMI, sound)
    assert "AUDIODEV" not in os.environ


def test_the_chosen_card_comes_before_a_usb_speaker(cards):
    for number, card in enumerate((HDMI, SECOND_HDMI, USB)):
        cards.plug(number, card)
    with closing(Speaker()) as sound:
        assert rings_on(cards, USB, sound)
        sound.output = SECOND_HDMI[0]
        assert rings_on(cards, SECOND_HDMI, sound)
    assert cards.seconds_of_sound(HDMI) == 0


def test_a_television_is_found_on_the_second_socket_though_it_is_switched_on_late(
    cards, monkeypatch
):
    monkeypatch.setattr(mixer, "_RETRY_SECONDS", 0.5)
    cards.plug(0, HDMI, works=False)
    cards.plug(1, SECOND_HDMI, works=False)
    with closing(Speaker()) as sound:
        assert soon(lambda: sound.outputs)
        time.sleep(1)
        cards.plug(1, SECOND_HDMI)
        assert rings_on(cards, SECOND_HDMI, sound)
