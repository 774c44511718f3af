"""One player's badge and name, with letters on the screen for tables that have no keyboard."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from companion.art import BADGES
from companion.art.colours import BLUSH, CREAM, FADED, GOLD, RED
from companion.core.errors import CompanionError
from companion.core.names import MAX_NAME_LENGTH, check_name, name_key, same_name
from companion.core.people import animal_name
from companion.core.roster import Player
from companion.core.words import _, language
from companion.screen import LEFT, ROUND, Box, Control, Frame, Go, Reaction, Scene, Text
from companion.screen.widgets import BAR, GAP, button, title_bar

ALPHABETS = (
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ-'",
    "ÁÀÂÄÃÅÆÇČÉÈÊËÍÏŁÑÓÔÖÕØŠŞÚÜÝŽ",
    "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЇЄ",
    "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏ",
)
_FIRST_ALPHABET = {"ru": 2}


class PlayerScene(Scene):
    def __init__(
        self,
        player: Player,
        spare_badges: Collection[str],
        others: Sequence[Player],
        save: Callable[[str, str], Reaction],
        remove: Reaction = None,
    ) -> None:
        """`save` is given the name and the badge. With no `remove`, the player has no seat yet."""
        self._others, self._keep, self._remove = others, save, remove
        self._free = [animal for animal in BADGES if animal in (player.badge, *spare_badges)]
        self._badge = player.badge
        # With nothing typed, a player goes by their animal's name.
        self._name = "" if player.name == animal_name(player.badge) else player.name
        self._alphabet = _FIRST_ALPHABET.get(language(), 0)

    def draw(self, frame: Frame, area: Box) -> None:
        frame.on_text = self._type
        frame.restore_text = partial(self._rename, self._name)
        problem = self._problem()
        back = self._save if self._remove and not problem else Go.BACK
        corner = area.cut_top(BAR)[0].cut_right(290)[0].inset(4)
        area = title_bar(frame, area, _("Your badge and name"), back).inset(50, 0)
        badges, area = area.cut_top(96, GAP)
        field, area = area.cut_top(88, 20)
        buttons, letters = area.cut_bottom(76, 20)
        self._badges(frame, badges)
        self._field(frame, field)
        self._letters(frame, letters)
        alphabet, space, done = buttons.columns(3, 20)
        following = ALPHABETS[(self._alphabet + 1) % len(ALPHABETS)]
        button(frame, Control("alphabet", alphabet, self._next_alphabet), following[:3] + "…")
        button(frame, Control("space", space, partial(self._type, " ")), _("Space"))
        if problem:
            frame.canvas.plaque(done, BLUSH)
            frame.canvas.text(problem, done.inset(GAP, 4), Text.SMALL)
            frame.add(Control("problem", done, default=True))
        else:
            button(frame, Control("done", done, self._save, default=True), _("Done"))
        if self._remove:  # Far from the letters, where it could be taken for a backspace.
            leave = Control("remove", corner, self._remove)
            button(frame, leave, _("Not playing"), "icon-leave", RED)

    def _badges(self, frame: Frame, area: Box) -> None:
        for animal, tile in zip(self._free, area.tiles(len(self._free), gap=24), strict=True):
            frame.add(Control(f"badge-{animal}", tile, partial(self._wear, animal), radius=ROUND))
            if animal == self._badge:
                frame.canvas.panel(tile.inset(-5), GOLD, radius=ROUND)
            frame.canvas.picture(f"badge-{animal}", tile)

    def _field(self, frame: Frame, area: Box) -> None:
        erase, field = area.cut_right(area.h, GAP)
        frame.canvas.plaque(field)
        portrait, room = field.inset(GAP, 8).cut_left(72, GAP)
        frame.canvas.picture(f"badge-{self._badge}", portrait)
        if self._name:
            frame.canvas.text(self._name + "_", room, Text.HEADING, align=LEFT)
        else:
            frame.canvas.text(animal_name(self._badge), room, Text.HEADING, FADED, LEFT)
        button(frame, Control("erase", erase, partial(self._type, "\b")), icon="icon-backspace")

    def _letters(self, frame: Frame, area: Box) -> None:
        alphabet = ALPHABETS[self._alphabet]
        for letter, key in zip(alphabet, area.tiles(len(alphabet), 1.1, gap=10), strict=True):
            frame.add(Control(f"key-{letter}", key, partial(self._spell, letter), radius=14))
            frame.canvas.plaque(key, GOLD if frame.held == f"key-{letter}" else CREAM, 14)
            frame.canvas.text(letter, key, Text.HEADING)

    def _wear(self, animal: str) -> None:
        self._badge = animal

    def _rename(self, name: str) -> None:
        self._name = name

    def _next_alphabet(self) -> None:
        self._alphabet = (self._alphabet + 1) % len(ALPHABETS)

    def _spell(self, letter: str) -> None:
        """Capitals start a word. The word is lowered whole, since Greek has a final sigma."""
        start, space, word = self._name.rpartition(" ")
        word = "-".join(part.capitalize() for part in (word + letter).replace("ς", "σ").split("-"))
        self._name = (start + space + word)[:MAX_NAME_LENGTH]

    def _type(self, text: str) -> None:
        printable = "".join(filter(str.isprintable, text))
        name = self._name[:-1] if text == "\b" else self._name + printable
        self._name = name.lstrip()[:MAX_NAME_LENGTH]

    def _chosen_name(self) -> str:
        """Raises CompanionError."""
        return check_name(self._name) if name_key(self._name) else animal_name(self._badge)

    def _problem(self) -> str | None:
        try:
            name = self._chosen_name()
        except CompanionError as fault:
            return str(fault)
        if any(same_name(name, other.name) for other in self._others):
            return _("{name} is playing already.").format(name=name)
        return None

    def _save(self) -> Reaction:
        return self._keep(self._chosen_name(), self._badge)
