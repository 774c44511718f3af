"""What every referee does: pause, undo, the turn clock and notices."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic

from companion.core.clock import microseconds
from companion.core.corrections import Correction, PassTurn, Retire
from companion.core.errors import IllegalAction
from companion.core.match import Match, S, Step, Undo
from companion.core.offers import Action, Gesture, Note, Offer
from companion.core.registry import Part
from companion.core.words import N_, _
from companion.referee.inputs import Input, Pause, Press
from companion.referee.match_view import MatchView, Prompt, Stopwatch, UnknownTag
from companion.referee.readers import place_name
from companion.sensing.events import Arrived, Crowded, Event
from companion.sensing.sensor import Sensor
from companion.sensing.signals import PADS, SLOT, Button
from companion.sensing.uids import is_random

_PAUSED = N_("The match is paused.")


class Referee(ABC, Generic[S]):
    """A game's referee must give `_judge`, `_prompt` and `_board`. The other hooks are optional."""

    # The rule behind each action, for the Inside view. None may name a piece.
    rules: ClassVar[Mapping[type[Action], str]] = {}

    def __init__(self, match: Match[S], sensor: Sensor, now: int, *, paused: bool = False) -> None:
        self.match = match
        self.paused = paused
        self.rewound = paused
        # What came of the latest input or tick.
        self.accepted: list[Action] = []
        self.refusal: str | None = None
        # Until then, left, right and OK were meant for something that is over, and do nothing.
        self.deaf_until = 0
        # Until then a show is on, and nobody may be told how it ends.
        self.reveal_at = 0
        self._sensor = sensor
        # The readers that are the left and the right order pad, if this match uses any.
        self._pads = sensor.pads if match.header.game.needs("pad", match.header.options) else ()
        sensor.perches = self._perches()
        self._now = now
        self._notice: str | None = None
        # The latest tap, if its tag is not known.
        self._tapped: UnknownTag | None = None
        self._turn_time = Stopwatch()
        self._clock_held = False
        self._played = Stopwatch(match.records[-1].played if match.records else 0)
        self._forget()

    @property
    def state(self) -> S:
        return self.match.state

    @property
    def unknown_tag(self) -> UnknownTag | None:
        """The answer comes as an arrival of that tag, with its piece."""
        return None if self.paused else self._tapped or self._waiting_tag()

    def handle(self, event: Input | Event, now: int) -> None:
        """Input that makes no sense changes nothing and leaves a notice."""
        self._now, self.accepted, self.refusal = now, [], None
        try:
            if isinstance(event, Note):
                self._note(event)
            elif self.paused:
                self._handle_while_paused(event)
            else:
                self._handle(event)
        except IllegalAction as refusal:
            self._notice = self.refusal = str(refusal)
        self._wind_clocks()

    def hold_clock(self, held: bool, now: int) -> None:
        self._now, self._clock_held = now, held
        self._wind_clocks()

    @property
    def deadline(self) -> int | None:
        """When `tick` is next due."""
        return min(self._deadlines(), default=None)

    def tick(self, now: int) -> None:
        self._now, self.accepted, self.refusal = now, [], None
        self._expire()
        self._wind_clocks()

    def view(self, seat: int | None = None) -> MatchView[object]:
        """The shared screen's view, or one seat's."""
        header = self.match.header
        prompt = Prompt("resume", _(_PAUSED)) if self.paused else self._prompt()
        if self._waits_for_a_name:
            prompt = replace(prompt, text=self._which_piece(), is_question=True)
        return MatchView(
            game=header.game,
            roster=self.state.roster,
            options=header.options,
            lesson=header.lesson,
            records=self.match.revision,
            rewound=self.rewound,
            prompt=prompt,
            phase=self.state.phase,
            offers={offer: self._input_for(offer, seat) for offer in self._offers(seat)},
            paused=self.paused,
            turn=self.state.on_turn,
            scores=self.state.scores,
            over=self.state.over,
            winners=self.state.winners,
            notice=self._notice or (prompt.text if prompt.is_question else None),
            remark=self._remark(),
            turn_limit=self._turn_limit,
            turn_time=self._turn_time,
            played=self._played,
            board=self._board(seat),
            deaf_until=self.deaf_until,
            reveal_at=self.reveal_at,
            may_pass=self.paused and PassTurn in header.game.actions and self._allows(PassTurn()),
            unknown_tag=self.unknown_tag,
            change=self._latest_change(),
            clock_held=self._clock_held,
        )

    def _latest_change(self) -> Action | None:
        actions = (record.action for record in reversed(self.match.records))
        latest = next((action for action in actions if not isinstance(action, Note)), None)
        return latest if isinstance(latest, Undo | Correction) else None

    def _allows(self, action: Action) -> bool:
        try:
            self.state.apply(action)
        except IllegalAction:
            return False
        return True

    @property
    def between_games(self) -> bool:
        return self.state.over

    def hides(self, piece: str) -> bool:
        """Whether to name this piece, were it tapped, would give a secret away."""
        return False

    def with_piece(self, correction: Correction, piece: str) -> Correction:
        """The players chose its piece by the picture, and a new tag has said which copy it is."""
        return correction

    def facts(self) -> dict[str, object]:
        """This game's own keys in the summary."""
        return {}

    @abstractmethod
    def _judge(self, event: Input | Event) -> None:
        """Call `_act` with the action that this input means, if it means any."""

    @abstractmethod
    def _prompt(self) -> Prompt: ...

    @abstractmethod
    def _board(self, seat: int | None) -> object:
        """What that seat, or with None the shared screen, may see of the game."""

    def _judge_stale(self, arrival: Arrived) -> None:
        """A piece that may be from before is no move."""
        words = _("That piece may be from before. Take it off. If it is new, wait and tap again.")
        raise IllegalAction(words)

    def _could_be(self, reader: str) -> Sequence[str]:
        """The pieces that an unknown tag on that reader may be. With none, it is only refused."""
        header = self.match.header
        pieces = header.game.pieces(header.contents)
        return [piece for piece in pieces if header.game.needs_tag(piece, header.options)]

    def _about(self, reader: str, uid: str) -> UnknownTag | None:
        """No question can be asked while the buttons make a move, as they could not answer it."""
        if self.state.over or self._prompt().buttons or is_random(uid):
            return None
        pieces = tuple(self._could_be(reader))
        return UnknownTag(reader, uid, pieces, not self._sensor.knows(pieces)) if pieces else None

    def _waiting_tag(self) -> UnknownTag | None:
        """One that need not be tapped to be asked about."""
        for reader in filter(self._watches, sorted(self._sensor.perches)):
            if uid := self._sensor.unknown_on(reader):
                return self._about(reader, uid)
        return None

    @property
    def _waits_for_a_name(self) -> bool:
        return (tag := self.unknown_tag) is not None and tag.expected

    def _which_piece(self) -> str:
        return _("A new tag! Which piece is this?")

    def _judge_unknown(self, reader: str, uid: str) -> None:
        tag, self._notice = self._about(reader, uid), None
        if reader not in self._sensor.perches:
            self._tapped = tag
        if tag is None or not tag.expected:
            message = _("The tag on {place} is not enrolled. Take it off, or enrol it.")
            raise IllegalAction(message.format(place=place_name(self.known_as(reader))))

    def _judge_named(self, arrival: Arrived) -> None:
        """The players have said which piece the unknown tag is on."""
        self._judge(arrival)

    def _judge_arrival(self, arrival: Arrived) -> None:
        asked = self._tapped
        if arrival.reader not in self._sensor.perches:
            self._tapped = None
            if asked and asked.expected and asked.uid != arrival.uid:
                # The answer might be meant for either.
                raise IllegalAction(_("Name each new piece before the next. Tap it again."))
        if arrival.piece is None:
            self._judge_unknown(arrival.reader, arrival.uid)
        elif asked and asked.uid == arrival.uid:
            self._notice = None
            self._judge_named(arrival)
        else:
            self._judge(arrival)

    def _remark(self) -> str | None:
        steps = self.match.steps
        return self._explain(steps[-1]) if steps and not self.rewound else None

    def _explain(self, step: Step[S]) -> str | None:
        """A sentence about the latest action, if players may wonder what has happened."""
        if isinstance(step.action, Retire):
            return _("The lost piece stays out until you put it back in the settings.")
        return None

    def _offers(self, seat: int | None) -> Sequence[Offer]:
        return self.state.offers(seat)

    def _input_for(self, offer: Offer, seat: int | None) -> Input | Gesture:
        """An offer that has a button on the table is taken by that button."""
        return offer

    def _turn_clock_runs(self) -> bool:
        return False

    def _deadlines(self) -> list[int]:
        return []

    def _expire(self) -> None:
        """Deal with whichever deadlines have come."""

    def _forget(self) -> None:
        """Reset all that the referee keeps outside the match, such as an early move."""

    def _catch_up(self, before: S) -> None:
        """After a resume or an undo, compare the table with the match. It stood at `before`."""

    def _perches(self) -> frozenset[str]:
        """The readers on which a piece must stay a moment to count. The others take taps."""
        return frozenset()

    def _watches(self, reader: str) -> bool:
        return reader == SLOT or reader in self._pads

    def known_as(self, reader: str) -> str:
        """While a liana serves as an order pad, it goes by that pad's name."""
        return PADS[self._pads.index(reader)] if reader in self._pads and reader != SLOT else reader

    def _handle(self, event: Input | Event) -> None:
        match event:
            case Pause():
                self.paused, self._notice = True, None
            case Press(Button.LEFT | Button.RIGHT | Button.OK) if self._now < self.deaf_until:
                pass
            case Press(Button.UNDO) if self._tapped and self._tapped.expected:
                self._tapped = self._notice = None
                self._forget()
            case Press(Button.UNDO):
                before = self.state
                self._act(Undo())
                self.deaf_until = self.reveal_at = 0
                self._restart_turn_clock()
                self._forget()
                self._catch_up(before)
            case Correction() if not isinstance(event, self.match.header.game.actions):
                raise IllegalAction(_("This game does not allow that."))
            case Action():
                self._act(event)
            case _ if isinstance(event, Event) and not self._watches(event.reader):
                pass
            case Arrived(stale=True):
                self._judge_stale(event)
            case Arrived():
                self._judge_arrival(event)
            case Crowded(reader):
                message = _("Two tags at once on {place}. Leave only one there.")
                raise IllegalAction(message.format(place=place_name(self.known_as(reader))))
            case _:
                self._judge(event)

    def _handle_while_paused(self, event: Input | Event) -> None:
        if event == Press(Button.OK):
            self.paused, self._notice = False, None
            self._sensor.distrust_unread(self._now)
            self._catch_up(self.state)
        elif isinstance(event, Correction):
            self._handle(event)
        elif not isinstance(event, Event | Pause):
            raise IllegalAction(_("The match is paused. Press Resume first."))

    def _act(self, action: Action) -> None:
        self.match.apply(action, self._played.read(self._now))
        self.accepted.append(action)
        self.rewound = isinstance(action, Undo)
        self._notice = self._tapped = None

    def _note(self, note: Note) -> None:
        self.match.apply(note, self._played.read(self._now))
        self.accepted.append(note)

    def _restart_turn_clock(self) -> None:
        self._turn_time = Stopwatch()

    @property
    def _turn_limit(self) -> int | None:
        seconds = self.match.header.turn_seconds
        return microseconds(seconds) if seconds else None

    @property
    def _turn_ends(self) -> int | None:
        counted, since = self._turn_time
        if self._turn_limit is None or since is None:
            return None
        return since + self._turn_limit - counted

    def _is_due(self, deadline: int | None) -> bool:
        return deadline is not None and deadline <= self._now

    def _wind_clocks(self) -> None:
        playing = not self.paused and bool(self.match.steps) and not self.state.over
        self._played = self._played.run(playing, self._now)
        thinking = playing and self._turn_clock_runs() and not self._waits_for_a_name
        self._turn_time = self._turn_time.run(thinking and not self._clock_held, self._now)


REFEREES = Part[type[Referee[Any]]]("referee")
