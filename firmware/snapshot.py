"""All that the hub has to tell. Every `state` line holds the whole of it, so any may be lost."""

from companion.portable.hub_lines import field

_PRESSES_KEPT = 64
_PRESSES_A_LINE = 4


class Snapshot:
    def __init__(self) -> None:
        # These two count from the boot, whichever hosts come and go.
        self._poll_counts: dict[str, int] = {}
        self._press_count = 0
        self.clear()

    def clear(self) -> None:
        self.has_news = False
        self._runs: dict[str, tuple[str, int]] = {}
        self._polls: dict[str, str] = {}
        self._presses: list[tuple[int, str]] = []
        self._chip_test: list[str] = []

    def note_poll(self, reader: str, answer: str, at: int) -> None:
        count = self._poll_counts[reader] = self._poll_counts.get(reader, 0) + 1
        previous, run = self._runs.get(reader, (answer, 0))
        run = run + 1 if answer == previous else 1
        self._runs[reader] = (answer, run)
        # On a Pico, `field` or an f-string would take half a millisecond longer.
        self._polls[reader] = "poll=%s,%d,%d,%d,%s" % (reader, count, run, at, answer)  # noqa: UP031
        self.has_news = True

    def note_chip_test(self, reader: str, version: int, reads_back: bool) -> None:
        self._chip_test = [field("chip", reader, version, int(reads_back))]
        self.has_news = True

    def note_press(self, button: str, at: int) -> None:
        if len(self._presses) < _PRESSES_KEPT:
            self._press_count += 1
            self._presses.append((self._press_count, field("press", self._press_count, button, at)))
            self.has_news = True

    def acknowledge(self, press_count: int) -> None:
        self._presses = [press for press in self._presses if press[0] > press_count]

    def take_fields(self) -> list[str]:
        presses = [text for _, text in self._presses[:_PRESSES_A_LINE]]
        fields = list(self._polls.values()) + presses + self._chip_test
        self.has_news, self._chip_test = False, []
        return fields
