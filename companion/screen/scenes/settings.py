"""Sound, motion and the window, and buttons for the doctor and the tags."""

from companion.art.colours import CREAM, FADED, GOLD, INK, LEAF, SAND, WOOD
from companion.core.words import _
from companion.screen import LEFT, RIGHT, ROUND, Box, Control, Frame, Go, Open, Reaction, Scene
from companion.screen.preferences import LOUDEST, MUTED, OUTPUT, REDUCED_MOTION, VOICE, VOLUME
from companion.screen.scenes.doctor import open_doctor
from companion.screen.scenes.enrolment import TagsScene
from companion.screen.scenes.leaving import TerminalScene
from companion.screen.widgets import GAP, Item, button, button_row, title_bar
from companion.session.commands import Remember
from companion.session.inside.view import LookInside


class SettingsScene(Scene):
    def draw(self, frame: Frame, area: Box) -> None:
        chosen, machine = frame.preferences, frame.machine
        tools, area = title_bar(frame, area, _("Settings")).cut_bottom(76, 20)
        rows = iter(area.inset(170, 0).rows(5 if machine.kiosk else 6, 12, tallest=104))
        _volume(frame, next(rows))
        sound = Item("sound", _("Sound"), "icon-sound", Remember(MUTED, not chosen.muted))
        _switch(frame, next(rows), sound, not chosen.muted, "M")
        _output(frame, next(rows))
        voice = Item("voice", _("Voice"), "icon-voice", Remember(VOICE, not chosen.voice))
        if machine.has_voice:
            _switch(frame, next(rows), voice, chosen.voice)
        else:
            room = _row(frame, next(rows), voice.label, voice.icon)
            frame.canvas.text(_("Install espeak-ng to hear one"), room, 30, WOOD)
        calm = Remember(REDUCED_MOTION, not chosen.reduced_motion)
        motion = Item("motion", _("Reduced motion"), "icon-eye", calm)
        _switch(frame, next(rows), motion, chosen.reduced_motion)
        if not machine.kiosk:
            window = Item("fullscreen", _("Full screen"), "icon-screen", Go.FULLSCREEN)
            _switch(frame, next(rows), window, machine.fullscreen, "F11")
        upkeep = [Item("doctor", _("Doctor"), "reader", open_doctor())]
        if not frame.view.simulated:
            upkeep.append(Item("tags", _("Tags"), "icon-wrench", Open(TagsScene())))
        look = LookInside(frame.view.inside is None)
        upkeep.append(Item("inside", _("Inside view"), "tag", look))
        if machine.kiosk:
            upkeep.append(Item("terminal", _("Terminal"), "icon-screen", Open(TerminalScene())))
        button_row(frame, upkeep, tools.inset(170 if len(upkeep) < 4 else 20, 0))


def _row(frame: Frame, box: Box, label: str, icon: str) -> Box:
    """Returns the room on the right."""
    frame.canvas.plaque(box)
    disc, rest = box.inset(18, 10).cut_left(box.h - 20, 18)
    room, words = rest.cut_right(420)
    frame.canvas.panel(disc, WOOD, radius=ROUND)
    frame.canvas.picture(icon, disc.scaled(0.6))
    frame.canvas.text(label, words, 40, align=LEFT)
    return room


def _switch(frame: Frame, box: Box, item: Item, on: bool, key: str = "") -> None:
    frame.add(Control(item.name, box, item.reaction, default=True))
    spot, hint = _row(frame, box, item.label, item.icon).cut_right(120, GAP)
    track = spot.shaped(2)
    frame.canvas.text(key, hint.cut_right(70)[0], 28, FADED)
    frame.canvas.panel(track, LEAF if on else FADED, INK, ROUND)
    frame.canvas.panel(track.columns(2)[on].inset(7), CREAM, INK, ROUND)


def _output(frame: Frame, box: Box) -> None:
    """Each press steps to the next output, and plays a sound there."""
    chosen = frame.preferences.output
    outputs = {output.name: output.label for output in frame.machine.outputs}
    labels = {"": _("Automatic") if outputs else _("No speaker found")} | outputs
    names = list(labels)
    following = names[(names.index(chosen) + 1) % len(names)] if chosen in labels else ""
    frame.add(Control("output", box, Remember(OUTPUT, following)))
    arrow, words = _row(frame, box, _("Speaker"), "icon-sound").cut_right(box.h - 20, GAP)
    label = labels.get(chosen) or _("{speaker} (not connected)").format(speaker=chosen)
    frame.canvas.text(label, words, 32, WOOD, align=RIGHT)
    frame.canvas.panel(arrow, WOOD, radius=ROUND)
    frame.canvas.picture("icon-right", arrow.scaled(0.5))
    frame.cue("output", (chosen,), "hit")


def _volume(frame: Frame, box: Box) -> None:
    chosen = frame.preferences

    def turn_to(volume: int) -> Reaction:
        return Remember(VOLUME, min(LOUDEST, max(1, volume))), Remember(MUTED, False)

    room = _row(frame, box, _("Volume"), "icon-mute" if chosen.muted else "icon-sound")
    quieter, room = room.cut_left(room.h, GAP)
    louder, bars = room.cut_right(room.h, GAP)
    button(frame, Control("quieter", quieter, turn_to(chosen.volume - 1)), icon="icon-minus")
    button(frame, Control("louder", louder, turn_to(chosen.volume + 1)), icon="icon-plus")
    for level, bar in enumerate(bars.columns(LOUDEST, 8), start=1):
        fill = GOLD if level <= chosen.volume and not chosen.muted else SAND
        frame.canvas.panel(bar.cut_bottom(bar.h * (level + 1) / (LOUDEST + 1))[0], fill, INK, 8)
    frame.cue("volume", chosen.loudness, "hit")
