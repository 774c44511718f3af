"""How phones join, and who holds which seat."""

from functools import partial

from companion.art.badges import with_badges
from companion.art.colours import BLUSH, RED, WHITE, WOOD
from companion.core.words import N_, _
from companion.screen import LEFT, Box, Control, Frame, Go, Scene
from companion.screen.widgets import GAP, badge, button, title_bar
from companion.session.phones import Phones

_STATES = {"here": N_("Connected"), "away": N_("Not connected"), "free": N_("Free to take")}


def invitation(frame: Frame, box: Box) -> None:
    """The QR code, and for those who would rather type, the address and the join code."""
    lobby, canvas = frame.lobby, frame.canvas
    if not lobby.address:
        canvas.plaque(box, BLUSH)
        canvas.text(lobby.failure or _("Phones are off."), box.inset(18), 32)
        return
    canvas.plaque(box, WHITE)
    address, rest = box.inset(12, 8).cut_bottom(box.h / 9)
    code, square = rest.cut_bottom(box.h / 7)
    canvas.qr_code(f"http://{lobby.address}/#{lobby.code}", square)
    canvas.text(" ".join(lobby.code), code, code.h)
    canvas.text(lobby.address, address, address.h * 0.8, WOOD)


class PhonesScene(Scene):
    def __init__(self, phones: Phones) -> None:
        self._phones = phones

    def draw(self, frame: Frame, area: Box) -> None:
        lobby, match = frame.lobby, frame.view.match
        left, seats = title_bar(frame, area, _("Phones")).inset(20, 4).cut_left(440, 24)
        switch, card = left.cut_bottom(72, GAP)
        done, seats = seats.cut_bottom(72, GAP)
        invitation(frame, card)
        label = _("Switch phones off") if lobby.address else _("Switch phones on")
        flip = partial(self._phones.switch, not lobby.address)
        button(frame, Control("switch", switch, flip), label, "phone")
        players = [player for player in with_badges(match.players if match else ()) if player.phone]
        for player, row in zip(players, seats.rows(len(players), 8, tallest=96), strict=True):
            state = lobby.state_of(player.phone)
            frame.canvas.plaque(row)
            portrait, rest = row.inset(12, 6).cut_left(row.h, 6)
            action, rest = rest.cut_right(170, 8)
            name, connection = rest.columns(2)
            badge(frame, player, portrait)
            frame.canvas.text(player.name, name, 34, align=LEFT)
            if state:
                frame.canvas.text(
                    _(_STATES[state]), connection, 28, WOOD if state == "here" else RED
                )
            if state in ("here", "away"):
                free = partial(self._phones.free, player.phone)
                button(frame, Control(f"free-{player.name}", action, free), _("Free seat"))
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))
