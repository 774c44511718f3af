"""How phones join, and who holds which seat."""

from functools import partial

import pygame

from companion.art.badges import with_badges
from companion.art.colours import BLUSH, CREAM, LEAF, RED, WHITE, WOOD
from companion.core.words import N_, _
from companion.screen import LEFT, ROUND, Box, Control, Frame, Go, Open, Scene, Text
from companion.screen.widgets import GAP, badge, button, number, title_bar
from companion.session.phones import Lobby, Phones, SeatRequest

_MOST_ADDRESSES = 5
_STATES = {"here": N_("Connected"), "away": N_("Not connected")}


def invitation(frame: Frame, box: Box, for_class: bool = False) -> None:
    """The QR code, and a way to any other that phones may need."""
    lobby, phones = frame.lobby, frame.machine.phones
    if not lobby.address:
        frame.canvas.plaque(box, BLUSH)
        frame.canvas.text(lobby.failure or _("Phones are off."), box.inset(18), Text.NOTE)
        return
    if phones and (lobby.hotspot or len(lobby.addresses) > 1):
        frame.add(Control("connect", box, Open(ConnectScene(phones, for_class))))
        hint, box = box.cut_bottom(48, 6)
        frame.canvas.plaque(hint, WOOD, ROUND)
        words = _("Join the Wi-Fi first") if lobby.hotspot else _("Other addresses")
        frame.canvas.text(words, hint.inset(GAP, 2), Text.SMALL, CREAM)
    _page_card(frame, box, for_class)


def phones_switch(frame: Frame, phones: Phones, box: Box) -> None:
    is_on = bool(frame.lobby.address)
    label = _("Switch phones off") if is_on else _("Switch phones on")
    button(
        frame, Control("switch", box, partial(phones.switch, not is_on), once=True), label, "phone"
    )


def _page_card(frame: Frame, box: Box, for_class: bool) -> None:
    address, code = frame.lobby.way_in(for_class)
    _card(frame, box, frame.lobby.link(for_class), " ".join(code), address)


def _card(frame: Frame, box: Box, scanned: str, large: str, small: str) -> None:
    """A QR code, and two lines for those who would rather type."""
    frame.canvas.plaque(box, WHITE)
    second, rest = box.inset(12, 8).cut_bottom(box.h / 9)
    first, square = rest.cut_bottom(box.h / 7)
    frame.canvas.qr_code(scanned, square)
    frame.canvas.text(large, first, first.h)
    frame.canvas.text(small, second, second.h * 0.8, WOOD)


class ConnectScene(Scene):
    """The Pi's own Wi-Fi, and this computer's addresses."""

    def __init__(self, phones: Phones, for_class: bool) -> None:
        self._phones, self._for_class = phones, for_class

    def draw(self, frame: Frame, area: Box) -> None:
        lobby = frame.lobby
        area = title_bar(frame, area, _("Connect the phones")).inset(20, 4)
        if len(lobby.addresses) > 1:
            row, area = area.cut_bottom(68, 6)
            hint, area = area.cut_bottom(44, 6)
            words = _("If the page does not load, try another address:")
            frame.canvas.text(words, hint, Text.NOTE, CREAM)
            shown = lobby.addresses[:_MOST_ADDRESSES]
            for address, box in zip(shown, row.columns(len(shown), 8, widest=340), strict=True):
                choose = Control(address, box, partial(self._phones.show_address, address))
                fill = LEAF if address == lobby.address else WOOD
                button(frame, choose, address.rpartition(":")[0], fill=fill)
        *first, last = area.columns(2 if lobby.hotspot else 1, 40, widest=440)
        if hotspot := lobby.hotspot:
            box = _step(frame, first[0], _("1. Join this Wi-Fi"))
            scanned = f"WIFI:T:WPA;S:{hotspot.name};P:{hotspot.password};;"
            _card(frame, box, scanned, hotspot.name, hotspot.password)
            last = _step(frame, last, _("2. Open the game"))
        _page_card(frame, last, self._for_class)


def _step(frame: Frame, box: Box, words: str) -> Box:
    heading, rest = box.cut_top(52, 4)
    frame.canvas.text(words, heading, Text.LABEL, CREAM)
    return rest


class PhonesScene(Scene):
    def __init__(self, phones: Phones) -> None:
        self._phones = phones

    def draw(self, frame: Frame, area: Box) -> None:
        lobby, match = frame.lobby, frame.view.match
        left, seats = title_bar(frame, area, _("Phones")).inset(20, 4).cut_left(440, 24)
        switch, card = left.cut_bottom(72, GAP)
        done, seats = seats.cut_bottom(72, GAP)
        invitation(frame, card)
        phones_switch(frame, self._phones, switch)
        everybody, order = (with_badges(match.players), match.roster.order) if match else ([], ())
        players = [everybody[seat] for seat in order if everybody[seat].person]
        for player, row in zip(players, seats.rows(len(players), 8, tallest=96), strict=True):
            state = lobby.state_of(player.person)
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
                free = partial(self._phones.free, player.person)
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
    phone, person, owner, joins, has_seen = request
    state = None if person == owner else lobby.state_of(person.id)
    facts = [
        (owner and owner != person, _("That phone belongs to {asker}.")),
        (
            state == "here",
            _("The phone that {name} has now is connected, and would lose the seat."),
        ),
        (state == "away", _("The phone that {name} had is not connected.")),
        (has_seen, _("It has shown {name}'s card, so {name} will get a new one.")),
    ]
    question = _("May phone {number} play as {name}?")
    if joins:
        question = _("May {name} join the match, on phone {number}?")
    blanks = {"number": phone, "asker": owner and owner.name, "name": person.name}
    return question.format(**blanks), [words.format(**blanks) for true, words in facts if true]
