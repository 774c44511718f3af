"""The natural voice of the table's language: how to get it, and who it is by."""

from functools import partial

from companion.art.colours import GOLD, INK, RED, SAND, WOOD
from companion.core.clock import SECOND
from companion.core.installing import extra_command
from companion.core.words import LANGUAGES, N_, _
from companion.screen import ROUND, Box, Control, Frame, Go, Scene, Text
from companion.screen.widgets import GAP, button, title_bar
from companion.sound.natural_voice import MEGABYTES, NATURAL_VOICES
from companion.sound.voices import Stage, Status, Voices

# Each stage's few words, and its picture.
_STAGES = {
    Stage.NO_PIPER: (N_("Not installed"), "monkey-puzzled"),
    Stage.NOT_FETCHED: (N_("Ready to download"), "badge-parrot"),
    Stage.FETCHING: (N_("Downloading…"), "monkey-jump"),
    Stage.FETCH_FAILED: (N_("The download failed"), "monkey-puzzled"),
    Stage.READY: (N_("In use"), "monkey-happy"),
    Stage.STOPPED: (N_("It has stopped"), "monkey-puzzled"),
}
_TROUBLE = (Stage.FETCH_FAILED, Stage.STOPPED)


def watch(frame: Frame, voices: Voices) -> Status:
    """While it is being fetched, the frame is drawn again and again."""
    status = voices.status(frame.preferences.language)
    if status.stage is Stage.FETCHING:
        frame.redraw_in(SECOND // 10)
    return status


def in_short(status: Status) -> str:
    return _(_STAGES[status.stage][0])


class NaturalVoiceScene(Scene):
    def __init__(self, voices: Voices) -> None:
        self._voices = voices

    def draw(self, frame: Frame, area: Box) -> None:
        code, status = frame.preferences.language, watch(frame, self._voices)
        panel = Box.around(title_bar(frame, area, _("Natural voice")).centre, 1000, 570)
        frame.canvas.plaque(panel, radius=34)
        credit, rest = panel.inset(40, 24).cut_bottom(40, GAP)
        foot, rest = rest.cut_bottom(88, GAP)
        small_print, rest = rest.cut_bottom(150)
        heading, portrait = rest.cut_bottom(70)
        frame.canvas.picture(_STAGES[status.stage][1], portrait)
        frame.canvas.text(in_short(status), heading, Text.TITLE)
        colour = RED if status.stage in _TROUBLE else WOOD
        frame.canvas.text(self._advice(status), small_print, Text.BODY, colour)
        by = f"{LANGUAGES[code]} · Piper · {NATURAL_VOICES[code].credit}"
        frame.canvas.text(by, credit, Text.SMALL, WOOD)
        spot = Box.around(foot.centre, 420, foot.h)
        if status.stage is Stage.FETCHING:
            _progress_bar(frame, status.progress, foot.inset(60, 20))
        elif status.stage in (Stage.NOT_FETCHED, *_TROUBLE):
            start = partial(self._voices.start_fetching, code)
            button(
                frame, Control("download", spot, start, default=True), _("Download"), "icon-plus"
            )
        else:
            button(frame, Control("done", spot, Go.BACK, default=True), _("Done"))
        if status.stage is Stage.READY:
            frame.lines.append(self._advice(status))

    def _advice(self, status: Status) -> str:
        match status.stage:
            case Stage.NO_PIPER:
                words = _("Close the game, and run this in a terminal: {command}")
                return words.format(command=extra_command("voice"))
            case Stage.NOT_FETCHED:
                words = _("It is {size} MB. Once it is here, it needs no internet.")
                return words.format(size=MEGABYTES)
            case Stage.FETCHING:
                return _("You can play in the meantime.")
            case Stage.FETCH_FAILED:
                return status.failure
            case Stage.READY:
                return _("Hello! Shall we play a game in the jungle?")
            case Stage.STOPPED:
                return _("Its file may be damaged. Download it again.")


def _progress_bar(frame: Frame, share: float, box: Box) -> None:
    frame.canvas.panel(box, SAND, INK, ROUND)
    frame.canvas.panel(box.cut_left(box.h + share * (box.w - box.h))[0], GOLD, INK, ROUND)
    frame.canvas.text(f"{share:.0%}", box, Text.NOTE)
