"""Teaching Monkeyland: the picture guide, and a first match's tips.

No tip shows a fruit that could be taken for part of the game.
"""

from collections.abc import Iterator

from companion.core.options import Options
from companion.core.words import _
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.rules.adventure import LEVELS, Twist
from companion.games.monkeyland.rules.options import (
    Terms,
    has_one_reader,
    has_tagged_tokens,
    terms_of,
)
from companion.games.monkeyland.rules.position import Phase
from companion.games.monkeyland.screen import pieces
from companion.screen.figures import THEN, Page, beside, over, winner
from companion.screen.presentation import Situation

_SEATED = over("liana", "monkey", (0.5, 0.5), 1)
# The last tokens, when it is time to say how the round is won.
_NEAR_THE_END = 1
TWIST_PICTURES = {
    Twist.PICNIC: "basket",
    Twist.NAP: "monkey-asleep",
    Twist.PARROT: "parrot",
    Twist.STORM: "storm",
}


def pages(options: Options, simulated: bool) -> Iterator[Page]:
    terms, seated, treat = terms_of(options), _SEATED, pieces.token_figure("banana")
    lifted = beside("monkey-jump", treat)
    yield Page(_hidden_fruit(), (seated, THEN, lifted))
    if terms.dealt and not simulated:
        words = _("Any thing with a tag can be a monkey: a cup, a toy or a card.")
        yield Page(words, ("tag", THEN, "reader", THEN, seated))
    elif not simulated:
        words = _("Mix the monkeys and seat them. One liana stays free.")
        yield Page(words, (seated, seated, "liana"))
    if has_tagged_tokens(options) and not simulated:
        words = _("Turn a token and tap it on the reader.")
        yield Page(words, ("frond", THEN, treat, THEN, "reader"))
    yield Page(_("Look at the treat. Which monkey likes it?"), (treat, "monkey-puzzled"))
    words = how_to_jump(options, simulated)
    if simulated:
        yield Page(words, (beside(seated, "hand"), THEN, "liana"))
    elif has_one_reader(options):
        yield Page(words, (lifted, THEN, "reader", THEN, "liana"))
    else:
        yield Page(words, (beside(seated, "hand"), THEN, lifted, THEN, "liana"))
    if not (simulated or terms.dealt):
        yield Page(lifted_must_jump(), (beside("monkey-jump", "hand"), THEN, "liana", "tick"))
    words = _after_a_hit()
    yield Page(words, (treat, beside("monkey-happy", treat), "tick"))
    words = _after_a_miss()
    grape, mango = map(pieces.token_figure, ("grape", "mango"))
    yield Page(words, (treat, beside("monkey-puzzled", grape), "cross"))
    heap = beside(over(mango, treat, (0.28, 0.78), 0.52), grape)
    team = (beside("badge-frog", "badge-tiger"), "crown")
    yield Page(how_to_win(options), (heap, THEN, *(team if terms.team else [winner])))
    if terms.crocodile:
        yield _crocodile()
    yield from (_twist(twist, terms) for twist in terms.twists)


def lesson(terms: Terms) -> Page | None:
    """What to know before the round: the twist that this level brings, or else the crocodile."""
    if not terms.twists:
        return _crocodile() if terms.crocodile else None
    met = {twist for n in range(1, terms.level or 0) for twist in LEVELS[n].twists}
    if new := [twist for twist in terms.twists if twist not in met]:
        return _twist(new[0], terms)
    pictures = tuple(TWIST_PICTURES[twist] for twist in terms.twists)
    return Page(_("You know these already. Mind the crocodile!"), pictures)


def _crocodile() -> Page:
    words = _("If we forget a fruit that we have seen, the crocodile swims nearer.")
    return Page(words, ("crocodile", THEN, "basket"))


def _twist(twist: Twist, terms: Terms) -> Page:
    banana, grape = map(pieces.token_figure, ("banana", "grape"))
    picture = TWIST_PICTURES[twist]
    match twist:
        case Twist.PICNIC:
            words = _("A picnic! There are two treats, and you may find either one.")
            return Page(words, (banana, picture, grape))
        case Twist.NAP:
            words = _("A monkey that has eaten sleeps until the next treat is found.")
            return Page(words, ("monkey-happy", THEN, picture))
        case Twist.PARROT:
            words = _("After each miss, the cheeky parrot swaps the treat.")
            return Page(words, (banana, picture, grape))
    if terms.dealt:
        words = _("When a storm comes, two monkeys swap their fruits. Watch closely!")
    else:
        words = _("When a storm comes, two monkeys change places. Watch closely!")
    return Page(words, (_SEATED, picture, _SEATED))


def how_to_jump(options: Options, simulated: bool) -> str:
    if simulated:
        return _("Pick a monkey, and it jumps to the free liana.")
    if terms_of(options).dealt and has_one_reader(options):
        return _("Tap a monkey, and put it on the free liana. The screen shows its fruit.")
    if terms_of(options).dealt:
        return _("Put a monkey on the free liana. The screen shows its fruit.")
    if has_one_reader(options):
        return _("Show everyone its fruit, tap it on the reader, and put it on the free liana.")
    return _("Lift a monkey, show everyone its fruit, and put it on the free liana.")


def lifted_must_jump() -> str:
    return _("Once you lift a monkey, it must jump. No peeking and putting back!")


def how_to_win(options: Options) -> str:
    if terms_of(options).crocodile:
        return _("Feed all the monkeys together, before the crocodile reaches the basket.")
    if terms_of(options).team:
        return _("Feed all the monkeys together, in as few moves as you can.")
    return _("Whoever has the most tokens wins.")


def tips(options: Options, simulated: bool) -> list[str]:
    """Those that nearly every first match has, in their order."""
    jump, win = how_to_jump(options, simulated), how_to_win(options)
    return [_hidden_fruit(), jump, _after_a_miss(), _after_a_hit(), win]


def _hidden_fruit() -> str:
    return _("Every monkey hides its favourite fruit.")


def _after_a_hit() -> str:
    return _("The same fruit? You win the token, and go again!")


def _after_a_miss() -> str:
    return _("Another fruit? Remember it! Now it is the next player's turn.")


def tip(situation: Situation[MonkeylandBoard], settled: bool) -> Page | None:
    """Each rule is spoken when it first applies. After that the pictures go on alone."""
    match, board = situation.match, situation.match.board
    if match.turn is None or match.phase is Phase.STORM:
        return None
    if match.phase is Phase.SETUP:
        return Page(_hidden_fruit(), (_SEATED, _SEATED, "liana"))
    if board.eager and not board.game.terms.dealt:
        return Page(lifted_must_jump(), (beside("monkey-jump", "hand"), THEN, "liana"))
    # Until the move has settled, the monkey is in the air and its fruit not yet on show.
    if settled and (outcome := _outcome(situation, f"badge-{situation.players[match.turn].badge}")):
        return outcome
    if match.phase is Phase.TOKEN:
        return Page(
            "", (beside("frond", "hand"), *(() if situation.simulated else (THEN, "reader")))
        )
    words = ""
    if not board.game.moves and not situation.players[match.turn].robot:
        words = how_to_jump(match.options, situation.simulated)
    elif board.game.face_down == _NEAR_THE_END and not board.game.barred_liana:
        words = how_to_win(match.options)
    by_slot = has_one_reader(match.options) and not situation.simulated
    landing = beside("liana", "reader") if by_slot else "liana"
    return Page(words, (beside(_SEATED, "hand"), THEN, landing))


def _outcome(situation: Situation[MonkeylandBoard], next_player: str) -> Page | None:
    """After the round's first hit, and after its first miss."""
    game, hits = situation.match.board.game, sum(situation.match.scores)
    if game.last_leap is None or (hits if game.last_leap.hit else game.moves - hits) > 1:
        return None
    if game.last_leap.hit:
        words = _after_a_hit()
        return Page(words, (beside("monkey-happy", "tick"), THEN, beside(next_player, "frond")))
    return Page(_after_a_miss(), (beside("monkey-puzzled", "cross"), THEN, next_player))
