"""The steps that send a game's own actions, such as its corrections. `Table` has them all."""

from abc import ABC, abstractmethod

from companion.classroom.robots import ROBOTS
from companion.core import corrections as shared
from companion.core.errors import CompanionError
from companion.core.game import Game
from companion.core.offers import Action
from companion.session.commands import Command
from companion.simulator.scripts.vocabulary import SIDES, Vocabulary
from companion.simulator.simulation import Simulation

# Each step's form, and the stored name of its action, which a game may or may not have.
CORRECTIONS = {
    "turn-over": ("COUNT", "TurnOrder"),
    "add-order": ("FACE SIDE", "AddOrder"),
    "remove-order": ("COUNT", "RemoveOrder"),
    "went-last": ("PLAYER", "WentLast"),
    "give-turn": ("PLAYER", "GiveTurn"),
    "new-inventory": ("PLAYER", "NewInventory"),
    "redeal": ("", "Redeal"),
    "retire": ("FACE", "Retire"),
    "move-token": ("PLAYER to PLAYER", "MoveToken"),
    "free-liana": ("COUNT", "FreeLiana"),
    "join": ("NEWCOMER", "Join"),
    "leave": ("PLAYER", "Leave"),
    "pass-turn": ("", "PassTurn"),
    "hand-over": ("PLAYER", "HandOver"),
    "take-back": ("PLAYER", "HandOver"),
    "end-match": ("", "EndMatch"),
}


def action_of(step: str, game: Game) -> type[Action]:
    for kind in game.actions:
        if issubclass(kind, shared.Correction) and kind.__name__ == CORRECTIONS[step][1]:
            return kind
    raise CompanionError(f"{game.title} has no step '{step}'.")


class Corrections(ABC):
    """Orders count from 1, for the oldest."""

    _words: Vocabulary

    @property
    @abstractmethod
    def simulation(self) -> Simulation: ...

    @abstractmethod
    def _send(self, command: Command) -> None: ...

    def choose(self, name: str) -> None:
        """Say who rang, or whose card was scanned."""
        match = self.simulation.session.view.match
        is_about_a_card = match and match.prompt.is_question
        self._answer("Identify" if is_about_a_card else "NameRinger", self._seat(name))

    def pick(self, order: int) -> None:
        """Touch an order on the screen to flip it."""
        self._answer("Flip", order - 1)

    def was_holding(self) -> None:
        self._answer("CaughtHolding")

    def turn_over(self, order: int) -> None:
        """That order lies the other way round. It does not count as flipped."""
        self._correct("turn-over", self._words.count(order) - 1)

    def add_order(self, card: str, side: str) -> None:
        """An order that was never scanned, or the held card. `side` is "left" or "right"."""
        self._correct("add-order", self._words.face(card), SIDES.index(self._words.side(side)))

    def remove_order(self, order: int) -> None:
        self._correct("remove-order", self._words.count(order) - 1)

    def went_last(self, name: str) -> None:
        self._correct("went-last", self._seat(name))

    def give_turn(self, name: str) -> None:
        self._correct("give-turn", self._seat(name))

    def new_inventory(self, name: str) -> None:
        """That player's card was seen, so the table waits for another to be dealt."""
        self._correct("new-inventory", self._seat(name))

    def redeal(self) -> None:
        self._correct("redeal")

    def retire(self, piece: str) -> None:
        self._correct("retire", self._words.face(piece))

    def move_token(self, giver: str, taker: str) -> None:
        self._correct("move-token", self._seat(giver), self._seat(taker))

    def free_liana(self, liana: int) -> None:
        """That liana is really the free one. One reader then asks for each monkey in turn."""
        self._correct("free-liana", self._words.count(liana))

    def join(self, name: str) -> None:
        self._correct("join", self._words.newcomer(name))

    def leave(self, name: str) -> None:
        self._correct("leave", self._seat(name))

    def pass_turn(self) -> None:
        self._correct("pass-turn")

    def hand_over(self, name: str) -> None:
        """The game's first robot plays that seat, until `take_back`."""
        self._correct("hand-over", self._seat(name), next(iter(ROBOTS[self._game].kinds)))

    def take_back(self, name: str) -> None:
        self._correct("take-back", self._seat(name))

    def end_match(self) -> None:
        self._correct("end-match")

    @property
    def _game(self) -> Game:
        match = self.simulation.session.view.match
        assert match
        return match.game

    def _seat(self, name: str) -> int:
        match = self.simulation.session.view.match
        assert match
        names = match.roster.names
        return names.index(self._words.player(name, names))

    def _answer(self, action: str, *fields: object) -> None:
        """A game that never asks that question takes no notice."""
        for kind in self._game.actions:
            if kind.__name__ == action:
                self._send(kind(*fields))

    def _correct(self, step: str, *fields: object) -> None:
        self._send(action_of(step, self._game)(*fields))
