"""What Durian's referee asks for and explains. None of it depends on a secret."""

from types import MappingProxyType

from companion.core.corrections import SHARED_CORRECTIONS
from companion.core.offers import Action
from companion.core.words import N_, _
from companion.games.durian.board_view import Asked
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.state import Durian
from companion.games.durian.rules.story import half_name

RULES = MappingProxyType(
    {
        act.Deal: N_("During the deal, a card on the reader is the next seat's secret card."),
        act.Draw: N_("A card on the reader is drawn by the player on turn."),
        act.Place: N_("The chosen half of the card becomes an order."),
        act.DrawAndPlace: N_("A fruit card on a pad is drawn, and that pad's half is ordered."),
        act.Flip: N_("A gorilla turns one order round to its other half."),
        act.TimeUp: N_("When time is up, the card in hand plays itself."),
        act.Ring: N_("The bell calls the manager, who checks the orders against the stock."),
        act.Reveal: N_("The check needs every secret card, so a missing one is named now."),
        act.Identify: N_("A card that was left for later counts once the players say whose."),
        act.NameRinger: N_("Whoever rang a false alarm takes the token."),
        act.CaughtHolding: N_("Whoever holds a card when the stock runs short takes the token."),
        act.NextGame: N_("After a check, all the cards are shuffled and dealt again."),
        act.TurnOrder: N_("An order may be put the right way round. That is no flip."),
        act.AddOrder: N_("An order that the table missed may be added."),
        act.RemoveOrder: N_("An order that was never played goes back in the pile."),
        act.WentLast: N_("The players may say who really went last."),
        act.NewInventory: N_("A secret card that was seen is set aside, and another is dealt."),
        act.CardSeen: N_("Nobody holds a card that they have been shown."),
        act.OnPhones: N_("The table notes which cards each phone shows."),
        act.Looked: N_("Nobody holds a card that they have been shown."),
        act.Redeal: N_("A spoiled game is dealt again, with no token."),
        **SHARED_CORRECTIONS,
    }
)
_WITH_PADS = N_("{name}, draw a card and touch it on a pad.")
_PROMPTS = {
    Phase.DEAL: N_("Tap a card face down for {name}, then stand it up."),
    Phase.DRAW: N_("{name}, draw a card or ring the bell."),
    Phase.SIDE: N_("{name}, choose a side."),
    Phase.FLIP: N_("{name}, choose an order to flip."),
    Phase.INVENTORY: N_("Which card did {name} have?"),
    Phase.RINGER: N_("Who rang?"),
    Phase.NEXT_GAME: N_("Shuffle all the cards, then press Next deal."),
    Phase.OVER: N_("The match is over."),
}


def deal_prompt(name: str) -> str:
    return _(_PROMPTS[Phase.DEAL]).format(name=name)


def turn_prompts(name: str, has_pads: bool) -> list[str]:
    """Those of an ordinary turn."""
    texts = (_WITH_PADS,) if has_pads else (_PROMPTS[Phase.DRAW], _PROMPTS[Phase.SIDE])
    return [_(text).format(name=name) for text in texts]


def prompt(state: Durian, overdue: bool, has_pads: bool) -> str:
    name, text = state.roster.names[state.turn], _(_PROMPTS[state.phase])
    if state.phase in (Phase.DEAL, Phase.INVENTORY):
        name = holder_of(state, state.next_place)
    elif overdue:
        text = _("Time is up, {name}. Lay the top card on the reader.")
    elif state.phase is Phase.DRAW and has_pads:
        text = _(_WITH_PADS)
    elif state.phase is Phase.DRAW and act.Ring() not in state.offers():
        text = _("{name}, draw a card.")
    return text.format(name=name)


def question(state: Durian, asked: Asked) -> str:
    if asked is Asked.WHOSE:
        return _("Whose card is it?")
    whether = _("Is this somebody's card?")
    if len(state.tagless) == 1:
        whether = _("Is this {name}'s card?").format(name=holder_of(state, state.tagless[0]))
    answers = _("If so, press OK. If not, choose a side.")
    if state.phase is Phase.DEAL:
        answers = _("OK is yes. Left or right is no.")
    return f"{whether} {answers}"


def holder_of(state: Durian, place: int) -> str:
    return [*(state.roster.names[seat] for seat in state.holders), _("the dummy")][place]


def explain(step: tuple[Durian, Action], after: Durian, overdue: bool) -> str | None:
    before, action = step
    name = before.roster.names[before.turn]
    if isinstance(action, act.TimeUp) and before.phase is Phase.SIDE:
        words = _("Time ran out, so {name} ordered {half}.")
        return words.format(name=name, half=half_name(after.orders[-1].half))
    if isinstance(action, act.TimeUp):
        words = _("Time ran out, so the gorilla flipped an order to {half}.")
        return words.format(half=half_name(after.orders[before.flippable[-1]].half))
    # Somebody's leaving can void a game too.
    given_up = after.voided > before.voided and before.inventory and not after.over
    if isinstance(action, act.Redeal) or given_up:
        return _("Shuffle all the cards again.")
    if isinstance(action, act.CardSeen):
        words = _("{name} has been shown the old card. It stays out of this game.")
        return words.format(name=before.roster.names[action.seat])
    if isinstance(action, act.NewInventory):
        return _("Put the old card aside until this game ends.")
    if len(after.gorillas) > len(before.gorillas) and not after.flippable + before.flippable:
        if overdue:
            words = _("Time ran out, and {name} drew a gorilla with no order to flip.")
            return words.format(name=name)
        return _("The gorilla had no order to flip.")
    return None
