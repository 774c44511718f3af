"""What was just changed at the big screen. Somebody who is looking at a phone did not see it."""

from companion.core import corrections as shared
from companion.core.match import Undo
from companion.core.words import N_, _
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.rules import actions as act
from companion.referee.match_view import MatchView

_WORDS: dict[type, str] = {
    Undo: N_("The last step was taken back."),
    shared.Join: N_("{name} joins the match."),
    shared.Leave: N_("{name} has left."),
    shared.GiveTurn: N_("The turn was given to {name}."),
    shared.PassTurn: N_("A turn was passed over."),
    shared.Retire: N_("A card was lost, and has left the set."),
    shared.EndMatch: N_("The match was ended early."),
    act.TurnOrder: N_("An order was put right, to its other half."),
    act.AddOrder: N_("A missed order was added."),
    act.RemoveOrder: N_("An order was removed."),
    act.WentLast: N_("Put right: {name} went last."),
    act.NewInventory: N_("{name} gets a new card."),
    act.CardSeen: N_("{name} gets a new card."),
    act.Redeal: N_("This game is dealt again."),
}


def tell_change(match: MatchView[DurianBoard]) -> str | None:
    change = match.change
    words = _WORDS.get(type(change))
    if isinstance(change, shared.HandOver):
        words = N_("A robot plays for {name}.") if change.robot else N_("{name} is back.")
    if words is None:
        return None
    seat = getattr(change, "seat", None)
    if isinstance(change, shared.Join):
        seat = match.roster.seat_of(change)
    told = _(words).format(name="" if seat is None else match.roster.names[seat])
    # An undo can bring back a card that its holder has seen, which is then replaced at once.
    follows_an_undo = match.rewound and isinstance(change, act.CardSeen)
    return f"{_(_WORDS[Undo])} {told}" if follows_an_undo else told
