"""How phones join, and who holds which seat."""

from functools import partial

import pygame

from companion.art.badges import with_badges
from companion.art.colours import BLUSH, RED, WHITE, WOOD
from companion.core.words import N_, _
from companion.screen import LEFT, Box, Control, Frame, Go, Scene, Text
from companion.screen.widgets import GAP, badge, button, number, title_bar
from companion.session.phones import Lobby, Phones, SeatRequest, takes_a_phone, ticket_of

_STATES = {"here": N_("Connected"), "away": N_("Not connected"), "free": N_("Free to ask for")}


def invitation(frame: Frame, box: Box) -> None:
    """The QR code, and for those who would rather type, the address and the join code."""
    lobby, canvas = frame.lobby, frame.canvas
    if not lobby.address:
        canvas.plaque(box, BLUSH)
        canvas.text(lobby.failure or _("Phones are off."), box.inset(18), Text.NOTE)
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
        players = [*filter(takes_a_phone, with_badges(match.players if match else ()))]
        for player, row in zip(players, seats.rows(len(players), 8, tallest=96), strict=True):
            state = lobby.state_of(player)
            frame.canvas.plaque(row)
            portrait, rest = row.inset(12, 6).cut_left(row.h, 6)
            action, rest = rest.cut_right(170, 8)
            name, connection = rest.columns(2)
            badge(frame, player, portrait)
            frame.canvas.text(player.name, name, Text.BODY, align=LEFT)
            if state:
                frame.canvas.text(
                    _(_STATES[state]), connection, Text.SMALL, WOOD if state == "here" else RED
                )
            if state in ("here", "away"):
                free = partial(self._phones.free, ticket_of(player))
                button(frame, Control(f"free-{player.name}", action, free), _("Free the seat"))
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))


def ask_about_seat(frame: Frame, phones: Phones, request: SeatRequest, area: Box) -> None:
    """Over any scene, until somebody answers or the phone gives up."""
    frame.veil()
    panel = Box.around(area.centre, 940, 600)
    frame.canvas.plaque(panel, radius=34)
    buttons, rest = panel.inset(40, 30).cut_bottom(88, GAP)
    details, rest = rest.cut_bottom(150)
    heading, phone = rest.cut_bottom(130)
    question, facts = _question(request, frame.lobby)
    frame.canvas.picture("phone", phone)
    number(frame, request.phone, Box.around(phone.at(0.6, 0.7), 84))
    frame.canvas.text(question, heading, Text.TITLE)
    frame.canvas.text(
        " ".join(facts), details, Text.BODY, RED if request.has_seen_the_card else WOOD
    )
    no, yes = buttons.columns(2, 24)
    # The harmless answer is the default: somebody may be pressing OK for the game just now.
    refuse = partial(phones.answer, request, False)
    button(frame, Control("no", no, refuse, (pygame.K_ESCAPE,), default=True, once=True), _("No"))
    grant = partial(phones.answer, request, True)
    button(frame, Control("yes", yes, grant, once=True), _("Yes"))
    frame.lines.append(question)


def _question(request: SeatRequest, lobby: Lobby) -> tuple[str, list[str]]:
    phone, asker, player, has_seen = request
    blanks = {"number": phone, "asker": asker, "name": player.name if player else ""}
    if player is None:
        return _("May {asker} join the match, on phone {number}?").format(**blanks), []
    facts = [
        (asker, _("That phone belongs to {asker}.")),
        (
            lobby.state_of(player) == "here",
            _("The phone that {name} has now is connected, and would lose the seat."),
        ),
        (lobby.state_of(player) == "away", _("The phone that {name} had is not connected.")),
        (has_seen, _("It has shown {name}'s card, so {name} will get a new one.")),
    ]
    question = _("May phone {number} play as {name}?").format(**blanks)
    return question, [words.format(**blanks) for applies, words in facts if applies]
