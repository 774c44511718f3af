"""Seeded random matches, as legal actions and as the table scripts that would cause them."""

from random import Random

from companion.core.match import Match
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.rules import actions as durian
from companion.games.monkeyland.rules import actions as monkeyland
from companion.games.monkeyland.rules.pieces import all_monkeys

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
# The other options would change what a random move means.
VARIED = ("monkeys", "tokens", "readers", "orders", "rules")


def random_header(game, random, players=None):
    rules = GAMES[game]
    players = players or [Player(name) for name in NAMES[: random.choice(rules.player_counts)]]
    varied = [option for option in rules.options if option.key in VARIED]
    options = {option.key: random.choice(list(option.words)) for option in varied}
    return make_header(
        GAMES[game], players, options, turn_seconds=None, seed=random.randrange(10**6)
    )


def monkeyland_action(state, random):
    if state.phase == "setup":
        monkeys = random.sample(all_monkeys(state.fruits), state.monkey_count)
        return monkeyland.Begin(tuple(random.sample([*monkeys, None], len(state.seating))))
    if state.phase == "token":
        return monkeyland.TurnToken(random.choice(state.face_down))
    if random.random() < 0.5:
        return monkeyland.Jump(f"monkey-{state.treat}")
    return monkeyland.Jump(random.choice([m for m in state.seating if m and m != state.barred]))


def durian_action(state, random):
    # Some tables never ring, so that the pile runs out too.
    nerves = 0.25 if (len(state.checks) + state.seats) % 5 else 0
    if state.may_ring(None) and random.random() < (nerves if state.phase == "draw" else nerves / 8):
        return durian.Ring()
    if state.phase in ("deal", "draw"):
        used = {card.name for card in state.out_of_pile}
        card = random.choice([name for name in state.deck if name not in used])
        return durian.Deal(card) if state.phase == "deal" else durian.Draw(card)
    if state.phase == "side":
        return durian.Place(random.randrange(2))
    if state.phase == "flip":
        return durian.Flip(random.choice(state.flippable))
    if state.phase == "ringer":
        return durian.NameRinger(random.randrange(state.seats))
    return durian.NextGame()


def random_match(game, seed, most_actions=5_000, players=None):
    random = Random(seed)
    match = Match(random_header(game, random, players))
    choose = monkeyland_action if game == "monkeyland" else durian_action
    while not match.state.winners and len(match.records) < most_actions:
        action = choose(match.state, random)
        if isinstance(action, monkeyland.Begin) and match.header.options["readers"] == "single":
            monkeys = [monkey for monkey in action.seating if monkey]
            for liana, monkey in enumerate(monkeys, start=1):
                match.apply(monkeyland.Perch(monkey, liana))
            action = monkeyland.Begin(match.state.seating)
        match.apply(action)
    return match


def steps_for(state, action, header):
    """What people do at the table to cause one action."""
    full = header.options.get("readers") == "full"
    match action:
        case monkeyland.Begin(seating):
            seats = [f"put {m} on liana-{n}" for n, m in enumerate(seating, 1) if m and full]
            return [*seats, "press ok"]
        case monkeyland.Jump(monkey) if full:
            return [f"lift {monkey}", f"put {monkey} on liana-{state.free_liana}"]
        case monkeyland.Jump(piece) | monkeyland.Perch(piece) | monkeyland.TurnToken(piece):
            return [f"tap {piece}"]
        case durian.Deal(piece) | durian.Draw(piece):
            return [f"tap {piece}"]
        case durian.Flip(order):
            return [f"tap {state.orders[order].card.name}"]
        case durian.Place(side):
            return [f"press {('left', 'right')[side]}"]
        case durian.Ring():
            return ["press bell"]
        case durian.NameRinger(seat):
            return [f"choose {header.names[seat]}"]
    return ["press ok"]


def script_for(match):
    header = match.header
    lines = [f"game {header.game.name}", f"players {', '.join(header.names)}", "clock off"]
    lines += [f"seed {header.seed}", *(f"{key} {value}" for key, value in header.options.items())]
    lines += [line for state, action in match.steps for line in steps_for(state, action, header)]
    return "\n".join(lines)


def store_matches(journal, count, players=None):
    """Finished ones, of each game in turn."""
    matches = [
        random_match(("monkeyland", "durian")[n % 2], n, players=players) for n in range(count)
    ]
    stored = []
    for match in matches:
        entry = journal.begin(match.header, simulated=True)
        entry.match = Match(entry.match.header, match.records)
        journal.save(entry)
        stored.append(entry.match)
    return stored
