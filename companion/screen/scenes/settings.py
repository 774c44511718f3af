"""The settings, in pages: sound, screen, language, and tools for looking after the table."""

from collections.abc import Iterable, Iterator
from functools import partial

from companion.art.colours import CREAM, FADED, GOLD, INK, LEAF, SAND, SHADE, WOOD
from companion.core.words import LANGUAGE, LANGUAGES, N_, _
from companion.screen import (
    LEFT,
    RIGHT,
    ROUND,
    Box,
    Control,
    Frame,
    Go,
    Open,
    Reaction,
    Scene,
    Text,
    pieces,
)
from companion.screen.lines import Talk
from companion.screen.paint.turning import ROTATIONS
from companion.screen.preferences import (
    BACKGROUND,
    FLAT,
    LOUDEST,
    MUTED,
    OUTPUT,
    ROTATION,
    VOICE,
    VOLUME,
)
from companion.screen.scenes.connect import connect
from companion.screen.scenes.doctor import open_doctor
from companion.screen.scenes.enrolment import TagsScene, enrol
from companion.screen.scenes.learning import LearningScene
from companion.screen.scenes.leaving import TerminalScene
from companion.screen.scenes.natural_voice import NaturalVoiceScene, in_short, watch
from companion.screen.scenes.picker import Picker
from companion.screen.widgets import GAP, Item, button, item_button, title_bar
from companion.session.commands import PutBack, Remember
from companion.session.inside.moments import LookInside
from companion.session.view import REDUCED_MOTION

_ROWS = 6


class SettingsScene(Scene):
    def __init__(self) -> None:
        self._page = "sound"

    def draw(self, frame: Frame, area: Box) -> None:
        tabs, page = title_bar(frame, area, _("Settings")).inset(10, 0).cut_left(290, 30)
        for (name, (title, icon, _draw)), box in zip(_PAGES.items(), _rows(tabs), strict=False):
            tab = Control(f"page-{name}", box.inset(0, 4), partial(self._turn_to, name))
            button(frame, tab, _(title), icon, LEAF if name == self._page else WOOD)
        _PAGES[self._page][2](frame, page)

    def _turn_to(self, page: str) -> None:
        self._page = page


def _sound_page(frame: Frame, area: Box) -> None:
    chosen, rows = frame.preferences, _rows(area)
    _volume(frame, next(rows))
    sound = Item("sound", _("Sound"), "icon-sound", Remember(MUTED, not chosen.muted))
    _switch(frame, next(rows), sound, not chosen.muted)
    _output(frame, next(rows))
    levels = {Talk.HOST: _("Host"), Talk.PROMPTS: _("Prompts only"), Talk.QUIET: _("Quiet")}
    voice = Item("voice", _("Voice"), "icon-voice", Remember(VOICE, chosen.talk.following.value))
    _stepper(frame, next(rows), voice, levels[chosen.talk])
    if voices := frame.machine.voices:
        scene = Open(NaturalVoiceScene(voices))
        natural = Item("natural-voice", _("Natural voice"), "icon-voice", scene)
        _stepper(frame, next(rows), natural, in_short(watch(frame, voices)))
    other_way = Remember(BACKGROUND, not chosen.background)
    jungle = Item("background", _("Jungle sounds"), "icon-leaf", other_way)
    _switch(frame, next(rows), jungle, chosen.background)


def _screen_page(frame: Frame, area: Box) -> None:
    chosen, rows = frame.preferences, _rows(area)
    calm = Remember(REDUCED_MOTION, not chosen.reduced_motion)
    motion = Item("motion", _("Reduced motion"), "icon-eye", calm)
    _switch(frame, next(rows), motion, chosen.reduced_motion)
    if not frame.machine.kiosk:
        window = Item("fullscreen", _("Full screen"), "icon-screen", Go.FULLSCREEN)
        _switch(frame, next(rows), window, frame.machine.fullscreen, "F11")
    following = ROTATIONS[(ROTATIONS.index(chosen.rotation) + 1) % len(ROTATIONS)]
    turn = Item("rotation", _("Turn the picture"), "icon-undo", Remember(ROTATION, following))
    _stepper(frame, next(rows), turn, f"{chosen.rotation}°")
    flat = Item("flat", _("The screen lies flat"), "icon-screen", Remember(FLAT, not chosen.flat))
    _switch(frame, next(rows), flat, chosen.flat)


def _language_page(frame: Frame, area: Box) -> None:
    language_choices(frame, (row.inset(0, 4) for row in _rows(area.inset(130, 0))))


def _table_page(frame: Frame, area: Box) -> None:
    *boxes, last = area.grid(_ROWS, 2, 12)
    for tool, box in zip(_table_tools(frame), boxes, strict=False):
        item_button(frame, tool, box.inset(0, 4))
    door = Item("builders", _("For builders"), "icon-wrench", Open(BuildersScene()))
    item_button(frame, door, last.inset(0, 4))


_PAGES = {
    "sound": (N_("Sound"), "icon-sound", _sound_page),
    "screen": (N_("Screen"), "icon-screen", _screen_page),
    "language": (N_("Language"), "icon-globe", _language_page),
    "table": (N_("Table"), "icon-wrench", _table_page),
}


def _rows(area: Box) -> Iterator[Box]:
    return iter(area.rows(_ROWS, 12))


def _row(frame: Frame, box: Box, label: str, icon: str) -> Box:
    """Returns the room on the right."""
    frame.canvas.plaque(box)
    disc, rest = box.inset(18, 10).cut_left(box.h - 20, 18)
    room, words = rest.cut_right(420)
    frame.canvas.panel(disc, WOOD, radius=ROUND)
    frame.canvas.picture(icon, disc.scaled(0.6))
    frame.canvas.text(label, words, Text.PROMPT, align=LEFT)
    return room


def _switch(frame: Frame, box: Box, item: Item, on: bool, key: str = "") -> None:
    frame.add(Control(item.name, box, item.reaction, default=True))
    spot, hint = _row(frame, box, item.label, item.icon).cut_right(120, GAP)
    track = spot.shaped(2)
    frame.canvas.text(key, hint.cut_right(70)[0], Text.SMALL, FADED)
    frame.canvas.panel(track, LEAF if on else FADED, INK, ROUND)
    frame.canvas.panel(track.columns(2)[on].inset(7), CREAM, INK, ROUND)


def _stepper(frame: Frame, box: Box, item: Item, value: str) -> None:
    frame.add(Control(item.name, box, item.reaction))
    arrow, words = _row(frame, box, item.label, item.icon).cut_right(box.h - 20, GAP)
    frame.canvas.text(value, words, Text.NOTE, WOOD, align=RIGHT)
    frame.canvas.panel(arrow, WOOD, radius=ROUND)
    frame.canvas.picture("icon-right", arrow.scaled(0.5))


def _output(frame: Frame, box: Box) -> None:
    """Each press steps to the next output, and plays a sound there."""
    chosen = frame.preferences.output
    outputs = {output.name: output.label for output in frame.machine.outputs}
    labels = {"": _("Automatic") if outputs else _("No speaker found")} | outputs
    names = list(labels)
    following = names[(names.index(chosen) + 1) % len(names)] if chosen in labels else ""
    label = labels.get(chosen) or _("{speaker} (not connected)").format(speaker=chosen)
    _stepper(
        frame, box, Item("output", _("Speaker"), "icon-sound", Remember(OUTPUT, following)), label
    )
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


def language_choices(frame: Frame, boxes: Iterable[Box]) -> None:
    for (code, name), box in zip(LANGUAGES.items(), boxes, strict=False):
        chosen = code == frame.preferences.language
        reaction = Remember(LANGUAGE, code)
        frame.add(Control(f"language-{code}", box, reaction, radius=ROUND, keeps_focus=True))
        frame.canvas.panel(box, GOLD if chosen else SHADE, radius=ROUND)
        frame.canvas.text(name, box.inset(10, 0), box.h * 0.5, INK if chosen else CREAM)


def language_strip(frame: Frame, strip: Box) -> None:
    """A quiet row, for the foot of a first screen."""
    language_choices(frame, strip.columns(len(LANGUAGES), 12, widest=170))


def _table_tools(frame: Frame) -> Iterator[Item]:
    view = frame.view
    if finder := frame.machine.finder:
        yield Item("connect", _("Connect a reader"), "unplugged", connect(finder, pad=False))
        if finder.can_add_pad:
            yield Item("add-pad", _("Add a second reader"), "icon-plus", connect(finder, pad=True))
    yield Item("learn", _("Bell and buttons"), "bell", Open(LearningScene()))
    if view.has_both_tables or not view.simulated:
        yield Item("tags", _("Tags"), "tag", Open(TagsScene()))
    if view.match and not view.simulated:
        choices = {p: enrol((p,), replace=True) for p in frame.sets.pieces(view.match.game)}
        picker = Picker(_("Which piece has a new tag?"), choices, view.revision)
        yield Item("replace-tag", _("Replace a tag"), "icon-undo", Open(picker))
    if view.retired:
        yield Item("lost-pieces", _("Lost pieces"), "icon-plus", Open(LostPiecesScene()))


class BuildersScene(Scene):
    """The one door to what a family never needs."""

    def draw(self, frame: Frame, area: Box) -> None:
        area, tools = title_bar(frame, area, _("For builders")), [*self._tools(frame)]
        rows = area.inset(30, 0).rows(len(tools), 20, tallest=130)
        for (tool, purpose), row in zip(tools, rows, strict=True):
            frame.canvas.plaque(row)
            spot, words = row.inset(20).cut_left(440, 24)
            item_button(frame, tool, spot, default=tool is tools[0][0])
            frame.canvas.text(purpose, words, Text.NOTE, align=LEFT)

    def _tools(self, frame: Frame) -> Iterator[tuple[Item, str]]:
        doctor = Item("doctor", _("Doctor"), "reader", open_doctor())
        yield doctor, _("Tests each reader, button and wire.")
        inside = Item("inside", _("Inside view"), "tag", LookInside(frame.view.inside is None))
        yield inside, _("Shows how a tap becomes a move.")
        if frame.view.simulated and (rehearse := frame.machine.rehearse):
            rehearsal = Item("rehearse", _("Rehearse the real table"), "hand", (rehearse, Go.QUIT))
            yield rehearsal, _("Try readers and tags before you buy any.")
        if frame.machine.kiosk:
            terminal = Item("terminal", _("Terminal"), "icon-screen", Open(TerminalScene()))
            yield terminal, _("Leaves the game, for the command line.")


class LostPiecesScene(Scene):
    def draw(self, frame: Frame, area: Box) -> None:
        retired = frame.view.retired
        caption, area = title_bar(frame, area, _("Lost pieces")).cut_top(70, GAP)
        found = _("Touch a piece that you have found. It is back from the next match on.")
        frame.canvas.text(found if retired else _("No piece is lost."), caption, Text.LABEL, CREAM)
        for n, tile in enumerate(pieces.tiles(area, len(retired))):
            frame.add(Control(f"lost-{n}", tile, PutBack(retired[n]), radius=12, once=True))
            pieces.piece(frame, retired[n], tile)
