"""Watches an evening, and knows nothing of how the table keeps its secrets."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from companion.core.corrections import Correction
from companion.core.game import face_of
from companion.core.match import Match
from companion.games.durian.phones.messages import describe
from companion.games.durian.rules.cards import card_named
from companion.games.durian.screen import pieces
from companion.games.monkeyland.rules.pieces import MONKEY, all_monkeys
from companion.lights.scene import lights_for
from companion.referee.inputs import Enter
from companion.session.commands import ThisIs
from companion.session.happenings import Happenings
from companion.session.phones import Lobby, Viewpoint

_ANSWERS = ("press", "touch", "key")
_BOARDS = ("MatchScene", "AddOrderScene")


class Fault(AssertionError):
    """The first argument names its kind."""


class Impression(NamedTuple):
    """All that one step gave people to see, hear or receive."""

    public: dict
    # By seat: what its phone was sent, and the cards that it has had a right to see.
    phones: dict
    # The pieces that nobody can tell apart yet, and those of them that matter.
    secret: frozenset
    in_play: frozenset


class Witness:
    def __init__(self, evening):
        self.evening = evening
        self.impressions = []
        self._happenings = Happenings()
        self._revision = None
        # By game: the cards that the screen has shown to all (None), and to a seat that peeked.
        self._shown = defaultdict(lambda: defaultdict(set))
        self._first_match = evening.session.view.match_key
        header = evening.session.referee.match.header
        durian = header.game.name == "durian"
        self._secret = {*(header.contents if durian else all_monkeys(header.contents))}
        if tagged := evening.session.view.enrolled:  # Anybody can tell a new tag from an old one.
            self._secret &= tagged
        if header.options.get("tastes") == "dealt":  # No thing is a secret, but its fruit is.
            self._secret = {*header.contents}
        self._given_away, self._in_play = set(), set()
        self._may_see = defaultdict(set)
        self._replay = Match(header)
        evening.watchers.append(self._note_what_is_public)

    @contextmanager
    def watching(self):
        draw, send = pieces.card, type(self.evening.session).send

        def draw_card(frame, card, box):
            self._note_card(frame, card)
            draw(frame, card, box)

        def send_command(session, command, **when):
            if isinstance(command, Enter) and command.piece.startswith(MONKEY):
                self._secret.clear()
            if isinstance(command, ThisIs) and (tag := session.view.match.unknown_tag):
                self._secret.discard(self.evening.piece_with(tag.uid))
                self._secret -= {piece for piece in tag.pieces if face_of(piece) == command.piece}
            send(session, command, **when)

        with (
            patch.object(pieces, "card", draw_card),
            patch.object(type(self.evening.session), "send", send_command),
        ):
            yield self

    def _note_card(self, frame, card):
        on_the_board = self.evening.scene in _BOARDS and frame.view.match.phase != "nothing"
        on_the_board = on_the_board and "unknown-tag" not in (c.name for c in frame.controls)
        if card and card.known_copy and on_the_board and not frame.view.match.board.game.check:
            peeking = (frame.held or "").startswith("peek-")
            viewer = int(frame.held.removeprefix("peek-")) if peeking else None
            self._shown[self.evening.deal][viewer].add(card.name)
            self._secret -= self._secret if peeking else {card.name}

    def _note_what_is_public(self, view):
        state = self.evening.session.referee.state
        elsewhere = view.match_key != self._first_match or view.enrolment or view.checkup
        if elsewhere:
            self._secret.clear()
        elif view.match.game.name == "monkeyland":
            self._note_the_monkeys(state, view.match.board.boxed_fruits)
        elif state.check or any(player.robot for player in state.roster.players):
            self._secret.clear()  # A robot acts on the cards that it sees.
        else:
            dummy = state.inventory[len(state.holders) :]
            for card in filter(None, (*state.face_up, *state.aside, *dummy)):
                self._secret.discard(card.name)
                self._given_away |= {n for n in state.deck if card_named(n).may_be(card)}
            for place, card in enumerate(state.inventory[: len(state.holders)]):
                for seat in {*state.holders} - {state.holders[place]} if card else ():
                    self._may_see[seat].add(card.name)
                self._in_play |= {card.name} if card else set()
            self._in_play |= {self.evening.piece_with(uid) for _place, uid in state.tags if uid}

    def _note_the_monkeys(self, state, boxed_fruits):
        prefix = "" if state.terms.dealt else MONKEY
        # Even a jump that is taken back at once has shown its monkey.
        for record in self.evening.session.referee.match.records[len(self._replay.records) :]:
            self._replay.apply(*record)
            self._secret -= {prefix + seen.fruit for seen in self._replay.state.sightings}
        self._secret -= {prefix + fruit for fruit in boxed_fruits}
        self._in_play = {*self._secret}
        if state.phase != "setup":
            self._secret &= {prefix + fruit for fruit in state.fruits_in_play}

    def take(self, step):
        evening = self.evening
        unread = evening.left_for_later
        shown_before = {*self._shown[evening.deal][None]} if unread else set()
        self._secret -= self._given_away
        self._in_play |= {*unread}
        evening.do(step)
        if not evening.app.running:
            evening.power_cut()
        self._check_the_way_on()
        if evening.phones and (faults := evening.phones.check()):
            raise Fault(faults[0])
        if (
            revision := (evening.session.view.revision, evening.session.view.vote)
        ) != self._revision:
            self._revision = revision
            self._check_what_is_stored()
        if evening.session.view.match.game.name == "durian":
            self._check_the_cards()
            news = self._shown[evening.deal][None] - shown_before
            answered = step[0] in _ANSWERS or evening.session.view.match.phase == "inventory"
            if not answered and news & {*unread} & {*evening.left_for_later}:
                raise Fault("a card that was left for later is shown")
        self._take_impression()

    def _check_the_way_on(self):
        frame = self.evening.app.frame
        reachable = [control for control in frame.controls if control.focusable]
        if not (reachable or frame.referee_buttons or frame.skippable):
            raise Fault("three buttons can do nothing", self.evening.scene)

    def _check_what_is_stored(self):
        session = self.evening.session
        stored = session.journal.load(int(session.view.match_key.partition("/")[0])).match
        if (stored.state, stored.records) != (session.referee.state, session.referee.match.records):
            raise Fault("the stored match replays to another state")
        faces = Counter(map(face_of, self.evening.simulation.sets.all_pieces))
        if lost_twice := Counter(map(face_of, session.view.retired)) - faces:
            raise Fault("more pieces are lost than there are", lost_twice)

    def _check_the_cards(self):
        state, shown = self.evening.session.referee.state, self._shown[self.evening.deal]
        if state.check or state.phase == "inventory":  # The bell has turned every card over.
            return
        for seat, card in zip(state.holders, state.inventory, strict=False):
            holds = card and seat in state.playing and not state.roster.players[seat].robot
            if holds and card.name in shown[None] | shown[seat]:
                raise Fault("somebody holds a card that they were shown", card.name)

    def _take_impression(self):
        evening, session = self.evening, self.evening.session
        heard, events = evening.ears.entries(), [*self._happenings.news(session)]
        if len(self._secret) < 2:
            return
        public = {"screen": evening.app.frame.canvas.drawn, "sound": heard, "events": events}
        if evening.phones:
            # The match's key has the date in it.
            sent = repr(evening.phones.sent_to_pupils)
            public["pupils"] = [sent.replace(session.view.match_key, "")]
        public["lights"] = lights_for(session.view, session.clock.now)
        phones = {}
        if session.view.match.game.name == "durian":
            for seat in (None, *session.referee.state.holders):
                match = session.view.match if seat is None else session.seat_view(seat)
                viewpoint = Viewpoint(match, seat, session.view.simulated, Lobby(), 0)
                phones[seat] = describe(viewpoint), frozenset(self._may_see[seat])
        secret = frozenset(self._secret)
        self.impressions.append(Impression(public, phones, secret, secret & self._in_play))

    @property
    def moves(self):
        """Grows whenever play goes on."""
        match = self.evening.session.referee.match
        made = [step for step in match.steps if not isinstance(step.action, Correction)]
        return self.evening.session.view.match_key, len(made)
