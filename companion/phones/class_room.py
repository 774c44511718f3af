"""A class's devices, and what each pupil may see and do. It runs in the server's thread."""

from collections.abc import Callable, Mapping

from companion.art import art_files
from companion.classroom.questions import PERCENTS
from companion.classroom.votes import MOST_PUPILS, VoteView, nickname, picture_of
from companion.core.ballots import Ballot
from companion.core.errors import CompanionError
from companion.core.words import _, language_in, speaking
from companion.phones.guard import JoinCode
from companion.phones.guest_book import browser_of
from companion.phones.room import Visitor
from companion.session.commands import Vote
from companion.session.phones import Json
from companion.session.view import Link, View

_ROLL = "class-roll"


class Roll:
    """Which pupil each browser is. It outlasts a power cut, and holds only hashes and numbers."""

    def __init__(
        self, settings: Mapping[str, object], store: Callable[[str, object], None]
    ) -> None:
        stored = settings.get(_ROLL)
        self.pupils: dict[str, int] = dict(stored) if isinstance(stored, dict) else {}
        self._store = store

    def add(self, browser: str, pupil: int) -> None:
        """In place of any other browser that was that pupil."""
        self.pupils = {other: own for other, own in self.pupils.items() if own != pupil}
        self.pupils[browser] = pupil
        self._store(_ROLL, dict(self.pupils))

    def clear(self) -> None:
        if self.pupils:
            self.pupils = {}
            self._store(_ROLL, None)


class ClassRoom:
    def __init__(self, link: Link, roll: Roll, join_code: JoinCode) -> None:
        self.visitors: list[Visitor] = []
        self.join_code = join_code
        # The pupils who are connected.
        self.present = frozenset[int]()
        self._link, self._roll, self._view = link, roll, link.view

    @property
    def language(self) -> str:
        return language_in(self._view.settings)

    def show(self, view: View) -> None:
        """One pupil's ballot is no news to the others."""
        before, ballots, self._view = self._view, self._vote.ballots, view
        is_same = before.revision == view.revision and language_in(before.settings) == self.language
        voters = {ballot.pupil for ballot in self._vote.ballots[len(ballots) :]}
        for visitor in self.visitors:
            if not is_same or self._roll.pupils.get(visitor.browser) in voters:
                visitor.notify()

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self._call_the_roll()

    def handle(self, visitor: Visitor, message: object) -> Json | None:
        """Returns any direct reply. The new state is sent separately."""
        match message:
            case {"type": "hello", "token": str(token), "code": str(code), **rest}:
                try:
                    with speaking(self.language):
                        self._admit(visitor, browser_of(token), code, rest.get("typed") is True)
                except CompanionError as refusal:
                    return {"type": "refused", "reason": str(refusal)}
            case {
                "type": "vote",
                "question": str(question),
                "choice": int(choice),
                "percent": int(percent),
            } if visitor.browser and question == self._question_id:
                ballot = Ballot(self._roll.pupils[visitor.browser], int(choice), int(percent))
                # The loop checks the revision again: this view may already be behind.
                self._link.send(Vote(ballot), revision=self._view.revision)
        return None

    def state(self, visitor: Visitor) -> Json | None:
        if not visitor.browser:
            return None
        pupil, vote = self._roll.pupils[visitor.browser], self._vote
        with speaking(self.language):
            return {
                "type": "state",
                "language": self.language,
                "nickname": nickname(pupil),
                "badge": picture_of(pupil),
                "points": vote.totals.get(pupil, 0),
                "latest": vote.latest.get(pupil),
                "question": self._question(vote, pupil),
            }

    def stamped(self, message: Json) -> Json:
        """An answer names its question, so a pupil's page needs no clock."""
        return message

    def words(self) -> dict[str, str]:
        return {
            "title": _("Jungle Companion"),
            "connecting": _("Connecting…"),
            "reconnecting": _("Reconnecting…"),
            "code": _("The code on the big screen"),
            "join": _("Join"),
            "send": _("Send"),
            "points": _("Your points"),
            "onItsWay": _("Waiting for the table…"),
            "watch": _("Watch the big screen."),
            "counted": _("Your answer is in!"),
            "missed": _("This vote is over. You can answer the next one."),
            "guess": _("Your guess"),
            "odds": _("True odds"),
        }

    def _admit(self, visitor: Visitor, browser: str, code: str, typed: bool) -> None:
        if browser not in self._roll.pupils:
            if not code:  # Nothing is wrong: the page goes on to ask for it.
                raise CompanionError("")
            self.join_code.admit(code, visitor.address, typed)
            self._roll.add(browser, self._free_number())
        visitor.browser = browser
        self._call_the_roll()
        visitor.notify()

    def _free_number(self) -> int:
        """Never one with answers in a match that is being played. Otherwise, the least used."""
        match, voters = self._view.match, self._vote.voters
        free = set(range(MOST_PUPILS)) - self.present
        if match and not (match.paused or match.over):
            free -= voters
        if not free:
            words = _("All {count} places are taken. Share a device with a neighbour.")
            raise CompanionError(words.format(count=MOST_PUPILS))
        given = self._roll.pupils.values()
        return min(free, key=lambda pupil: (pupil in given, pupil in voters, pupil))

    def _call_the_roll(self) -> None:
        browsers = (visitor.browser for visitor in self.visitors if visitor.browser)
        self.present = frozenset(map(self._roll.pupils.__getitem__, browsers))

    @property
    def _vote(self) -> VoteView:
        return self._view.vote or VoteView({}, {})

    @property
    def _question_id(self) -> str:
        return f"{self._view.match_key}/{self._vote.number}"

    def _question(self, vote: VoteView, pupil: int) -> Json | None:
        if (question := vote.question) is None:
            return None
        ballot, result = vote.ballot_of(pupil), vote.result
        marked = None
        if ballot and result:
            chance = result.chances[question.estimated(ballot.choice)]
            marked = {"percent": round(100 * chance), "points": result.points[pupil]}
        return {
            "id": self._question_id,
            "words": _(question.words),
            # An owner's own pictures are only on the big screen.
            "pictures": [picture for picture in question.pictures if picture in art_files()],
            "choices": [
                {"name": choice.name, "picture": choice.picture, "number": choice.number}
                for choice in question.choices
            ],
            "estimate": _(question.estimate),
            "percents": [*PERCENTS],
            "open": vote.is_open,
            "answer": ballot and {"choice": ballot.choice, "percent": ballot.percent},
            "marked": marked,
        }
