"""Phones at an evening of random play: the real room and seating, with no socket or thread."""

from collections import defaultdict
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from companion.core.names import same_name
from companion.phones.class_room import ClassRoom
from companion.phones.guard import JoinCode
from companion.phones.room import Room, Visitor
from companion.phones.switch import PhoneSwitch
from tests.support.matches import NAMES

HANDSETS = range(4)
_TYPED = (*NAMES[:3], *NAMES[:3], NAMES[0].upper(), f"{NAMES[1]}\u200b", "Zed", "Yui")


class _NoServer:
    def __init__(self, link, book, roll, address):
        self.room = Room(link, book, JoinCode(link.clock), "table.invalid:1")
        self.class_room = ClassRoom(link, roll, JoinCode(link.clock))

    def show(self, snapshot):
        self.room.show(snapshot)
        self.class_room.show(snapshot.view)

    def soon(self, work):
        work(self.room)

    def close(self):
        pass


class Phones:
    """It notes what each browser is sent, and who has agreed to what."""

    def __init__(self, evening, patches):
        self._evening = evening
        chance = SimpleNamespace(choice=Random(0).choice, compare_digest=bytes.__eq__)
        for module in ("guard", "seating"):
            patches.enter_context(patch(f"companion.phones.{module}.secrets", chance))
        patches.enter_context(patch("companion.phones.service.Service", _NoServer))
        self._serial = count()
        self._tokens = {handset: self._new_token() for handset in HANDSETS}
        # By token: the latest state, and by deal the hidden cards that it was sent.
        self._states, self._sent = {}, defaultdict(set)
        # The pairs of a token and a person that somebody has agreed to, or that are new.
        self._allowed = set()
        self._typing_a_new_name = None
        self._faults = []
        # By handset: a pupil's visitor, and their latest state.
        self._pupils, self.sent_to_pupils = {}, {}

    def switch_on(self):
        self._visitors = {}
        self._states.clear()
        self.switch = PhoneSwitch(self._evening.session)
        self.switch.switch(True)
        answer = self.switch.answer

        def note_the_answer(request, yes):
            for token, state in self._states.items():
                if yes and state["request"] == {"phone": request.phone}:
                    self._allowed.add((token, request.person.id))
            answer(request, yes)

        self.switch.answer = note_the_answer
        return self.switch

    def any_step(self, random):
        handset = random.choice(HANDSETS)
        state = self._states.get(self._tokens[handset]) or {}
        offers = (state.get("match") or {}).get("offers") or ["bell"]
        steps = {
            ("sit", random.choice(_TYPED)): 6,
            ("sit", state.get("you") or "Zed"): 1,
            ("tap", random.choice(offers)): 4,
            ("sleep",): 2,
            ("wake",): 2,
            ("change_browser",): 1,
            ("stand",): 1,
            ("cancel",): 0.5,
            ("be_freed",): 2,
        }
        return "phone", handset, *random.choices([*steps], [*steps.values()])[0]

    def do(self, handset, verb, word=""):
        token = self._tokens[handset]
        if (service := self.switch._service) is None:
            self.switch.switch(True)
            return
        room = service.room
        visitor = self._visitors.get(token)
        if verb in ("sleep", "change_browser"):
            if visitor in room.visitors:
                room.leave(visitor)
            if verb == "change_browser":
                self._tokens[handset] = self._new_token()
            return
        if visitor not in room.visitors:
            visitor = Visitor(f"handset {handset}", lambda: self._hear(token, room))
            self._visitors[token] = visitor
            room.visitors.append(visitor)
            room.handle(visitor, {"type": "hello", "token": token, "code": room.lobby.code})
        if verb == "be_freed":
            self.switch.free(self._owner(token))
            return
        known = [person.name for person in self._evening.session.view.people.everybody]
        known += [guest.person.name for guest in room.lobby.guests]
        if verb == "sit" and not any(same_name(word, name) for name in known):
            self._typing_a_new_name = token
        tap = {"id": f"{next(self._serial)}", "offer": word, "at": room.taps.stamp}
        revision = self._states[token]["revision"]
        room.handle(visitor, {"type": verb, "name": word, "revision": revision, **tap})
        self._typing_a_new_name = None

    def answer(self, handset, choice, percent):
        """As a pupil, who joins the class if need be."""
        if (service := self.switch._service) is None:
            self.switch.switch(True)
            return
        room, visitor = service.class_room, self._pupils.get(handset)
        if visitor not in room.visitors:
            visitor = Visitor("school", lambda: self._hear_as_pupil(handset, room))
            self._pupils[handset] = visitor
            room.visitors.append(visitor)
            hello = {"token": f"pupil {handset:064}", "code": room.join_code.code}
            room.handle(visitor, {"type": "hello", **hello})
        if question := self.sent_to_pupils[handset]["question"]:
            vote = {"question": question["id"], "choice": choice, "percent": percent}
            room.handle(visitor, {"type": "vote", **vote})

    def _hear_as_pupil(self, handset, room):
        state = self.sent_to_pupils[handset] = room.state(self._pupils[handset])
        if state["question"] and state["question"]["open"] and state["question"]["marked"]:
            self._faults.append("a pupil is sent the odds of an open vote")

    def check(self):
        """Gives the promises that are broken. Ask once the table has had time for a new card."""
        service, referee = self.switch._service, self._evening.session.referee
        for handset, visitor in self._pupils.items():
            is_here = service and visitor in service.class_room.visitors
            if is_here and self.sent_to_pupils[handset] != service.class_room.state(visitor):
                self._faults.append("a pupil is not told the news")
        for token, visitor in self._visitors.items():
            is_awake = service and visitor in service.room.visitors
            match = is_awake and self._states[token]["match"]
            if not match or match["seat"] is None or not match["offers"] or match["rung"]:
                continue
            hands = dict(zip(referee.state.holders, referee.state.inventory, strict=False))
            if not match["lent"] and hands.get(match["seat"]) in self._seen_by(token):
                self._faults.append("a phone has shown the card that its person holds")
        return self._faults

    def _hear(self, token, room):
        if (state := room.state(self._visitors[token])) is None:
            return
        self._states[token], owner = state, self._owner(token)
        if owner and token == self._typing_a_new_name:
            self._allowed.add((token, owner))
        if owner and (token, owner) not in self._allowed:
            self._faults.append("a phone got a seat without a yes")
        names = [guest["name"].casefold() for guest in state["guests"]]
        if len(names) != len({*names}):
            self._faults.append("two guests have one name")
        game, match = self._evening.session.referee.state, state["match"]
        if match is None or game.check:
            return
        if match["seat"] is not None and game.roster.players[match["seat"]].person != owner:
            self._faults.append("a phone has another person's seat")
        for seat, card in zip(game.holders, game.inventory, strict=False):
            if match["seats"][seat]["card"]:
                self._seen_by(token).add(card)
                if owner and game.roster.players[seat].person == owner:
                    self._faults.append("a phone is sent its person's card")

    def _seen_by(self, token):
        return self._sent[token, self._evening.deal]

    def _owner(self, token):
        return self.switch._book.owner_of(self._visitors[token].browser)

    def _new_token(self):
        return f"{next(self._serial):064}"
