"""Short ways to reach the middle of a match."""

from companion.core.sets import Sets
from companion.simulator.scripts.script import parse_script, play
from companion.simulator.scripts.table import Table

SIX = ["banana", "coconut", "grape", "mango", "orange", "pineapple"]
SEATED = "".join(f"put monkey-{fruit} on liana-{n}\n" for n, fruit in enumerate(SIX, start=1))
# The stock is 3 strawberries, 3 bananas, 2 grapes and 1 durian.
INVENTORY = ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2")
DEALT = "".join(f"tap {card}\n" for card in INVENTORY)


def seat(table):
    for n, fruit in enumerate(SIX, start=1):
        table.put(f"monkey-{fruit}", f"liana-{n}")


def deal(table):
    for card in INVENTORY:
        table.tap(card)


def order(table, card, side):
    table.tap(card)
    table.press(side)


def false_alarm(table, name):
    table.press("bell")
    table.choose(name)


def monkeyland(steps="", headings=""):
    """Ana and Bo, with six monkeys on lianas 1 to 6 in alphabetical order."""
    return f"game monkeyland\nplayers Ana, Bo\n{headings}\n{SEATED}press ok\n{steps}"


def durian(steps="", headings=""):
    return f"game durian\nplayers Ana, Bo, Cy\n{headings}\n{DEALT}{steps}"


def played(text, table=None):
    """The table after a script, all of whose `expect` lines must hold."""
    table = table or Table()
    failure = play(parse_script(text, "test", Sets()), table)
    assert failure is None, f"{text.splitlines()[failure[0] - 1].strip()}: {failure[1]}"
    return table


def actions(table):
    return [record.action for record in table.simulation.session.referee.match.records]
