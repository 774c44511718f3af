"""Who has been shown which card. Nobody may hold a card that they have been shown."""

from collections import defaultdict
from collections.abc import Iterable

from companion.core.match import Match, Named
from companion.core.offers import Action
from companion.games.durian.board_view import PhoneLooks
from companion.games.durian.rules.actions import CardSeen, Deal, Looked, OnPhones
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.phases import CHECKING
from companion.games.durian.rules.state import Durian
from companion.games.durian.rules.view import view_for


class _Looks:
    """In one game."""

    def __init__(self) -> None:
        self.on_screen: set[Card] = set()
        self.by_seat: dict[int, set[Card]] = defaultdict(set)
        self.by_browser: dict[str, set[Card]] = defaultdict(set)
        # Each browser, with each seat that it has had.
        self.held: set[tuple[str, int]] = set()
        # Every card that has left the pile, which a peek or the check may have shown too.
        self.at_all: set[Card] = set()
        # The tags that players have named. An undo forgets the name, but they do not.
        self.named: set[str] = set()


class Shown:
    """It only grows, as undo cannot take back a look. It is built from the match's records."""

    def __init__(self, match: Match[Durian]) -> None:
        self._games: dict[int, _Looks] = defaultdict(_Looks)
        # By seat, for those that have a phone.
        self._browsers: dict[int, str] = {}
        replay = Match[Durian](match.header)
        for action, _played in match.records:
            before = replay.state
            replay.apply(action)
            self.note(before, action, replay.state)

    def note(self, before: Durian, action: Action, after: Durian) -> None:
        if isinstance(action, OnPhones):
            self._browsers = {seat: each for seat, each in enumerate(action.browsers) if each}
        if isinstance(action, CardSeen):
            seen = before.inventory[before.holders.index(action.seat)]
            self._games[before.game_number].by_seat[action.seat] |= _cards([seen])
        looks = self._games[after.game_number]
        looks.at_all |= {*after.out_of_pile}
        if isinstance(action, Looked) and action.card:
            looks.on_screen.add(card_named(action.card))
        if isinstance(action, Looked | Named) and action.tag:
            looks.named.add(action.tag)
        if isinstance(action, Deal) and action.card:
            # A card that was entered by its face, and has gone back, may be this very one.
            card, gone_back = card_named(action.card), looks.on_screen - {*after.out_of_pile}
            if any(card.may_be(other) for other in gone_back):
                looks.on_screen.add(card)
        # The check shows every card. To undo it is the players' own choice, and they are warned.
        if after.check is None:
            looks.on_screen |= _on_screen(after)
            looks.held |= {(browser, seat) for seat, browser in self._browsers.items()}
            for seat, cards in self._on_phones(after).items():
                looks.by_seat[seat] |= cards
                looks.by_browser[self._browsers[seat]] |= cards

    def to_anybody(self, state: Durian) -> set[Card]:
        return self._games[state.game_number].at_all

    def to_phones(self, state: Durian) -> PhoneLooks:
        looks, seats = self._games[state.game_number], range(len(state.roster.players))
        hidden = () if state.phase in CHECKING else state.inventory
        spoiled = (
            (browser, seat)
            for seat, card in zip(state.holders, hidden, strict=False)
            for browser, cards in looks.by_browser.items()
            if card in cards
        )
        browsers = tuple(self._browsers.get(seat, "") for seat in seats)
        return PhoneLooks(browsers, frozenset(looks.held), frozenset(spoiled))

    def on_screen(self, state: Durian) -> set[Card]:
        return self._games[state.game_number].on_screen

    def named_tags(self, state: Durian) -> set[str]:
        return self._games[state.game_number].named

    def to_its_holder(self, state: Durian) -> int | None:
        """The seat of a person who holds a card that they have been shown, if there is one."""
        if state.phase in CHECKING:
            return None
        looks = self._games[state.game_number]
        for seat, card in zip(state.holders, state.inventory, strict=False):
            is_there = seat in state.playing and not state.roster.players[seat].robot
            shown = card in looks.on_screen or card in looks.by_seat[seat]
            on_own_phone = card in looks.by_browser.get(self._browsers.get(seat, ""), ())
            if is_there and card and (on_own_phone or (shown and card.known_copy)):
                return seat
        return None

    def is_on_show(self, card: Card, state: Durian) -> bool:
        """On the screen, or on any phone."""
        return any(card in cards for cards in (_on_screen(state), *self._on_phones(state).values()))

    def _on_phones(self, state: Durian) -> dict[int, set[Card]]:
        """A phone never shows the card of a seat that it has had."""
        held = self._games[state.game_number].held
        return {
            seat: _cards(
                card
                for place, card in enumerate(view_for(state, seat).inventory)
                if place >= len(state.holders) or (browser, state.holders[place]) not in held
            )
            for seat, browser in self._browsers.items()
        }


def _on_screen(state: Durian) -> set[Card]:
    return _cards([*view_for(state).inventory, *state.face_up])


def _cards(cards: Iterable[Card | None]) -> set[Card]:
    return {*filter(None, cards)}
