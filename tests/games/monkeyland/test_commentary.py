"""What Monkeyland's host notices."""

from tests.support.hearing import hear_script

FRUITS = ("banana", "coconut", "grape", "mango", "orange", "pineapple")


def hear(moves, heading="", seating=FRUITS):
    """A move is a treat's token, as in "?banana", or the monkey that jumps."""
    lines = ["game monkeyland", "players Ana, Bo", "readers single", "clock off", heading]
    lines += [*(f"tap monkey-{fruit}" for fruit in seating), "press ok"]
    for move in moves.split():
        lines.append(f"tap token-{move[1:]}" if move.startswith("?") else f"tap monkey-{move}")
    return hear_script("\n".join(lines))


def after(heard, line):
    """What follows the last time that line is said."""
    return heard[len(heard) - heard[::-1].index(line) :]


def test_it_names_the_fruit_and_consoles_a_miss_now_and_then():
    heard = hear("?banana coconut grape mango orange")
    assert after(heard, "Coconut!") == [
        "Now we know!",
        "Your turn, Bo.",
        "Who wants the banana?",
        "Grape!",
        "Now you, Ana!",
        "Mango!",
        "Go ahead, Bo!",
        "Orange!",
        "Good to know!",
        "Back to you, Ana.",
    ]


def test_it_tells_a_guess_from_a_long_memory_and_a_short_one():
    assert after(hear("?banana banana"), "Banana!")[0] == "What a lucky guess, Ana!"
    seen = "?banana coconut grape banana ?coconut"
    assert after(hear(f"{seen} coconut"), "Coconut!")[0] == "Well done, Ana!"
    long_ago = f"{seen} grape mango orange grape coconut"
    assert after(hear(long_ago), "Coconut!")[0] == "What a memory, Ana!"


def test_the_last_unseen_monkey_is_no_lucky_guess():
    heard = hear("?banana coconut grape mango orange pineapple banana")
    assert after(heard, "Banana!")[0] == "Well done, Bo!"
    heard = hear("?banana coconut grape mango orange banana")
    assert after(heard, "Banana!")[0] == "What a lucky guess, Ana!"


def test_it_notices_a_streak_a_comeback_and_the_last_treat_and_praises_everybody():
    anas = "?banana banana ?coconut coconut ?grape grape ?mango orange"
    bos = "mango ?orange orange ?pineapple pineapple"
    heard = hear(f"{anas} {bos}")
    assert after(heard, "Grape!")[0] == "Three in a row, Ana!"
    assert after(heard, "Pineapple!")[0] == "What a comeback, Bo!"
    heard = hear(f"{anas} {bos}", "tokens-per-fruit 1")
    assert after(heard, "Only one treat left!")[-3:] == [
        "Ana and Bo share the win!",
        "You found 3 treats in a row, Ana!",
        "That was 3 hits in a row, Bo!",
    ]


def test_the_crocodile_is_heard_only_at_a_slip_and_a_lost_round_ends_kindly():
    heard = hear("?banana coconut grape coconut grape coconut grape", "slips 4")
    assert [line for line in heard if "crocodile" in line][-4:] == [
        "The crocodile creeps closer.",
        "The crocodile is two steps away!",
        "Careful, the crocodile is only one step away!",
        "The crocodile was quicker this time. Shall we try again?",
    ]
    assert heard[-2:] == ["It was lovely to play with you, Ana.", "I am glad you came, Bo!"]


def test_where_the_unseen_monkeys_sit_changes_nothing():
    moves, others = "?grape banana coconut", ("banana", "coconut", *FRUITS[:1:-1])
    assert hear(moves) == hear(moves, seating=others)
