"""`companion lesson`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Data, Language, Paper, chosen_language
from companion.core.errors import one_of
from companion.core.words import speaking
from companion.files.text import make_folder, writing


def lesson(
    name: Annotated[str | None, typer.Argument(help="Leave it out for a list.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, lesson-NAME in this folder.")
    ] = None,
    paper: Paper = "a4",
    language: Language = None,
    data: Data = None,
) -> None:
    """Write a lesson's pack: the plan, a worksheet, its answers, and any starter files."""
    from companion.kit.document import PAPERS
    from companion.lessons.pack import all_lessons, pages_of

    lessons = all_lessons()
    if name is None:
        for each in lessons.values():
            print(f"companion lesson {each.name:<14}{each.title}")
        return
    chosen = lessons[one_of(name, lessons, "lesson")]
    with speaking(chosen_language(language, data)):
        files = pages_of(chosen, one_of(paper, PAPERS, "paper"))
    folder = out or Path(f"lesson-{chosen.name}")
    make_folder(folder)
    for starter in chosen.starters:
        if (folder / starter.name).exists():  # It may hold somebody's work by now.
            print(f"{folder / starter.name} is there already, and stays as it is.")
        else:
            files[starter.name] = starter.read_bytes()
    for file_name, contents in files.items():
        with writing(folder / file_name) as file:
            file.write(contents)
    print(f"Saved in {folder}: {', '.join(files)}. Begin by opening plan.html in a browser.")
