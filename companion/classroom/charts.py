"""An experiment's charts. Importing this needs the `plots` extra."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from companion.classroom.experiment import Standings
from companion.files.text import writing

# Fewer tries than this say too little to plot.
_ENOUGH_TRIES = 20


def draw_charts(standings: Standings, robots: Sequence[str], folder: Path) -> None:
    labels = [f"{number} {robot}" for number, robot in enumerate(robots, start=1)]
    _save(_wins(standings, labels), folder / "wins.png")
    if any(standings.recall(player) for player in range(len(robots))):
        _save(_recall(standings, labels), folder / "recall.png")


def _axes(title: str) -> Axes:
    axes = Figure(figsize=(8, 4.5), layout="constrained").add_subplot(title=title)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _wins(standings: Standings, labels: Sequence[str]) -> Axes:
    axes = _axes(f"Wins in {standings.matches:,} matches, with 95% intervals")
    shares = [standings.win_rate(player) for player in range(len(labels))]
    errors = [[max(0, s.value - s.low) for s in shares], [max(0, s.high - s.value) for s in shares]]
    axes.bar(labels, [share.value for share in shares], yerr=errors, capsize=6, color="#3E9B3A")
    axes.axhline(1 / len(labels), color="#8A5630", linestyle="--", label="An even share")
    axes.legend(frameon=False)
    return axes


def _recall(standings: Standings, labels: Sequence[str]) -> Axes:
    axes = _axes("Treats found, with 95% intervals")
    for player, label in enumerate(labels):
        points = [(ago, s) for ago, tries, s in standings.recall(player) if tries >= _ENOUGH_TRIES]
        moves = [ago for ago, _ in points]
        axes.plot(moves, [share.value for _, share in points], marker="o", label=label)
        axes.fill_between(moves, [s.low for _, s in points], [s.high for _, s in points], alpha=0.2)
    axes.set(xlabel="Moves since the treat's monkey was last seen", ylim=(0, 1.05))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    return axes


def _save(axes: Axes, path: Path) -> None:
    assert isinstance(axes.figure, Figure)
    with writing(path) as file:
        axes.figure.savefig(file, format="png", dpi=150)
