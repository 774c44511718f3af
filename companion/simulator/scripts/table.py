"""The simulated table, in the players' words. Table scripts and pytest suites both drive this."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from companion.core.clock import microseconds
from companion.core.errors import CompanionError
from companion.core.game import Header
from companion.core.registry import find_game
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import check_language, check_players, make_header
from companion.core.words import ENGLISH
from companion.journal.journal import Journal
from companion.referee.inputs import Enter, Pause
from companion.sensing.signals import READERS, SLOT
from companion.session.commands import Command, Start
from companion.session.summary import Summary, summarise
from companion.session.transcript import Transcript
from companion.simulator.scripts.corrections import Corrections
from companion.simulator.scripts.vocabulary import Vocabulary
from companion.simulator.simulation import Simulation, tag_of
from companion.simulator.world import Spot


class Table(Corrections):
    """Call `start`, then a method for each step. After each step `pace` seconds pass.

    A name that does not exist raises CompanionError. A move that the referee refuses does not:
    it shows in `summary["notice"]`.
    """

    def __init__(
        self, *, via: str = "mock", data: Path | str | None = None, sets: Sets | None = None
    ) -> None:
        self._via = via
        self._data = None if data is None else Path(data)
        self._sets = sets or Sets()
        self._words = Vocabulary(self._sets)
        self._simulation: Simulation | None = None
        self._pace = 1.0
        self._transcript: Transcript | None = None
        # Not public: what has happened since `start`, to show when a test fails.
        self.told: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._simulation:
            self._simulation.close()
        self._simulation = None

    def start(
        self,
        game: str,
        players: Sequence[str] | str,
        *,
        clock: float | Literal["default", "off"] | None = "default",
        seed: int = 0,
        language: str = ENGLISH,
        help: str = "",
        **options: str | int,
    ) -> None:
        """Clear the table and begin a match. The options are a script's headings."""
        names = players.split(",") if isinstance(players, str) else players
        chosen = find_game(game)
        seated = check_players(chosen, [Player(name) for name in names])
        if help:
            seated = self._words.with_help(help, chosen, seated)
        words = {key.replace("_", "-"): str(value) for key, value in options.items()}
        limit, contents = None if clock == "off" else clock, self._sets.contents(chosen)
        self.begin(
            make_header(chosen, seated, words, turn_seconds=limit, contents=contents, seed=seed),
            check_language(language),
        )
        self._transcript = Transcript()
        self.told += self._transcript.news(self.simulation.session)

    def begin(self, header: Header, language: str = ENGLISH) -> None:
        """Not public: `start`, for a header that is already made."""
        self.close()
        slot_only = header.game.wired_options([SLOT]).items() & header.options.items()
        readers = (SLOT,) if slot_only else READERS
        journal = Journal(self._data)
        try:
            self._simulation = Simulation(
                journal,
                self._sets,
                via=self._via,
                readers=readers,
                seed=header.seed,
                language=language,
            )
        except BaseException:
            journal.close()
            raise
        self._simulation.session.send(Start(header))
        self._simulation.wait(0)

    @property
    def simulation(self) -> Simulation:
        """Not public: the machinery under the table."""
        if self._simulation is None:
            raise CompanionError("No match yet. Begin with table.start('durian', ['Ana', 'Bo']).")
        return self._simulation

    @property
    def summary(self) -> Summary:
        self.simulation.settle()  # So that a look sees a monkey that has only just landed.
        return summarise(self.simulation.session)

    def pace(self, seconds: float) -> None:
        self._pace = self._words.seconds(seconds)

    def wait(self, seconds: float) -> None:
        self.simulation.wait(microseconds(self._words.seconds(seconds)))
        if self._transcript:
            self.told += self._transcript.news(self.simulation.session)

    def put(self, piece: str, reader: str) -> None:
        tag, place = self._tag(piece), self._words.reader(reader)
        if place not in self.simulation.backend.readers:
            warnings.warn(
                f"This table has no reader at {place}, so it cannot see that piece.", stacklevel=2
            )
        self.simulation.world.put(tag, place)
        self._step()

    def lift(self, piece: str) -> None:
        self.simulation.world.lift(self._tag(piece))
        self._step()

    def tap(self, piece: str) -> None:
        self.put(piece, SLOT)
        self.lift(piece)

    def press(self, button: str) -> None:
        self.bounce(button, 0)

    def bounce(self, button: str, times: int = 5) -> None:
        """One press whose contact chatters, closing `times` more times."""
        self.simulation.press(self._words.button(button), self._words.count(times))
        self._step()

    def pulse(self, button: str, seconds: float) -> None:
        """The contact closes for exactly that long. The pace runs from its opening."""
        duration = microseconds(self._words.seconds(seconds))
        self.simulation.pulse(self._words.button(button), duration)
        self._step()

    def enter(self, piece: str) -> None:
        self._send(Enter(self._words.entry(piece)))

    def pause(self) -> None:
        self._send(Pause())

    def miss(self, reader: str, percent: float) -> None:
        for spot in self._spots(reader):
            spot.miss_rate = self._words.percent(percent) / 100
        self._step()

    def garble(self, reader: str, percent: float) -> None:
        for spot in self._spots(reader):
            spot.garble_rate = self._words.percent(percent) / 100
        self._step()

    def ghost(self, piece: str, reader: str) -> None:
        """That reader's next poll hears the piece, wherever it really is."""
        for spot in self._spots(reader):
            spot.ghosts.append(self._tag(piece))
        self._step()

    def overhear(self, reader: str, neighbour: str) -> None:
        """While it is empty, the reader hears its neighbour's tag. "nothing" ends that."""
        source = self._words.neighbour(neighbour)
        for spot in self._spots(reader):
            spot.overhears = None if source == "nothing" else source
        self._step()

    def unplug(self, reader: str) -> None:
        for spot in self._spots(reader):
            spot.unplug()
        self._step()

    def plug(self, reader: str) -> None:
        for spot in self._spots(reader):
            spot.plug()
        self._step()

    def brown_out(self, reader: str) -> None:
        """The reader stays plugged in, but loses its configuration."""
        for spot in self._spots(reader):
            spot.brown_out()
        self._step()

    def power_cut(self) -> None:
        self.simulation.power_cut()
        self._step()

    def _tag(self, piece: str) -> str:
        return tag_of(self._words.piece(piece))

    def _spots(self, reader: str) -> list[Spot]:
        spots = self.simulation.world.spots
        name = self._words.readers(reader)
        return list(spots.values()) if name == "all" else [spots[name]]

    def _send(self, command: Command) -> None:
        self.simulation.session.send(command)
        self.wait(self._pace)

    def _step(self) -> None:
        self.simulation.disturb()
        self.wait(self._pace)
