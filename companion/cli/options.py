"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_config_path

from companion.custom_sets import load_sets
from companion.games.sets import Sets

Game = Annotated[str | None, typer.Argument(help="monkeyland or durian.", show_default=False)]
Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder for tags, settings and matches.")
]
TableOption = Annotated[
    Path | None, typer.Option("--table", metavar="FILE", help="The table file: real wiring.")
]
Fruits = Annotated[Path | None, typer.Option(metavar="CSV", help="Your own Monkeyland fruits.")]
Deck = Annotated[Path | None, typer.Option(metavar="CSV", help="Your own Durian deck.")]
Robots = Annotated[
    str,
    typer.Option(
        metavar="NAMES",
        help="With commas. Monkeyland: forgetful, fair, perfect. Durian: beginner, odds, sharp.",
    ),
]
Inside = Annotated[bool, typer.Option("--inside", help="Open the Inside view beside the game.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Fullscreen = Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")]


def owners_sets(fruits: Path | None, deck: Path | None) -> Sets:
    """The files given, or else `fruits.csv` and `deck.csv` in the config folder."""

    def in_config(name: str) -> Path | None:
        path = user_config_path("companion", appauthor=False) / name
        return path if path.exists() else None

    return load_sets(fruits or in_config("fruits.csv"), deck or in_config("deck.csv"))
