"""What people do next: often what the table asks for, and often anything at all."""

from companion.core.game import face_of
from companion.games.durian.rules.cards import card_named
from companion.games.monkeyland.rules.pieces import MONKEY, THING, all_monkeys
from companion.games.monkeyland.rules.state import swapped
from companion.referee.readers import liana_reader
from companion.sensing.signals import LIANAS, SLOT, Button

_KEYS = ("escape", "return", "left", "right", "up", "down", "tab", "backspace", "b", "h", "1", "2")
# The scenes in which the match is changed. People look around these before they leave.
_WORTH_A_STAY = ("PutRightScene", "Fixes", "PlayersScene", "SeatScene", "Picker", "AddOrderScene")
_WORTH_A_VISIT = ("put-right", "players", "pause", "hand", "take-seat", "join", "close")
# These end the program, or need a real window.
_OUT_OF_BOUNDS = ("quit", "fullscreen")


def next_step(evening, random):
    if evening.setting.lesson and random.random() < 0.3:
        return "pupil", random.randrange(4), random.randrange(3), 10 * random.randrange(11)
    if evening.phones and random.random() < 0.3:
        return evening.phones.any_step(random)
    in_match = evening.scene == "MatchScene"
    sensible = 0.55 if in_match else 0.15 if evening.scene in _WORTH_A_STAY else 0.5
    if random.random() < sensible:
        return sensible_step(evening, random)
    if not in_match and random.random() < 0.7:
        return _any_touch(evening, random)
    real = not evening.session.view.simulated
    slips = {
        _any_touch: 6,
        _any_press: 5,
        _any_key: 1,
        _dawdle: 1,
        _restart: 0.3,
        _any_piece: 5 * real,
        _trouble: 1.2 * real,
    }
    return random.choices([*slips], [*slips.values()])[0](evening, random)


def _any_touch(evening, random):
    names = [name for name in evening.controls if name not in _OUT_OF_BOUNDS] or [""]
    weights = [6 if name in _WORTH_A_VISIT else 1 for name in names]
    return "touch", random.choices(names, weights)[0], random.choice((1, 1, 1, 2))


def _any_press(evening, random):
    button = random.choice((*Button, Button.UNDO, Button.OK))
    if button is Button.OK and (focus := evening.app.focus.control):
        button = Button.LEFT if focus.name in _OUT_OF_BOUNDS else button
    return "press", button.value, random.choice((0.05, 0.6))


def _any_key(evening, random):
    return "key", random.choice(_KEYS)


def _dawdle(evening, random):
    return "wait", random.choice((0.5, 3, 7, 12, 125))


def _restart(evening, random):
    return ("power_cut",)


def _trouble(evening, random):
    readers = evening.session.view.readers
    reader = random.choice((SLOT, random.choice(readers)))
    verb = random.choice(("unplug", "garble", "muffle", None, None))
    return (verb, reader) if verb else ("mend_readers",)


def _whereabouts(evening):
    """Each piece that lies on a reader, and that reader."""
    spots = evening.simulation.world.spots
    places = {uid: reader for reader, spot in spots.items() for uid in spot.uids}
    return {piece: places[uid] for piece, uid in evening.stickers.items() if uid in places}


def _seating(evening):
    """In Monkeyland, by the names of the pieces. A thing that was seated by hand is no piece."""
    pieces = {THING + uid: piece for piece, uid in evening.stickers.items()}
    return [pieces.get(monkey, monkey) for monkey in evening.session.referee.state.seating]


def _any_piece(evening, random):
    readers, header = evening.session.view.readers, evening.session.referee.match.header
    reader = random.choice((SLOT, random.choice(readers), random.choice(readers)))
    state = evening.session.referee.state
    pieces = [*header.game.pieces(header.contents)]
    if header.game.name == "durian":
        near_at_hand = [card.name for card in state.out_of_pile if card.known_copy]
        near_at_hand += [*evening.left_for_later] * 4
    else:
        seating = _seating(evening)
        near_at_hand = [monkey for monkey in seating if monkey in evening.stickers]
        leap = state.sightings[-1].leap if state.sightings else None
        jumper = leap and seating[leap.target - 1]
        if jumper in near_at_hand and readers[-1] in LIANAS and random.random() < 0.4:
            return "put", jumper, liana_reader(leap.source), 0.8
    piece = random.choice(random.choice((pieces, near_at_hand or pieces)))
    if (lying := _whereabouts(evening)) and random.random() < 0.2:
        return "lift", random.choice([*lying])
    return random.choice(("tap", "tap", "put")), piece, reader, random.choice((0.1, 0.2, 0.8))


def sensible_step(evening, random):
    """One that brings the match on, or clears the way for one that does."""
    view, controls = evening.session.view, evening.controls
    if evening.app.frame.lobby.requests:
        return "touch", random.choice(("yes", "yes", "no"))
    if evening.scene == "LineupScene" and not {"play", "player-1"} & {*controls}:
        return "touch", "join-robot"
    if evening.scene != "MatchScene":
        ways_back = ("carry-on", "again", "play", "back", "done", "stay", "no", "durian")
        return next((("touch", name) for name in ways_back if name in controls), ("key", "escape"))
    if evening.app.frame.skippable or view.match.paused or view.match.over:
        return "press", "ok"
    if view.simulated:
        return _on_the_screen(evening, random)
    if "unknown-tag" in controls:
        return "touch", _answer(evening, random)
    spots = evening.simulation.world.spots.values()
    troubled = any(not spot.plugged or spot.miss_rate or spot.garble_rate for spot in spots)
    if troubled and random.random() < 0.5:
        return ("mend_readers",)
    for piece, reader in _whereabouts(evening).items():
        perched = reader in LIANAS and view.match.options.get("readers") == "full"
        if not (perched and (piece.startswith(MONKEY) or piece in _seating(evening))):
            return "lift", piece, 1
    move = _durian_move if view.match.game.name == "durian" else _monkeyland_move
    return move(evening, random)


def _answer(evening, random):
    """To "Which piece is this?". The true one may have been given to another tag by mistake."""
    tag, controls = evening.session.view.match.unknown_tag, evening.controls
    truth = face_of(evening.piece_with(tag.uid))
    if truth in controls and random.random() < 0.8:
        return truth
    return random.choice([name for name in (*tag.pieces, "another") if name in controls])


def _on_the_screen(evening, random):
    moves = ("pile", "left", "right", "ok", "heap", "liana-", "order-", "seat-", "token")
    moves += ("close", "majority", "board")
    names = [name for name in evening.controls if name.startswith(moves)]
    if evening.session.view.robot_plan or random.random() < 0.1:
        return "wait", 3
    return ("touch", random.choice(names)) if names else ("press", "ok")


def _durian_move(evening, random):
    state, view = evening.session.referee.state, evening.session.view
    pile = [name for name in state.pile if name not in evening.left_for_later] or state.deck
    reader = random.choice((SLOT, *view.pads)) if view.match.options["orders"] == "pads" else SLOT
    if "in-hand" in evening.controls:
        return "touch", random.choice(("was-left", "in-hand"))
    if (view.match.notice or state.phase == "inventory") and random.random() < 0.3:
        return "wait", 3  # Or the next tap of the same card would still be the same tap.
    if view.match.board.asked and random.random() < 0.8:
        return "press", random.choice(("ok", "left", "right"))
    match state.phase:
        case "deal" if random.random() < 0.12:
            return "leave_for_later", random.choice(pile)
        case "draw" if state.orders and random.random() < 0.12:
            return "press", "bell"
        case "deal" | "draw":
            return "tap", random.choice(pile), reader
        case "inventory":
            spare = [name for name in evening.left_for_later if state.in_pile(card_named(name))]
            return "tap", random.choice(spare or pile)
        case "side":
            return "press", random.choice(("left", "right"))
    return "press", "ok"


def _monkeyland_move(evening, random):
    state, match = evening.session.referee.state, evening.session.view.match
    full, lying = match.options["readers"] == "full", _whereabouts(evening)
    seating = _seating(evening)
    if state.phase == "setup" and not full:
        waiting = [monkey for monkey in all_monkeys(state.fruits) if monkey not in seating]
        enough = len([*filter(None, seating)]) >= state.usual_count
        return ("press", "ok") if enough else ("tap", random.choice(waiting))
    if state.phase == "storm" and (not full or state.terms.dealt or random.random() < 0.3):
        return "press", "ok"
    if full:
        if state.phase == "setup":
            seating = shuffled_monkeys(evening)[: state.usual_count]
        elif state.phase == "storm":
            seating = swapped(seating, *state.storms[-1].lianas)
        homes = {m: at for m, at in zip(seating, LIANAS, strict=False) if m in evening.stickers}
        astray = [monkey for monkey in lying if homes.get(monkey) != lying[monkey]]
        if astray and match.board.repair and random.random() < 0.3:
            return "press", "ok"
        if astray:
            return "lift", astray[0], 0.8
        if missing := [monkey for monkey in homes if monkey not in lying]:
            return "put", missing[0], homes[missing[0]]
    if state.phase == "setup" and match.notice and random.random() < 0.3:
        return "touch", "undo"  # A monkey that was seated by hand may be one too many.
    if state.phase in ("setup", "storm") or match.board.repair:
        return "press", "ok"
    if state.phase == "token":
        return "tap", random.choice(state.face_down)
    right = [n for n in state.jumpers if state.taste_of(state.seating[n - 1]) in state.treats]
    liana = random.choice([*right, *(n for n, monkey in enumerate(seating, 1) if monkey)])
    if (monkey := seating[liana - 1]) not in evening.stickers:
        return "touch", f"liana-{liana}" if f"liana-{liana}" in evening.controls else "hand"
    return ("put", monkey, liana_reader(state.free_liana)) if full else ("tap", monkey)


def shuffled_monkeys(evening):
    monkeys = all_monkeys(evening.session.referee.state.fruits)
    turn = evening.setting.seed % len(monkeys)
    return [*monkeys[turn:], *monkeys[:turn]]
