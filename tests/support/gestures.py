"""What a match asks of people's hands that the box does not."""

from collections import Counter
from random import Random

from companion.classroom.robots import ROBOTS, find_robot
from companion.core.match import Match
from companion.core.offers import Gesture, TurnOver
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian import GAME
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import card_named
from companion.games.monkeyland import GAME as MONKEYLAND
from companion.games.monkeyland.rules.pieces import FRUITS
from companion.sensing.signals import PADS, SLOT
from companion.simulator.scripts.table import Table


def family_match(seed, names=("Ana", "Bo", "Cy", "Di")):
    """Its moves are chosen by the robot that knows the odds, and rung on the table's one bell."""
    random, robot = Random(seed), find_robot(GAME, "odds")
    match = Match(make_header(GAME, [*map(Player, names)], turn_seconds=None, seed=seed))
    while not (state := match.state).winners:
        seat, offer = state.on_turn, state.offers()[0]
        if state.phase == "ringer":
            offer = act.NameRinger(state.turn)
        elif seat is not None and state.offers(seat):
            offer = robot.choose(ROBOTS[GAME].view(state, seat), seat, state.offers(seat), random)
        action = state.resolve(offer, random) if isinstance(offer, Gesture) else offer
        match.apply(act.Ring() if isinstance(action, act.Ring) else action)
    return match


def gestures(match, orders):
    """Play the match at a table. Gives the count of each (purpose, gesture), and the summary."""
    counts, pads = Counter(), orders == "pads"
    table = Table()
    table.start("durian", match.header.names, clock="off", orders=orders)

    def touch(purpose, card, side=0):
        counts[purpose, "touch"] += 1
        table.put(card, PADS[side] if pads else SLOT)
        table.lift(card)

    def press(purpose, button):
        counts[purpose, "press"] += 1
        table.press(button)

    with table:
        for state, action in match.steps:
            match action:
                case act.Deal(card):
                    touch("deals", card)
                case act.Draw(card) if card_named(card).is_gorilla:
                    touch("gorillas and flips", card)
                case act.Flip(order):
                    touch("gorillas and flips", state.orders[order].card.name)
                case act.Place(side):
                    touch("fruit cards", state.held.name, side)
                    if table.summary["waiting_for"] == "side":
                        press("fruit cards", ("left", "right")[side])
                case act.Ring():
                    table.press("bell")  # The box has a bell too.
                case act.NameRinger(seat):
                    counts["verdicts", "press"] += 1
                    table.choose(match.header.names[seat])
                case act.NextGame():
                    press("verdicts", "ok")
        return counts, table.summary


def fruit_cards(match):
    return sum(isinstance(action, act.Place) for _state, action in match.steps)


def one_reader_round(seed, **options):
    """Monkeyland, as the `fair` robot would play it. Gives the counts, and the judged jumps."""
    counts, random, robot = Counter(), Random(seed), find_robot(MONKEYLAND, "fair")
    things = [f"monkey-{fruit}" for fruit in FRUITS[:6]]
    if options.get("tastes") == "dealt":
        things = [f"uid:04C0FFEE00000{number}" for number in range(6)]
    lianas = dict(enumerate(random.sample(things, len(things)), start=1))
    with Table() as table:
        table.start("monkeyland", ("Ana", "Bo", "Cy"), seed=seed, readers="single", **options)

        def touch(purpose, piece):
            counts[purpose, "touch"] += 1
            table.tap(piece)

        for thing in lianas.values():
            touch("seating", thing)
        counts["seating", "press"] += 1
        table.press("ok")
        while not (state := table.simulation.session.referee.state).over:
            seat, offer = state.on_turn, state.offers()[0]
            if offer == TurnOver():
                touch("tokens", state.resolve(offer, random).token)
                continue
            view = ROBOTS[MONKEYLAND].view(state, seat)
            jump = robot.choose(view, seat, state.offers(seat), random)
            lianas[jump.target] = lianas.pop(jump.source)
            touch("jumps", lianas[jump.target])
        return counts, table.summary["moves"]
